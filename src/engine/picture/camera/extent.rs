//! Where the action will be, worked out from the scene and never from the simulation.

use glam::{DVec2, DVec3};

use super::framing::Framing;
use crate::engine::geometry::{WorldPoint, polygon};
use crate::engine::scene::{
    Fit, Glass, Layer, Pane, Physics, ProjectileKind, Scene, Side, Strength, Variant, Wall,
};
use crate::engine::sim;
use crate::engine::sim::Rebuilt;
use crate::engine::units::ByNumber;

/// A floor further below than this many pane diagonals would leave the pane a speck, and is left
/// out.
const FARTHEST_FLOOR: f64 = 6.0;
/// The pavement before a wall needs more room, and so is left out sooner.
const FARTHEST_PAVEMENT: f64 = 4.0;
/// The floor that is shown on each side of the pane, in diagonals.
const APRON: f64 = 0.1;
/// Dice drop onto the sill and bounce further.
const TEMPERED_APRON: f64 = 0.17;
/// Glass that flies further than this many diagonals leaves the picture.
const FARTHEST_THROW: f64 = 0.8;
/// The front of the glass lands this many times as far out as its bulk.
const SPREAD: f64 = 1.35;
/// Most glass lands along this share of the pane's foot.
const LITTERED: f64 = 0.65;

// These are in metres from the glass, on the default pane.
/// This much floor holds the glass that falls out of a window.
const PAVEMENT: f64 = 0.95;
/// This much holds the glass that is blown out.
const BLASTED_PAVEMENT: f64 = 1.35;
/// This much holds the glass that is knocked in.
const ROOM: f64 = 1.9;
/// Where no glass lands in front, this much pavement shows, so that the wall is seen to stand on
/// it.
const KERB: f64 = 0.25;
/// Those lengths suit a pane whose middle is this high.
const USUAL_DROP: f64 = 1.05;
/// The wall hides its far side from a camera that is this cosine or more from edge-on.
const FACING_WALL: f64 = 0.25;

/// The shards' axes stand out past the pane by this share of a segment.
const ROOM_FOR_AXES: f64 = 0.17;

/// In the first moments the games' shards scatter at this many metres a second.
const GRID_SCATTER: f64 = 2.4;

/// How far, and which way, the bulk of the glass travels over the floor.
pub fn throw(scene: &Scene) -> DVec3 {
    let pane = &scene.simulation.pane;
    let pushes = scene.simulation.hits.iter().map(|hit| sim::push(&scene.simulation, hit));
    let push = pushes.max_by_number(|push| push.abs()).unwrap_or(0.0);
    let share = match scene.simulation.variant {
        Variant::Radial(Glass::Annealed) => 0.6,
        Variant::Radial(Glass::Tempered) | Variant::Grid(_) => 0.25,
        Variant::Radial(Glass::Laminated) => 0.0,
    };
    // The games' glass does not heed the scene's gravity.
    let physics =
        if scene.simulation.is_grid() { Physics::default() } else { scene.simulation.physics };
    let fall_time = (2.0 * pane.middle().0.z.max(0.0) / physics.gravity.max(1e-3)).sqrt();
    let thrown = -pane.placement().front().with_z(0.0) * push * share * fall_time;
    thrown.clamp_length_max(FARTHEST_THROW * pane.size().length())
}

/// The floor's grid fades out over this many metres.
pub fn floor_radius(scene: &Scene) -> f64 {
    1.05 * scene.simulation.pane.size().length() + 0.4 * throw(scene).truncate().length()
}

