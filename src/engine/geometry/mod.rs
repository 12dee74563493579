//! Convex polygons, clipping and poses. Nothing here knows about glass.

pub mod polygon;
mod pose;
mod quad;
mod space;
mod tile;

pub use pose::{Attitude, Pose};
pub use quad::Quad;
pub use space::{ModelPoint, PanePoint, Placement, WorldPoint};
pub use tile::{Edge, Line, LineId, Tile};

/// Rises from 0 at `from` to 1 at `to`, level at both ends. `to` may be the smaller.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
