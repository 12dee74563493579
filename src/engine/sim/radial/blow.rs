//! What a strength means: how far cracks reach, how far bonds fail, how hard the glass is thrown.

use glam::DVec3;

use crate::engine::scene::{Hit, ProjectileKind, Side, SimulationSettings, Strength};
use crate::engine::sim::scale::{Length, Scale, Speed};
use crate::engine::units::Metres;
use crate::engine::units::limits::{STRENGTH_MAX, STRENGTH_MIN};

/// An explosion counts as a blow of this strength.
const EXPLOSION: f64 = 2000.0;
/// A blast's front goes this many times as fast as the glass that a blow of its strength throws.
const BLAST_GAIN: f64 = 2.5;
/// A bullet flies at this many m/s, on any pane.
pub const BULLET_SPEED: f64 = 350.0;
/// A bullet cracks glass as this strength does.
const BULLET_STRENGTH: f64 = 33.0;
/// From this strength a blow is wider than a bullet hole, and breaks glass beyond old cracks.
const HEAVY_STRENGTH: f64 = 200.0;
/// `BULLET` is for this calibre, which a hit has unless it gives one. It is twice a pistol's,
/// so that the hole shows in a picture of the whole pane.
const CALIBRE: Length = Length(0.018);
/// A hole's radius over the calibre.
const HOLE_RADIUS: f64 = 0.6;
/// However hard a blow is, its kick to glass that hangs on has halved by this far out.
const WIDEST_KICK: Length = Length(1.5);

/// How the glass under a ball or a brick moves.
struct Punch {
    /// Right under it, the glass gets this many times the push.
    gain: f64,
    /// Its speed falls away beyond this.
    radius: Length,
}

const BALL_PUNCH: Punch = Punch { gain: 3.0, radius: Length(0.075) };
const BRICK_PUNCH: Punch = Punch { gain: 1.75, radius: Length(0.1) };
/// The speed falls as this power of one plus the square of the distance in radii.
const PUNCH_FALLOFF: f64 = 0.8;
/// A punch is wider where bonds fail beyond this, as in a smash.
const PUNCH_DAMAGE: Length = Length(1.5);
/// A punch is soon through, and kicks the glass that hangs on with only this share of the push.
const PUNCH_KICK: f64 = 0.85;

/// What a strength does. Lengths are metres.
#[derive(Debug, Clone, Copy)]
pub struct Effect {
    /// The median run of a ray.
    pub run: f64,
    /// A crack forks where it has this much room beside it, plus a share of its distance out.
    pub fork_room: f64,
    pub fork_room_share: f64,
    /// The radius of the last band of rings, and the share of the way round that a band goes.
    pub outer_band: f64,
    pub band_share: f64,
    /// Rings between the bands, for each crack and each e-fold of the distance out.
    pub stray_rings: f64,
    /// The radius of the crushed glass.
    pub collar: f64,
    /// The radius within which most bonds fail. It sets how much glass falls.
    pub damage: f64,
    /// The glass is thrown at this many metres a second.
    pub push: f64,
}

/// These are the effects on the default pane. Strengths in between are interpolated geometrically.
#[rustfmt::skip]
const EFFECTS: [(f64, Effect); 6] = [
    (STRENGTH_MIN, Effect { run: 0.035, fork_room: 0.06, fork_room_share: 1.2, outer_band: 0.01, band_share: 0.2,
        stray_rings: 0.01, collar: 0.004, damage: 0.0005, push: 0.1 }),
    (60.0, Effect { run: 0.72, fork_room: 0.05, fork_room_share: 0.95, outer_band: 0.13, band_share: 0.55,
        stray_rings: 0.02, collar: 0.017, damage: 0.008, push: 1.0 }),
    (200.0, Effect { run: 2.4, fork_room: 0.04, fork_room_share: 0.23, outer_band: 0.42, band_share: 0.68,
        stray_rings: 0.4, collar: 0.03, damage: 0.5, push: 2.0 }),
    (600.0, Effect { run: 9.0, fork_room: 0.025, fork_room_share: 0.135, outer_band: 0.56, band_share: 0.78,
        stray_rings: 0.95, collar: 0.042, damage: 1.5, push: 4.0 }),
    (EXPLOSION, Effect { run: 30.0, fork_room: 0.022, fork_room_share: 0.11, outer_band: 0.8, band_share: 0.85,
        stray_rings: 1.6, collar: 0.055, damage: 10.0, push: 9.0 }),
    (STRENGTH_MAX, Effect { run: 100.0, fork_room: 0.02, fork_room_share: 0.08, outer_band: 1.1, band_share: 0.9,
        stray_rings: 2.4, collar: 0.07, damage: 30.0, push: 16.0 }),
];
#[rustfmt::skip]
const BULLET: Effect = Effect { run: 0.17, fork_room: 0.035, fork_room_share: 0.45, outer_band: 0.068, band_share: 0.62,
    stray_rings: 0.03, collar: 0.033, damage: 0.015, push: 3.0 };