/// Returns the metres of floor on one `side` of a wall that glass or a projectile will land on.
pub fn floor_needed(scene: &Scene, side: Side) -> f64 {
    let settings = &scene.simulation;
    let drops_glass = sim::may_drop_glass(settings);
    let mut needed: f64 = 0.0;
    for hit in &settings.hits {
        let approach = settings.approach(hit);
        let is_thrown = approach.projectile.is_some_and(|kind| kind != ProjectileKind::Bullet);
        let is_blast = hit.strength == Strength::Explosion;
        let reach = match side {
            _ if !drops_glass => {
                if is_thrown && approach.from == side {
                    PAVEMENT
                } else {
                    0.0
                }
            }
            _ if approach.from == side => 0.0,
            Side::Front if is_blast => BLASTED_PAVEMENT,
            Side::Front => PAVEMENT,
            Side::Behind => ROOM,
        };
        needed = needed.max(reach);
    }
    // Glass goes further the longer it falls.
    let scale = settings.pane.scale();
    let drop = settings.pane.middle().0.z / (USUAL_DROP * scale);
    needed * scale * drop.max(1.0).sqrt()
}

/// Returns the sill and the ground that the picture of a window in a wall must hold.
fn setting(scene: &Scene, wall: &Wall, holds_floor: bool) -> Vec<WorldPoint> {
    let pane = &scene.simulation.pane;
    let plane = pane.placement();
    let mut points = Vec::new();
    if scene.shows_wall()
        && let Some(sill) = &wall.sill
    {
        let under = |end: WorldPoint| WorldPoint(end.0.with_z((end.0.z - sill.thickness).max(0.0)));
        points.extend(sill.top_edge(&plane, sill.nose).map(under));
    }
    if !holds_floor {
        return points;
    }
    for side in [Side::Front, Side::Behind] {
        let away = plane.front() * side.sign();
        let is_hidden = scene.shows_wall()
            && scene
                .cell
                .camera_path()
                .all(|camera| away.dot(scene.toward(&camera)) < -FACING_WALL);
        if !is_hidden {
            let reach = floor_needed(scene, side).max(KERB * pane.scale());
            points.extend(
                pane.window
                    .corners()
                    .map(|corner| WorldPoint(corner.on_floor().0 * LITTERED + away * reach)),
            );
        }
    }
    points
}

/// Returns the corners of the floor on which most of the glass comes to rest.
pub fn littered_floor(scene: &Scene) -> Vec<WorldPoint> {
    let pane = &scene.simulation.pane;
    let front = pane.placement().front().with_z(0.0).normalize_or(DVec3::NEG_Y);
    let apron = TEMPERED_APRON * pane.size().length();
    let reach = |side: Side| {
        let landings = match pane.wall {
            Some(_) => floor_needed(scene, side),
            None => SPREAD * throw(scene).dot(front) * side.sign(),
        };
        front * side.sign() * (landings.max(0.0) + apron)
    };
    let feet = pane.window.corners().map(WorldPoint::on_floor);
    feet.into_iter()
        .flat_map(|foot| [foot + reach(Side::Front), foot + reach(Side::Behind)])
        .collect()
}

/// Returns what the layers that explain the two bugs draw outside the pane.
fn explanations(scene: &Scene, rebuilt: &Rebuilt) -> Vec<WorldPoint> {
    let mut points = Vec::new();
    if scene.cell.switch(Layer::Box) == Some(true) || scene.cell.camera.fit == Fit::Plan {
        points.extend(rebuilt.measured_box().into_iter().flatten());
    }
    if scene.cell.switch(Layer::Axes) == Some(true) {
        let steps = DVec2::from(rebuilt.steps_in(&scene.simulation).map(f64::from));
        points.push(rebuilt.pane.point(1.0 + ROOM_FOR_AXES / steps));
    }
    points
}

/// The outside of a diagram's frame.
pub fn band_of(pane: &Pane) -> Vec<DVec2> {
    /// The band is this many metres wide, on the default pane.
    const WIDTH: f64 = 0.022;
    polygon::inflated(&pane.outline, WIDTH * pane.scale())
}

