//! Where the action will be, worked out from the scene and never from the simulation.

use glam::{DVec2, DVec3};

use crate::engine::geometry::{PanePoint, WorldPoint, polygon};
use crate::engine::scene::{Fit, Glass, Scene, Variant};
use crate::engine::sim::{self, Rebuilt};

/// A floor further below than this many pane diagonals would leave the pane a speck, and is left out.
const FARTHEST_FLOOR: f64 = 6.0;

/// The outer edge of the window frame.
pub fn moulding(scene: &Scene) -> Vec<PanePoint> {
    polygon::inflated(&scene.pane.outline, 0.042 * scene.pane.scale())
}

/// How far, and which way, the bulk of the glass travels over the floor.
pub fn throw(scene: &Scene) -> DVec3 {
    let pane = &scene.pane;
    let pushes = scene.hits.iter().map(|hit| sim::push(scene, hit));
    let push = pushes.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let share = match scene.variant {
        Variant::Radial(Glass::Annealed) => 0.6,
        Variant::Radial(Glass::Tempered) | Variant::Grid(_) => 0.25,
        Variant::Radial(Glass::Laminated) => 0.0,
    };
    let fall_time =
        (2.0 * pane.point(DVec2::splat(0.5)).0.z.max(0.0) / scene.physics.gravity).sqrt();
    let thrown = -pane.window.plane().placement().front().with_z(0.0) * push * share * fall_time;
    thrown.clamp_length_max(0.6 * pane.size().length())
}

/// The points that the picture must hold.
pub fn subject(scene: &Scene) -> Vec<WorldPoint> {
    let pane = &scene.pane;
    let plane = pane.window.plane().placement();
    if scene.camera.fit == Fit::Pane {
        return [DVec2::ZERO, DVec2::ONE].map(|corner| pane.point(corner)).to_vec();
    }
    let mut points: Vec<WorldPoint> =
        moulding(scene).into_iter().map(|point| plane.point(point)).collect();
    let rebuilt = Rebuilt::of(scene);
    if let Some(rebuilt) = rebuilt {
        // Stretched shards stand out above and below the rebuilt pane by up to this share of a segment.
        let stretch = rebuilt.figures().stretch.unwrap_or(1.0).clamp(1.0, 4.0);
        let overhang = rebuilt.pane.up * (stretch - 1.0) * 0.67 / f64::from(rebuilt.steps(None)[1]);
        let corners = rebuilt
            .pane
            .corners()
            .into_iter()
            .flat_map(|corner| [corner + overhang, corner + -overhang]);
        points.extend(corners.map(|corner| WorldPoint(corner.0.with_z(corner.0.z.max(0.0)))));
    }
    let corners = pane.window.corners();
    let sill = corners.iter().map(|corner| corner.0.z).fold(f64::INFINITY, f64::min);
    if sill < FARTHEST_FLOOR * pane.size().length() {
        let (apron, throw) = (plane.front().with_z(0.0) * 0.1 * pane.size().length(), throw(scene));
        points.extend(
            corners
                .into_iter()
                .map(WorldPoint::on_floor)
                .flat_map(|foot| [foot + apron, foot + -apron]),
        );
        points.extend(corners.map(|corner| WorldPoint(corner.on_floor().0 * 0.6 + throw)));
        points.extend(
            rebuilt.iter().flat_map(|rebuilt| rebuilt.pane.corners()).map(WorldPoint::on_floor),
        );
    }
    points
}
