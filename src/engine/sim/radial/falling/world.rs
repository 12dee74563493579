//! The fixed things that plates, projectiles and grit all meet.

use glam::DVec3;

use super::bars::Bars;
use super::pile::Pile;
use crate::engine::geometry::WorldPoint;
use crate::engine::scene::{Physics, SimulationSettings};
use crate::engine::sim::grain::Grain;
use crate::engine::sim::scale::{FallTime, Scale};

/// A grain's path is held against the world in straight stretches of this long. The one that meets
/// something is then halved this often.
const STRIDE: FallTime = FallTime(0.15);
const HALVINGS: usize = 12;
/// A grain stays on a surface whose normal rises by at least this sine, and is lost against any
/// other.
const LEVEL_ENOUGH: f64 = 0.7;

pub struct World {
    pub physics: Physics,
    pub scale: Scale,
    pub bars: Bars,
    pub pile: Pile,
}

impl World {
    pub fn new(settings: &SimulationSettings) -> Self {
        Self {
            physics: settings.physics,
            scale: Scale::new(settings),
            bars: Bars::new(settings),
            pile: Pile::new(settings),
        }
    }

    /// Returns the normal of the floor or the bar that a straight move goes into, if it does.
    fn surface_met(&self, [from, to]: [WorldPoint; 2]) -> Option<DVec3> {
        if self.physics.floor && to.0.z < 0.0 {
            return Some(DVec3::Z);
        }
        self.bars.surface_met([from.0, to.0])
    }

    /// Returns `grain`, with its flight ended by whatever it meets first.
    pub fn landed(&self, grain: Grain) -> Grain {
        let stride = self.scale.of(STRIDE);
        let mut early = (0.0, grain.start);
        while early.0 < grain.flight {
            let age = (early.0 + stride).min(grain.flight);
            let late = (age, grain.flown(age).0);
            if let Some((flight, normal)) = self.meeting(&grain, early, late) {
                return Grain { flight, stays: normal.z > LEVEL_ENOUGH, ..grain };
            }
            early = late;
        }
        grain
    }

    /// Returns a grain's age just before it meets a surface between two points of its path, and the
    /// normal of that surface. Each point has its age.
    fn meeting(
        &self,
        grain: &Grain,
        mut early: (f64, WorldPoint),
        mut late: (f64, WorldPoint),
    ) -> Option<(f64, DVec3)> {
        self.surface_met([early.1, late.1])?;
        for _ in 0..HALVINGS {
            let age = early.0.midpoint(late.0);
            let middle = (age, grain.flown(age).0);
            if self.surface_met([early.1, middle.1]).is_some() {
                late = middle
            } else {
                early = middle
            }
        }
        // The true path may clear a corner that the straight stretch cut.
        Some((early.0, self.surface_met([early.1, late.1])?))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::engine::geometry::PanePoint;
    use crate::engine::scene::Scene;
    use crate::engine::units::Seconds;

    /// The default pane's glass is at y = 0 and faces −y. Its frame's top is at z = 0.3, and the
    /// sill's is `SILL_TOP` high.
    pub fn world(scene: &str) -> World {
        World::new(&Scene::from_toml(scene).unwrap().simulation)
    }

    pub const SILL_TOP: f64 = 0.252;

    /// Returns where a grain's flight ends, and whether it stays there.
    fn end_of(world: &World, start: [f64; 3], velocity: [f64; 3]) -> (DVec3, bool) {
        let grain = world.landed(Grain {
            since: Seconds(0.0),
            start: WorldPoint(start.into()),
            velocity: velocity.into(),
            drag: 1.0,
            gravity: 9.81,
            flight: 2.0,
            fade_in: 0.0,
            stays: false,
            size: 0.002,
            source: PanePoint::ZERO,
        });
        (grain.flown(grain.flight).0.0, grain.stays)
    }

    #[test]
    fn a_grain_stays_on_the_frame_the_sill_or_the_floor() {
        for (depth, height) in [(0.0, 0.3), (0.12, SILL_TOP), (0.5, 0.0)] {
            let (at, stays) = end_of(&world(""), [0.0, -depth, 1.0], [0.0; 3]);
            assert!(stays && (0.0..1e-3).contains(&(at.z - height)), "{at}");
        }
    }

    #[test]
    fn a_grain_is_lost_against_the_wall_and_passes_where_there_is_none() {
        let throw = |scene| end_of(&world(scene), [2.0, -1.0, 1.0], [0.0, 20.0, 0.0]);
        let (at, stays) = throw("");
        assert!(!stays && (at.y + 0.1).abs() < 1e-3, "{at}");
        let (at, stays) = throw("pane.wall = false");
        assert!(stays && at.y > 3.0, "{at}");
    }
}
