//! From snapshots to a drawing: the camera, the layers, and the layout of a figure.

mod block;
mod brief;
mod camera;
mod colouring;
mod composition;
mod exit;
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
pub use composition::{Composition, looks_the_same};
pub use exit::has_all_gone;
#[cfg(all(target_family = "wasm", feature = "page"))]
pub use layers::impact::is_showing as has_ring;
pub use layout::Slider;
pub use pick::{Pick, pick};
#[cfg(all(target_family = "wasm", feature = "page"))]
pub use region::Region;
