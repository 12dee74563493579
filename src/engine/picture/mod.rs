//! From snapshots to a drawing: the camera, the layers, and the layout of a figure.

mod area;
mod bend;
mod camera;
mod change;
mod colouring;
mod composition;
mod contents;
mod depth;
mod layers;
mod layout;
mod legibility;
mod line_code;
mod palette;
mod pick;
mod region;
mod sizes;
mod strokes;
mod style;
mod symbol;
mod tally;
mod text;

pub use camera::Camera;
pub use change::Change;
pub use composition::Composition;
pub use contents::{FigureContents, Findings, Heading, HeadingList, Headings, TopLine, Wrap};
pub use depth::kept::KeptMarks;
pub use layout::Slider;
pub use pick::Pick;
#[cfg(all(target_family = "wasm", feature = "page"))]
pub use region::Region;
pub use tally::Tally;
pub use text::facts::description;
pub use text::game_facts::faults;
