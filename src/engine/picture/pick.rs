//! From a point of the picture to the shard that is drawn there.

use glam::DVec2;

use super::layers::{CellView, wall};
use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::{Aim, Layer, Wall};
use crate::engine::sim::{Bars, Shard};
use crate::engine::units::{ByNumber, ShardId};

/// A point of a dent is found in this many corrections, to within this many pixels.
const DENT_STEPS: usize = 4;
const DENT_ERROR: f64 = 0.5;
/// A hit beside a shard lands this many metres inside its edge, on the default pane.
const INSIDE_EDGE: f64 = 0.004;
/// Glass that is no more than this many metres into the sill or the frame lies on it, and shows.
const ON_SURFACE: f64 = 0.02;
/// Glass shows through a wall that is no more solid than this.
const SEEN_THROUGH: f64 = 0.9;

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
    view: &'a CellView<'a>,
}

impl Drawn<'_> {
    fn outline(&self) -> &[PanePoint] {
        self.view.outline_of(self.shard)
    }

    fn point(&self, point: PanePoint) -> WorldPoint {
        match self.view.dent_under(self.shard) {
            Some(sag) => sag.point(point),
            None => self.view.point_on(self.shard, point),
        }
    }

    /// Returns its point at `pixel`, and one over the depth of that.
    fn under(&self, pixel: DVec2) -> Option<(PanePoint, f64)> {
        let to_plane =
            self.view.camera.homography(self.view.placement_of(self.shard)).try_inverse()?;
        let on_plane = |pixel: DVec2| {
            let place = to_plane * pixel.extend(1.0);
            (place.truncate() / place.z, place.z)
        };
        let (wanted, nearness) = on_plane(pixel);
        let mut point = wanted;
        // A dent is curved, and the shard's plane only lies near it.
        if self.view.dent_under(self.shard).is_some() {
            for _ in 0..DENT_STEPS {
                point += wanted - on_plane(self.view.camera.pixel(self.point(point))).0;
            }
        }
        let is_found = self.view.camera.pixel(self.point(point)).distance(pixel) < DENT_ERROR;
        (nearness > 0.0 && is_found && polygon::contains(self.outline(), point))
            .then_some((point, nearness))
    }

    /// Returns the point of its edge that is nearest to `pixel`, and how many pixels away that is.
    fn beside(&self, pixel: DVec2) -> Option<(PanePoint, f64)> {
        let on_side = |(from, to): (PanePoint, PanePoint)| {
            let [start, end] = [from, to].map(|corner| self.view.camera.pixel(self.point(corner)));
            let nearest = polygon::nearest_on((start, end), pixel);
            let part = start.distance(nearest) / start.distance(end).max(f64::MIN_POSITIVE);
            (from.lerp(to, part), nearest.distance(pixel))
        };
        polygon::sides(self.outline()).map(on_side).min_by_number(|&(_, distance)| distance)
    }
}

/// The frame and the wall, as far as the picture has them in front of anything.
struct Screens<'a> {
    view: &'a CellView<'a>,
    bars: Bars,
    has_wall: bool,
}

impl<'a> Screens<'a> {
    fn new(view: &'a CellView<'a>) -> Self {
        let settings = &view.scene.simulation;
        let is_solid = |wall: &Wall| wall::solidity(view, wall) > SEEN_THROUGH;
        let has_wall = view.shows(Layer::Wall) && settings.pane.wall.as_ref().is_some_and(is_solid);
        Self { view, bars: Bars::new(settings), has_wall }
    }

    fn hide(&self, point: WorldPoint) -> bool {
        let eye = self.view.camera.eye.position.0;
        let near_point = point.0.move_towards(eye, ON_SURFACE * self.view.pane_scale);
        // A diagram's frame is only a band round the glass.
        let has_frame = self.view.shows(Layer::Frame) && !self.view.scene.is_diagram();
        self.bars
            .entered([eye, near_point])
            .any(|is_wall| if is_wall { self.has_wall } else { has_frame })
    }
}

/// Finds the glass that shows at `pixel`, or else the nearest that shows within `reach` pixels of
/// it.
pub fn pick(view: &CellView<'_>, pixel: DVec2, reach: f64) -> Option<Pick> {
    let CellView { scene, snapshot, .. } = view;
    let pane = &scene.simulation.pane;
    let screens = Screens::new(view);
    let shards = || snapshot.shards.iter().map(|shard| Drawn { shard, view });
    let under = shards().filter_map(|drawn| {
        let (point, nearness) = drawn.under(pixel)?;
        (!screens.hide(drawn.point(point))).then_some((drawn.shard, point, -nearness))
    });
    let beside = shards().filter_map(|drawn| {
        let (edge, pixels) = drawn.beside(pixel).filter(|(_, pixels)| *pixels < reach)?;
        let middle = polygon::centroid(drawn.outline());
        let point = edge.move_towards(middle, INSIDE_EDGE * pane.scale());
        (!screens.hide(drawn.point(point))).then_some((drawn.shard, point, pixels))
    });
    let remoteness = |&(_, _, remoteness): &(_, _, f64)| remoteness;
    let (shard, point, _) =
        under.min_by_number(remoteness).or_else(|| beside.min_by_number(remoteness))?;
    // A hit is aimed at the glass as the real look draws it.
    let aimed =
        if view.style.glass.is_outlined { snapshot.fracture.bend.apply(point) } else { point };
    let fractions = (aimed / pane.size()).clamp(DVec2::ZERO, DVec2::ONE);
    let aim = if shard.state.has_left() { Aim::Shard(shard.id) } else { Aim::At(fractions.into()) };
    Some(Pick { shard: shard.id, aim })
}
