//! The crack pattern of laminated glass: a dense web whose rings nearly meet from wedge to wedge.

use glam::DVec2;

use super::cutter::{Cutter, rays};
use crate::engine::geometry::{PanePoint, Tile};
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::random::Random;

/// One hit's web. The interlayer carries it across old cracks, so it may cut many tiles.
pub struct Web {
    centre: PanePoint,
    rays: Vec<DVec2>,
    /// For each wedge, the radius and tilt of its rings from the inside out.
    rings: Vec<Vec<(f64, f64)>>,
    pub reach: f64,
}

impl Web {
    pub fn new(centre: PanePoint, blow: &Blow, random: &mut Random) -> Self {
        let reach = if blow.is_bullet { 0.16 * blow.scale } else { 0.85 * blow.ring_reach };
        let rays = rays(2 * blow.rays + 4, random);
        let growth = 0.3 * (blow.ring_growth - 1.0);
        let next = |radius: &f64| Some(radius + (radius * growth).max(0.016 * blow.scale));
        let radii: Vec<f64> = std::iter::successors(Some(0.02 * blow.scale), next)
            .take_while(|&r| r < 1.3 * reach)
            .collect();
        // The rings wander in and out together, as the stress does.
        let (lobe, stretch) = (random.heading(), random.between(0.04, 0.12));
        let mut rings_along = |ray: &DVec2| {
            let swell = 1.0 + stretch * ray.rotate(*ray).dot(lobe);
            let ring = |&radius: &f64| {
                let is_kept = random.chance(
                    0.92 - 0.9
                        * crate::engine::geometry::smoothstep(0.55 * reach, 1.3 * reach, radius),
                );
                is_kept.then(|| {
                    (radius * swell * (1.0 + random.jitter(0.2 * growth)), random.jitter(0.12))
                })
            };
            radii.iter().filter_map(ring).collect()
        };
        Self { centre, rings: rays.iter().map(&mut rings_along).collect(), rays, reach }
    }

    pub fn cut(&self, tile: &Tile, cutter: &mut Cutter) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (wedge, rings) in
            cutter.wedges(tile, self.centre, &self.rays).into_iter().zip(&self.rings)
        {
            let Some((mut rest, outward)) = wedge else { continue };
            for &(radius, tilt) in rings {
                if let Some(ring) = cutter.ring(
                    &rest,
                    self.centre + outward * radius,
                    DVec2::from_angle(tilt).rotate(outward),
                ) {
                    tiles.push(ring.inner);
                    rest = ring.outer;
                }
            }
            tiles.push(rest);
        }
        tiles
    }
}
