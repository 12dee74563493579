//! A shard's place as a move, a turn and a scale, which is all that an animation can hold.

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::engine::geometry::{PanePoint, Placement};
use crate::engine::scene::Scene;
use crate::engine::sim::{Projectile, Shard};

/// This takes the world, where Z is up, to a space where Y is.
pub const Y_UP: DMat3 = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);

/// A crumb turns about the middle of its drawn outline, or it would wobble. But its origin keeps
/// within this many metres of its body's centre, on the default pane.
const FARTHEST_ORIGIN: f64 = 0.015;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Transform {
    pub fn of_projectile(projectile: &Projectile) -> Self {
        Self {
            translation: Y_UP * projectile.position.0,
            rotation: (DQuat::from_mat3(&Y_UP) * projectile.rotation).normalize(),
            scale: DVec3::ONE,
        }
    }

    pub fn toward(&self, other: &Self, part: f64) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, part),
            rotation: self.rotation.slerp(other.rotation, part),
            scale: self.scale.lerp(other.scale, part),
        }
    }

    /// Returns the most by which this and `other` can disagree about a point within `radius` of the
    /// origin.
    pub fn distance(&self, other: &Self, radius: f64) -> f64 {
        let turn = 2.0 * (self.rotation.inverse() * other.rotation).xyz().length();
        self.translation.distance(other.translation)
            + radius * (turn * self.scale.x + self.scale.distance(other.scale))
    }
}

/// How a shard's mesh is held, so that its motion needs no shear.
///
/// A radial shard is rigid, and its mesh lies in its own plane. A grid shard shears, but only by
/// swelling square to the axis that it spins about. Its mesh has that axis for Z.
#[derive(Debug, Clone, Copy)]
pub struct MeshAxes {
    /// The point of the pane that is the mesh's origin.
    middle: PanePoint,
    /// That point is at the centre of the shard's body for 0, and at the centre of its drawn
    /// outline for 1.
    drawn_share: f64,
    /// Takes (along the width, up the height, toward the front) from there to the mesh.
    basis: DMat3,
    /// Takes the mesh to the world as it was at first, for a shard that swells.
    swelling: Option<DQuat>,
}

impl MeshAxes {
    pub fn new(shard: &Shard, scene: &Scene) -> Self {
        let shift = if scene.is_plain() { DVec2::ZERO } else { shard.face.appearance.shift };
        let most = FARTHEST_ORIGIN * scene.simulation.pane.scale();
        let drawn_share = if shift == DVec2::ZERO { 0.0 } else { (most / shift.length()).min(1.0) };
        let swelling = shard.spin_axis.map(|axis| DQuat::from_rotation_arc(DVec3::Z, axis));
        let basis = swelling.map_or(DMat3::IDENTITY, |turn| {
            DMat3::from_quat(turn.inverse()) * axes(&shard.placement)
        });
        Self { middle: shard.face.centroid + shift * drawn_share, drawn_share, basis, swelling }
    }

    /// Takes the pane's coordinates, with a third toward its front, to the mesh.
    pub fn to_mesh(self) -> DAffine3 {
        DAffine3::from_mat3(self.basis) * DAffine3::from_translation(-self.middle.extend(0.0))
    }

    pub fn transform(&self, shard: &Shard) -> Transform {
        let now = axes(&shard.placement);
        let (rotation, swell) = match self.swelling {
            None => (DQuat::from_mat3(&now), 1.0),
            Some(first) => {
                // Square to the axis, turning and swelling are one multiplication of complex
                // numbers.
                let now = DMat3::from_quat(first.inverse()) * now;
                let clearer =
                    usize::from(self.basis.y_axis.xy().length() > self.basis.x_axis.xy().length());
                let before = self.basis.col(clearer).xy();
                let after = now.col(clearer).xy();
                (
                    first * DQuat::from_rotation_z(before.angle_to(after)),
                    after.length() / before.length(),
                )
            }
        };
        let drawn = shard.drawn.point(shard.face.centroid + shard.face.appearance.shift);
        Transform {
            translation: Y_UP * shard.centre().0.lerp(drawn.0, self.drawn_share),
            rotation: (DQuat::from_mat3(&Y_UP) * rotation).normalize(),
            scale: DVec3::new(swell, swell, 1.0),
        }
    }
}

pub fn axes(placement: &Placement) -> DMat3 {
    DMat3::from_cols(placement.right, placement.up, placement.front())
}
