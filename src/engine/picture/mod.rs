//! From snapshots to a drawing: the camera, the layers, and the layout of a figure.

mod block;
mod brief;
mod camera;
mod change;
mod colouring;
mod composition;
mod extent;
mod facts;
mod layers;
mod layout;
mod lettering;
mod missing_glyphs;
mod palette;
mod pick;
mod region;
mod sizes;
mod sketch;
mod stack;
mod strokes;
mod symbol;
mod viewpoint;
mod world_mark;

pub use brief::{Brief, Heading, HeadingList, Headings, Wrap};
pub use camera::Camera;
pub use change::Change;
pub use composition::Composition;
pub use layout::Slider;
pub use pick::{Pick, pick};
#[cfg(all(target_family = "wasm", feature = "page"))]
pub use region::Region;