/// A hit's effect, in the lengths of the pane that it strikes.
#[derive(Debug, Clone, Copy)]
pub struct Blow {
    pub strength: f64,
    pub effect: Effect,
    /// The radius of a bullet's hole.
    pub hole: Option<f64>,
    /// Multiplies the rays and rings.
    pub density: f64,
    /// This is in m/s, away from the front.
    pub push: f64,
    pub from: Side,
    /// It is of unit length, and runs along the pane's width, up its height, and toward its front.
    pub heading: DVec3,
    pub projectile: Option<ProjectileKind>,
    /// Whether it is an explosion with no projectile, whose pressure loads the whole pane.
    pub is_blast: bool,
    /// A bullet would be this many metres across.
    pub calibre: f64,
    pub scale: Scale,
}

impl Blow {
    pub fn new(settings: &SimulationSettings, hit: &Hit) -> Self {
        let (strength, effect) = match hit.strength {
            Strength::Bullet => (BULLET_STRENGTH, BULLET),
            Strength::Impact(strength) => (strength, interpolated(strength)),
            Strength::Explosion => (EXPLOSION, interpolated(EXPLOSION)),
        };
        let scale = Scale::new(settings);
        let calibre = hit.calibre.map_or(scale.of(CALIBRE), |Metres(calibre)| calibre);
        let hole = (hit.strength == Strength::Bullet).then_some(HOLE_RADIUS * calibre);
        // A bullet's cone follows its calibre, and its cracks follow the pane as well.
        let near = hole.map_or(scale.size(), |_| calibre / CALIBRE.0);
        let far = (near * scale.size()).sqrt().max(0.5 * near);
        let approach = settings.approach(hit);
        let is_blast = hit.strength == Strength::Explosion && approach.projectile.is_none();
        let usual_push = Speed(effect.push * if is_blast { BLAST_GAIN } else { 1.0 });
        let push = hit.push.unwrap_or(scale.of(usual_push) * approach.from.sign());
        let effect = Effect {
            run: effect.run * far,
            fork_room: effect.fork_room * far,
            outer_band: effect.outer_band * near,
            collar: effect.collar * near,
            damage: effect.damage * near,
            ..effect
        };
        Self {
            strength,
            effect,
            hole,
            density: settings.radial.crack_density,
            push,
            from: approach.from,
            heading: approach.heading,
            projectile: approach.projectile,
            is_blast,
            calibre,
            scale,
        }
    }

    pub fn is_heavy(&self) -> bool {
        self.strength >= HEAVY_STRENGTH
    }

    /// Whether bonds fail beyond the crushed glass.
    pub fn loosens_shards(&self, bond_strength: f64) -> bool {
        self.hole.is_none() && self.effect.damage > self.effect.collar * bond_strength.sqrt()
    }

    fn punch(&self) -> Option<Punch> {
        match self.projectile {
            _ if self.hole.is_some() => None,
            Some(ProjectileKind::Ball) => Some(BALL_PUNCH),
            Some(ProjectileKind::Brick) => Some(BRICK_PUNCH),
            Some(ProjectileKind::Bullet) | None => None,
        }
    }

    /// Whether a ball or a brick strikes it, and so moves the glass at one spot far more than the
    /// rest.
    pub fn is_thrown(&self) -> bool {
        self.punch().is_some()
    }

    /// The speed given to loose glass `distance` from the impact.
    pub fn speed_at(&self, distance: f64) -> f64 {
        let Some(punch) = self.punch() else {
            return self.push.abs()
                * falloff(distance, self.effect.damage.max(2.0 * self.effect.collar));
        };
        let widening = (self.effect.damage / self.scale.of(PUNCH_DAMAGE)).max(1.0).sqrt();
        let share = falloff(distance, self.scale.of(punch.radius) * widening);
        self.push.abs() * punch.gain * libm::pow(share, PUNCH_FALLOFF)
    }

    /// The speed given to glass that still hangs on.
    pub fn kick_at(&self, distance: f64) -> f64 {
        let share = if self.is_thrown() { PUNCH_KICK } else { 1.0 };
        share * self.push * falloff(distance, self.effect.damage.min(self.scale.of(WIDEST_KICK)))
    }
}

/// Returns a share that is 1 at the centre, a half at `radius`, and falls toward 0 beyond.
pub fn falloff(distance: f64, radius: f64) -> f64 {
    1.0 / (1.0 + (distance / radius) * (distance / radius))
}

fn interpolated(strength: f64) -> Effect {
    let above = EFFECTS.partition_point(|(row, _)| *row < strength).clamp(1, EFFECTS.len() - 1);
    let (weak, low) = EFFECTS[above - 1];
    let (strong, high) = EFFECTS[above];
    let part = libm::log(strength / weak) / libm::log(strong / weak);
    let mix = |of: fn(Effect) -> f64| of(low) * libm::pow(of(high) / of(low), part);
    Effect {
        run: mix(|effect| effect.run),
        fork_room: mix(|effect| effect.fork_room),
        fork_room_share: mix(|effect| effect.fork_room_share),
        outer_band: mix(|effect| effect.outer_band),
        band_share: mix(|effect| effect.band_share),
        stray_rings: mix(|effect| effect.stray_rings),
        collar: mix(|effect| effect.collar),
        damage: mix(|effect| effect.damage),
        push: mix(|effect| effect.push),
    }
}
