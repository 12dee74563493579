//! What a strength means: how far cracks reach, how far bonds fail, how hard the glass is thrown.

use crate::engine::scene::{Hit, Scene, Strength};
use crate::engine::units::limits::{STRENGTH_MAX, STRENGTH_MIN};

/// The number that an explosion counts as.
const EXPLOSION: f64 = 2000.0;
/// Measured plates crack into a number of rays that grows with the root of the impact speed.
const RAYS_PER_ROOT_STRENGTH: f64 = 0.87;
const DAGGER_STRENGTH: f64 = 150.0;

/// A bullet cracks glass as this strength does.
const BULLET_STRENGTH: f64 = 33.0;
/// Metres on the default pane, like the next.
const BULLET_PUNCH: f64 = 0.04;
/// Even a blast kicks glass that hangs on no further out than this.
const WIDEST_KICK: f64 = 1.5;

/// What a strength does to the default pane.
#[derive(Debug, Clone, Copy)]
struct Effect {
    /// Each ring's radius over the one before, less one.
    growth: f64,
    /// Metres to the last ring.
    reach: f64,
    /// Metres within which most bonds fail. It sets how much glass falls.
    damage: f64,
    /// Metres a second.
    push: f64,
}

/// Strengths in between are interpolated geometrically.
const EFFECTS: [(f64, Effect); 6] = [
    (STRENGTH_MIN, Effect { growth: 1.0, reach: 0.03, damage: 0.002, push: 0.1 }),
    (60.0, Effect { growth: 0.7, reach: 0.35, damage: 0.05, push: 1.0 }),
    (200.0, Effect { growth: 0.48, reach: 0.95, damage: 0.45, push: 2.0 }),
    (600.0, Effect { growth: 0.4, reach: 1.1, damage: 1.3, push: 4.0 }),
    (EXPLOSION, Effect { growth: 0.35, reach: 1.5, damage: 8.0, push: 9.0 }),
    (STRENGTH_MAX, Effect { growth: 0.3, reach: 2.0, damage: 30.0, push: 16.0 }),
];
const BULLET: Effect = Effect { growth: 0.6, reach: 0.0, damage: 0.015, push: 3.0 };

/// A hit's effect, in the lengths of the pane that it strikes.
#[derive(Debug, Clone, Copy)]
pub struct Blow {
    pub strength: f64,
    pub is_bullet: bool,
    pub rays: usize,
    /// Each ring's radius over the one before.
    pub ring_growth: f64,
    pub ring_reach: f64,
    pub damage_radius: f64,
    /// Glass this near the impact is knocked out whatever its bonds.
    pub punch_radius: f64,
    pub push: f64,
    /// The pane's size relative to the default one.
    pub scale: f64,
}

impl Blow {
    pub fn new(scene: &Scene, hit: &Hit) -> Self {
        let (strength, Effect { growth, reach, damage, push }) = match hit.strength {
            Strength::Bullet => (BULLET_STRENGTH, BULLET),
            Strength::Impact(strength) => (strength, interpolated(strength)),
            Strength::Explosion => (EXPLOSION, interpolated(EXPLOSION)),
        };
        let (scale, density) = (scene.pane.scale(), scene.radial.crack_density);
        let is_bullet = hit.strength == Strength::Bullet;
        Self {
            strength,
            is_bullet,
            rays: ((RAYS_PER_ROOT_STRENGTH * strength.sqrt() * density).round() as usize).max(4),
            ring_growth: libm::pow(1.0 + growth, 1.0 / density),
            ring_reach: reach * scale,
            damage_radius: damage * scale,
            punch_radius: if is_bullet { BULLET_PUNCH * scale } else { 0.0 },
            // Speeds go with the root of size, so that a break of any size has the same shape.
            push: hit.push.unwrap_or(push * scale.sqrt()),
            scale,
        }
    }

    pub fn makes_daggers(&self) -> bool {
        self.strength >= DAGGER_STRENGTH
    }

    /// The speed given to loose glass `distance` from the impact.
    pub fn speed_at(&self, distance: f64) -> f64 {
        self.push * falloff(distance, self.damage_radius.max(2.0 * self.punch_radius))
    }

    /// The speed given to glass that still hangs on.
    pub fn kick_at(&self, distance: f64) -> f64 {
        self.push * falloff(distance, self.damage_radius.min(WIDEST_KICK * self.scale))
    }
}

/// 1 at the centre, and a half at `radius`.
pub fn falloff(distance: f64, radius: f64) -> f64 {
    1.0 / (1.0 + (distance / radius) * (distance / radius))
}

fn interpolated(strength: f64) -> Effect {
    let above = EFFECTS.partition_point(|(row, _)| *row < strength).clamp(1, EFFECTS.len() - 1);
    let ((weak, low), (strong, high)) = (EFFECTS[above - 1], EFFECTS[above]);
    let part = libm::log(strength / weak) / libm::log(strong / weak);
    let mix = |of: fn(Effect) -> f64| of(low) * libm::pow(of(high) / of(low), part);
    Effect {
        growth: mix(|effect| effect.growth),
        reach: mix(|effect| effect.reach),
        damage: mix(|effect| effect.damage),
        push: mix(|effect| effect.push),
    }
}
