//! How a hit arrives: from which side, on what heading, and with what.

use glam::DVec3;

use super::hit::{Aim, Hit, Strength};
use super::names::{Glass, ProjectileKind, ProjectileSetting, Side, Variant};
use super::pane::Pane;
use super::settings::HitSettings;
use super::values::Direction;
use crate::engine::error::{Error, Result};
use crate::engine::units::Degrees;

/// A throw crosses the view, since one that comes straight at the camera is a dot that hangs still.
const THROWN: Direction = Direction([-42.0, -6.0]);
const SQUARE_ON: Direction = Direction([0.0, 0.0]);
/// A heading that is more degrees off square runs along the pane.
const MOST_SLANT: f64 = 85.0;
/// A blow of this strength or more is a brick's, and a lighter one a ball's.
const BRICK_STRENGTH: f64 = 400.0;

/// A hit's `from`, `direction` and `projectile`, with what was left out worked out.
#[derive(Debug, Clone, Copy)]
pub struct Approach {
    pub from: Side,
    /// The heading is of unit length. Its axes run along the pane's width, up its height, and
    /// toward its front.
    pub heading: DVec3,
    pub projectile: Option<ProjectileKind>,
}

impl Approach {
    pub(super) fn new(hit: &Hit, pane: &Pane, variant: Variant) -> Self {
        // Glass that comes toward the viewer lands where it is seen. A dent shows best from its own
        // side.
        let usual_side = if pane.is_in_building && variant != Variant::Radial(Glass::Laminated) {
            Side::Behind
        } else {
            Side::Front
        };
        let from = hit.from.or(hit.push.and_then(side_of_push)).unwrap_or(usual_side);
        let projectile = match (hit.projectile, hit.aim) {
            _ if variant.grid().is_some() => None,
            (Some(ProjectileSetting::Ball), _) => Some(ProjectileKind::Ball),
            (Some(ProjectileSetting::Brick), _) => Some(ProjectileKind::Brick),
            (Some(ProjectileSetting::Bullet), _) => Some(ProjectileKind::Bullet),
            (None, Aim::At(_)) if pane.is_framed => usual_projectile(hit.strength),
            _ => None,
        };
        let usual_direction =
            if pane.is_in_building && projectile.is_some() { THROWN } else { SQUARE_ON };
        let heading = heading(hit.direction.unwrap_or(usual_direction));
        Self { from, heading: heading.with_z(-from.sign() * heading.z), projectile }
    }
}

fn usual_projectile(strength: Strength) -> Option<ProjectileKind> {
    match strength {
        Strength::Bullet => Some(ProjectileKind::Bullet),
        Strength::Impact(number) if number < BRICK_STRENGTH => Some(ProjectileKind::Ball),
        Strength::Impact(_) => Some(ProjectileKind::Brick),
        Strength::Explosion => None,
    }
}

/// A push of zero says nothing of the side.
fn side_of_push(push: f64) -> Option<Side> {
    if push > 0.0 {
        Some(Side::Front)
    } else if push < 0.0 {
        Some(Side::Behind)
    } else {
        None
    }
}

/// Returns a direction as a unit vector, whose third coordinate is through the pane.
fn heading(Direction(degrees): Direction) -> DVec3 {
    let [right, up] = degrees.map(|degrees| Degrees(degrees).radians());
    DVec3::new(libm::sin(right) * libm::cos(up), libm::sin(up), libm::cos(right) * libm::cos(up))
}

/// Refuses keys of the hit numbered `index` that cannot all be true.
pub(super) fn check(index: usize, hit: &HitSettings) -> Result<()> {
    let refuse = |key: &str, message: String, hint: String| {
        Err(Error::in_key(format!("hit.{index}.{key}"), message).hint(hint))
    };
    if let Some(direction) = hit.direction
        && heading(direction).z < libm::cos(MOST_SLANT.to_radians())
    {
        return refuse(
            "direction",
            format!("hit {index} would run along the pane, and never meet it"),
            format!("keep direction within {MOST_SLANT}° of square on, which is [0, 0]"),
        );
    }
    if let (Some(from), Some(push)) = (hit.from, hit.push)
        && side_of_push(push).is_some_and(|side| side != from)
    {
        return refuse(
            "from",
            format!("hit {index} has a push of {push}, which contradicts the side that it is from"),
            format!("a push is away from the front, so write push = {}, or leave out from", -push),
        );
    }
    if hit.shard.is_some() && hit.projectile.is_some_and(|asked| asked != ProjectileSetting::None) {
        return refuse(
            "projectile",
            format!(
                "hit {index} is aimed at a shard, which may be anywhere, so nothing can be thrown at it"
            ),
            "aim it with at, or leave out projectile".into(),
        );
    }
    Ok(())
}
