//! A break as solid bodies in motion, for programs that draw in three dimensions.
//!
//! Everything here is in metres with Y up, and the pane's front faces +Z.

mod baked;
mod baker;
mod mesh;
mod transform;

pub use baked::{Baked, BakedNode};
pub use baker::Baker;
pub use mesh::Mesh;
pub use transform::Transform;
