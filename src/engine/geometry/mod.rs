//! Convex polygons, clipping and poses. Nothing here knows about glass.

mod blend;
mod bounds;
mod convex_parts;
mod detail;
mod noise;
pub mod polygon;
mod pose;
mod quad;
mod space;
mod tile;

pub use blend::{mix, smoothstep};
pub use bounds::{Bounds, box_corners, box_round};
pub use convex_parts::convex_parts;
pub use detail::{coarsened, detail, thinned};
pub use noise::Noise;
pub use pose::{Attitude, Pose};
pub use quad::Quad;
pub use space::{HalfSpace, ModelPoint, PanePoint, Placement, WorldPoint};
pub use tile::{Edge, Line, LineId, Tile};
