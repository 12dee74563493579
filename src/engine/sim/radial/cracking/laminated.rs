//! The stars of laminated glass: one in each ply, dense, lopsided and full of dead ends.

use super::annealed;
use super::star::{AtOldCracks, Star};
use crate::engine::sim::radial::blow::Blow;

/// These five are multiples of what ordinary glass has under the same blow. The interlayer lets the
/// glass bend on after it has cracked, so it cracks more finely and less far.
const RAYS: f64 = 2.3;
const FORK_ROOM: f64 = 0.48;
const STRAY_RINGS: f64 = 0.4;
const WEB_RADIUS: f64 = 1.15;
const BULLET_WEB_RADIUS: f64 = 2.0;
/// The median run of a ray, over the web's radius.
const RUN: f64 = 2.0;
const BAND_SPACING: f64 = 1.24;
const BAND_SHARE: f64 = 0.72;
const LOPSIDEDNESS: f64 = 0.21;
/// The far ply shows this well through the near one.
const FAR_PLY_PROMINENCE: f64 = 0.55;

/// Returns the metres from the impact to the outermost rings.
pub fn web_radius(blow: &Blow) -> f64 {
    blow.effect.outer_band * if blow.hole.is_some() { BULLET_WEB_RADIUS } else { WEB_RADIUS }
}

/// Returns the star of the near ply, and then that of the far one. `crazing` is from 0 for whole
/// glass to 1 for glass so cracked that it has no more to give.
pub fn stars(blow: &Blow, crazing: f64) -> Vec<Star> {
    if crazing >= 1.0 {
        return Vec::new();
    }
    let plain = annealed::star(blow);
    let radius = web_radius(blow);
    let near = Star {
        rays: if blow.hole.is_some() { plain.rays } else { (RAYS * plain.rays as f64) as usize },
        run: RUN * radius * (1.0 - crazing),
        fork_room: FORK_ROOM * plain.fork_room,
        fork_room_share: FORK_ROOM * plain.fork_room_share,
        bands: annealed::bands(blow, radius, BAND_SPACING, BAND_SHARE),
        lopsidedness: LOPSIDEDNESS,
        at_old_cracks: AtOldCracks::CarriesOn,
        stray_rings: STRAY_RINGS * plain.stray_rings,
        ..plain
    };
    let mut bands =
        annealed::bands(blow, 0.8 * radius, BAND_SPACING * BAND_SPACING, 0.6 * BAND_SHARE);
    bands.retain(|band| band.radius > 1.4 * blow.effect.collar);
    let far = Star {
        rays: (near.rays / 2).max(3),
        fork_room_share: 2.0 * near.fork_room_share,
        bands,
        prominence: FAR_PLY_PROMINENCE,
        ..near.clone()
    };
    vec![near, far]
}
