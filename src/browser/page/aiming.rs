//! From a place on the reader's screen to the glass that they mean, and back.

use glam::DVec2;

use crate::engine::geometry::polygon;
use crate::engine::picture::{Composition, Pick};
use crate::engine::scene::{Aim, Fit, Scene, SimulationSettings};
use crate::engine::sim::{Shard, Simulation, Snapshot};
use crate::engine::units::{Seconds, rounded};

/// A reader's hit is rounded to this many decimals, which keeps the copied scene easy to read.
const PLACE_DECIMALS: u32 = 4;

/// What is on the screen.
pub struct Shown<'a> {
    pub scene: &'a Scene,
    pub composition: &'a Composition,
    pub snapshot: &'a Snapshot,
}

impl Shown<'_> {
    /// Returns the aim of a click at `pixel`, if any glass shows within `reach` pixels of that.
    pub fn aim(&self, pixel: DVec2, reach: f64) -> Option<Aim> {
        let find = |snapshot, reach| self.composition.pick(self.scene, snapshot, pixel, reach);
        let size = self.scene.simulation.pane.size();
        let aim = if !self.scene.simulation.is_grid() {
            find(self.snapshot, reach)?.aim
        } else if self.scene.cell.camera.fit == Fit::Plan {
            // From above, the pane is a line, and where it is shot changes nothing in the picture.
            Aim::At([0.5; 2])
        } else {
            // The games break a pane once, so each shot is at a whole one. A shard stands for its
            // place in that.
            let whole = Simulation::unstruck(self.scene);
            let on_whole = |reach| self.composition.pick(self.scene, &whole, pixel, reach);
            match on_whole(0.0)
                .or_else(|| find(self.snapshot, reach))
                .or_else(|| on_whole(reach))?
            {
                Pick { aim: Aim::Shard(id), .. } => {
                    Aim::At((self.snapshot.shard(id)?.face.centroid / size).into())
                }
                Pick { aim, .. } => aim,
            }
        };
        Some(match aim {
            Aim::At(place) => Aim::At(place.map(|fraction| rounded(fraction, PLACE_DECIMALS))),
            aim => aim,
        })
    }

    /// Returns the pixel where a keyboard's sight starts: on the glass that is nearest to the
    /// pane's middle.
    pub fn sight(&self) -> DVec2 {
        let pane = &self.scene.simulation.pane;
        let middle = pane.placement().point(polygon::centroid(&pane.outline));
        // Glass in the frame comes before any that has left it.
        let rank = |shard: &&Shard| (shard.state.has_left(), (shard.centre() - middle).length());
        let nearest = self
            .snapshot
            .shards
            .iter()
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let point =
            nearest.filter(|_| !self.scene.simulation.is_grid()).map_or(middle, Shard::centre);
        self.composition.camera_on(self.scene, self.snapshot).pixel(point)
    }
}
