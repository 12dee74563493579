//! The stars of ordinary glass, from a bullet's to the hardest blow's.

use std::ops::Range;

use super::star::{AtOldCracks, RingBand, Star};
use crate::engine::sim::radial::blow::Blow;

/// Measured plates crack into a number of rays that grows with the root of the impact speed.
const RAYS_PER_ROOT_STRENGTH: f64 = 0.87;
const FEWEST_RAYS: usize = 4;
const BULLET_RAYS: f64 = 26.0;
const FORK_ANGLE: Range<f64> = 5_f64.to_radians()..21_f64.to_radians();
const LOPSIDEDNESS: f64 = 0.16;
/// No ring is longer than this share of the last band's radius.
const LONGEST_RING: f64 = 0.75;
/// Each band has this many times the radius of the one inside it.
const BAND_SPACING: f64 = 2.05;
/// A bullet's cracks end by this many times their median run, and so short of most frames.
const BULLET_LONGEST: f64 = 3.4;

pub fn star(blow: &Blow) -> Star {
    let effect = &blow.effect;
    let density = blow.density;
    let rays = blow.hole.map_or(RAYS_PER_ROOT_STRENGTH * blow.strength.sqrt(), |_| BULLET_RAYS);
    let mut star = Star {
        rays: ((rays * density).round() as usize).max(FEWEST_RAYS),
        run: effect.run,
        runs: 1.3 * effect.collar..f64::INFINITY,
        fork_room: effect.fork_room / density,
        fork_room_share: effect.fork_room_share / density,
        fork_angle: FORK_ANGLE,
        first_fork: effect.collar,
        bands: bands(blow, effect.outer_band, BAND_SPACING, effect.band_share),
        stray_rings: effect.stray_rings * density,
        longest_ring: LONGEST_RING * effect.outer_band,
        lopsidedness: LOPSIDEDNESS,
        at_old_cracks: if blow.is_heavy() { AtOldCracks::StartsAfresh } else { AtOldCracks::Stops },
        prominence: 1.0,
    };
    if blow.hole.is_some() {
        star.runs.end = (BULLET_LONGEST * effect.run).max(star.runs.start);
    }
    star
}

/// Returns bands from `outermost` in to the collar, where they crowd, and then a bullet's hole.
pub fn bands(blow: &Blow, outermost: f64, spacing: f64, share: f64) -> Vec<RingBand> {
    /// Radii in multiples of the collar's.
    const CRUSHED: [f64; 2] = [0.6, 1.1];
    const CRUSHED_SHARE: f64 = 0.65;
    let collar = blow.effect.collar;
    let spacing = libm::pow(spacing, 1.0 / blow.density);
    let radii = std::iter::successors(Some(outermost), |radius| Some(radius / spacing));
    let hole = blow.hole.map(|radius| RingBand { radius, share: 1.0 });
    let crushed = CRUSHED.map(|times| RingBand { radius: times * collar, share: CRUSHED_SHARE });
    let outer =
        radii.take_while(|&radius| radius > 1.4 * collar).map(|radius| RingBand { radius, share });
    hole.into_iter().chain(crushed).chain(outer).collect()
}
