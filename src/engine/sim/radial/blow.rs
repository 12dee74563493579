//! What a strength means: how far cracks reach, how far bonds fail, how hard the glass is thrown.

use crate::engine::scene::{Hit, Scene, Strength};

/// The number that an explosion counts as.
const EXPLOSION: f64 = 2000.0;
/// Measured plates crack into a number of rays that grows with the root of the impact speed.
const RAYS_PER_ROOT_STRENGTH: f64 = 0.87;
const DAGGER_STRENGTH: f64 = 150.0;

/// Strength, then ring growth less one, ring reach (m), damage radius (m) and push (m/s), on the
/// default pane. Strengths in between are interpolated geometrically.
const TABLE: [(f64, [f64; 4]); 6] = [
    (1.0, [1.0, 0.03, 0.002, 0.1]),
    (60.0, [0.7, 0.35, 0.05, 1.0]),
    (200.0, [0.48, 0.95, 0.45, 2.0]),
    (600.0, [0.4, 1.1, 1.3, 4.0]),
    (EXPLOSION, [0.35, 1.5, 8.0, 9.0]),
    (10_000.0, [0.3, 2.0, 30.0, 16.0]),
];
const BULLET: [f64; 4] = [0.6, 0.0, 0.015, 3.0];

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
        let (strength, [growth, reach, radius, push]) = match hit.strength {
            Strength::Bullet => (33.0, BULLET),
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
            damage_radius: radius * scale,
            punch_radius: if is_bullet { 0.04 * scale } else { 0.0 },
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

    /// The speed given to glass that still hangs on, which even a blast moves less far out.
    pub fn kick_at(&self, distance: f64) -> f64 {
        self.push * falloff(distance, self.damage_radius.min(1.5 * self.scale))
    }
}

/// 1 at the centre, and a half at `radius`.
pub fn falloff(distance: f64, radius: f64) -> f64 {
    1.0 / (1.0 + (distance / radius) * (distance / radius))
}

fn interpolated(strength: f64) -> [f64; 4] {
    let above = TABLE.partition_point(|(row, _)| *row < strength).clamp(1, TABLE.len() - 1);
    let ((weak, low), (strong, high)) = (TABLE[above - 1], TABLE[above]);
    let part = libm::log(strength / weak) / libm::log(strong / weak);
    std::array::from_fn(|column| low[column] * libm::pow(high[column] / low[column], part))
}
