//! From a point of the picture to the shard that is drawn there.

use glam::DVec2;

use super::camera::Camera;
use crate::engine::geometry::{PanePoint, Placement, WorldPoint, polygon};
use crate::engine::scene::{Aim, Look, Scene};
use crate::engine::sim::{Shard, Snapshot};
use crate::engine::units::ShardId;

/// A point of a dent is found in this many corrections, to within this many pixels.
const DENT_STEPS: usize = 4;
const DENT_ERROR: f64 = 0.5;
/// A hit beside a shard lands this many metres inside its edge, on the default pane.
const INSIDE_EDGE: f64 = 0.004;

/// The glass at a point of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The nearest shard there.
    pub shard: ShardId,
    /// Strikes it: at that very point while it is in the frame, and in its middle once it has left.
    pub aim: Aim,
}

/// A shard as the picture has it.
struct Drawn<'a> {
    shard: &'a Shard,
    snapshot: &'a Snapshot,
    camera: &'a Camera,
    is_plain: bool,
}

impl Drawn<'_> {
    fn outline(&self) -> &[PanePoint] {
        if self.is_plain { &self.shard.face.outline } else { self.shard.face.rim() }
    }

    fn placement(&self) -> &Placement {
        if self.is_plain { &self.shard.placement } else { &self.shard.drawn }
    }

    fn is_dented(&self) -> bool {
        self.snapshot.sag.is_some() && !self.is_plain && !self.shard.state.has_left()
    }

    fn point(&self, point: PanePoint) -> WorldPoint {
        match &self.snapshot.sag {
            Some(sag) if self.is_dented() => sag.point(point),
            _ => self.placement().point(point),
        }
    }

    /// Returns its point at `pixel`, and one over the depth of that.
    fn under(&self, pixel: DVec2) -> Option<(PanePoint, f64)> {
        let to_plane = self.camera.homography(self.placement()).try_inverse()?;
        let on_plane = |pixel: DVec2| {
            let place = to_plane * pixel.extend(1.0);
            (place.truncate() / place.z, place.z)
        };
        let (wanted, nearness) = on_plane(pixel);
        let mut point = wanted;
        // A dent is curved, and the shard's plane only lies near it.
        if self.is_dented() {
            for _ in 0..DENT_STEPS {
                point += wanted - on_plane(self.camera.pixel(self.point(point))).0;
            }
        }
        let is_found = self.camera.pixel(self.point(point)).distance(pixel) < DENT_ERROR;
        (nearness > 0.0 && is_found && polygon::contains(self.outline(), point))
            .then_some((point, nearness))
    }

    /// Returns the point of its edge that is nearest to `pixel`, and how many pixels away that is.
    fn beside(&self, pixel: DVec2) -> Option<(PanePoint, f64)> {
        let on_side = |(from, to): (PanePoint, PanePoint)| {
            let [start, end] = [from, to].map(|corner| self.camera.pixel(self.point(corner)));
            let nearest = polygon::nearest_on((start, end), pixel);
            let part = start.distance(nearest) / start.distance(end).max(f64::MIN_POSITIVE);
            (from.lerp(to, part), nearest.distance(pixel))
        };
        polygon::sides(self.outline()).map(on_side).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Finds the glass under `pixel`, or else the nearest that is within `reach` pixels of it.
pub fn pick(
    scene: &Scene,
    snapshot: &Snapshot,
    camera: &Camera,
    pixel: DVec2,
    reach: f64,
) -> Option<Pick> {
    let is_plain = scene.cell.style.look == Look::Plain;
    let pane = &scene.simulation.pane;
    let shards = || snapshot.shards.iter().map(|shard| Drawn { shard, snapshot, camera, is_plain });
    let under = shards().filter_map(|drawn| Some((drawn.shard, drawn.under(pixel)?)));
    let (shard, point) = match under.max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1)) {
        Some((shard, (point, _))) => (shard, point),
        None => {
            let beside = shards().filter_map(|drawn| Some((drawn.shard, drawn.beside(pixel)?)));
            let near = beside.filter(|(_, (_, pixels))| *pixels < reach);
            let (shard, (edge, _)) = near.min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;
            let middle = polygon::centroid(Drawn { shard, snapshot, camera, is_plain }.outline());
            (shard, edge.move_towards(middle, INSIDE_EDGE * pane.scale()))
        }
    };
    // A hit is aimed at the glass as the real look draws it.
    let aimed = if is_plain { snapshot.fracture.bend.apply(point) } else { point };
    let fractions = (aimed / pane.size()).clamp(DVec2::ZERO, DVec2::ONE);
    let aim = if shard.state.has_left() { Aim::Shard(shard.id) } else { Aim::At(fractions.into()) };
    Some(Pick { shard: shard.id, aim })
}