/// The points that the picture must hold.
pub fn subject(scene: &Scene, framing: Framing) -> Vec<WorldPoint> {
    let pane = &scene.simulation.pane;
    let plane = pane.placement();
    if scene.cell.camera.fit == Fit::Floor {
        return littered_floor(scene);
    }
    if framing.is_filled_by_glass(scene) {
        return [DVec2::ZERO, DVec2::ONE].map(|corner| pane.point(corner)).to_vec();
    }
    let proud = plane.front() * pane.moulding.half_depth;
    let outer = pane.moulding.outer.iter().map(|&point| plane.point(point));
    let mut points = match (scene.is_diagram(), scene.simulation.is_grid()) {
        (true, true) => pane.window.corners().to_vec(),
        (true, false) => band_of(pane).into_iter().map(|point| plane.point(point)).collect(),
        (false, _) => outer.flat_map(|point| [point + proud, point + -proud]).collect(),
    };
    if scene.cell.camera.fit == Fit::Pane {
        return points;
    }
    let rebuilt = Rebuilt::of(&scene.simulation);
    let early = framing.early_end();
    if let Some(rebuilt) = rebuilt {
        points.extend(explanations(scene, &rebuilt));
        // Stretched shards stand out above and below the rebuilt pane by up to this share of a
        // segment.
        let has_shards = scene.cell.switch(Layer::Box) != Some(true);
        let stretch =
            rebuilt.errors().stretch.filter(|_| has_shards).unwrap_or(1.0).clamp(1.0, 4.0);
        let overhang = rebuilt.pane.up * (stretch - 1.0) * 0.67 / f64::from(rebuilt.steps(None)[1]);
        let middle = rebuilt.pane.point(DVec2::splat(0.5));
        let is_seen_in_flight = scene.cell.camera.fit == Fit::Scene;
        let scatter =
            GRID_SCATTER * early.filter(|_| is_seen_in_flight).unwrap_or_default().0.max(0.0);
        // With no floor in the picture, the shards still need room to be seen to fall.
        if framing.is_of_games && is_seen_in_flight && early.is_none() {
            points.push(middle + DVec3::NEG_Z * middle.0.z.min(rebuilt.size().length()));
        }
        let corners = rebuilt
            .pane
            .corners()
            .into_iter()
            .map(|corner| {
                corner
                    + (corner - middle).normalize_or_zero() * scatter
                    + DVec3::Z * (corner - middle).z.signum() * scatter / 2.0
            })
            .flat_map(|corner| [corner + overhang, corner + -overhang]);
        points.extend(corners.map(|corner| WorldPoint(corner.0.with_z(corner.0.z.max(0.0)))));
    }
    let corners = pane.window.corners();
    let sill = corners.iter().map(|corner| corner.0.z).fold(f64::INFINITY, f64::min);
    let farthest = if pane.wall.is_some() { FARTHEST_PAVEMENT } else { FARTHEST_FLOOR };
    let holds_floor = framing.holds_floor(scene) && sill < farthest * pane.size().length();
    if let Some(wall) = &pane.wall {
        let is_low = sill < pane.size().y / 2.0;
        let has_landings =
            [Side::Front, Side::Behind].iter().any(|&side| floor_needed(scene, side) > 0.0);
        points.extend(setting(scene, wall, holds_floor && (is_low || has_landings)));
    } else if holds_floor && sim::may_drop_glass(&scene.simulation) {
        let is_tempered = scene.simulation.variant == Variant::Radial(Glass::Tempered);
        let apron = if is_tempered { TEMPERED_APRON } else { APRON };
        let apron = plane.front().with_z(0.0) * apron * pane.size().length();
        let throw = throw(scene);
        points.extend(
            corners
                .into_iter()
                .map(|corner| WorldPoint(corner.on_floor().0 * LITTERED))
                .flat_map(|foot| [foot + apron, foot + -apron]),
        );
        let farthest = throw * SPREAD + throw.normalize_or_zero() * apron.length();
        points.extend(corners.map(|corner| WorldPoint(corner.on_floor().0 * LITTERED + farthest)));
        points.extend(
            rebuilt.iter().flat_map(|rebuilt| rebuilt.pane.corners()).map(WorldPoint::on_floor),
        );
    }
    points
}
