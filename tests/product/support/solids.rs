//! Shards as solid things: which of them move as one, and what holds each one up.

use glam::{DVec2, DVec3};

use super::geometry::{distance_from, sides};
use super::state::{Projectile, Shard, State};

/// The frame's width, the wall's two faces and the sill's nose, in metres on the default pane.
pub const FRAME_WIDTH: f64 = 0.048;
pub const WALL_BACK: f64 = -0.036;
pub const WALL_FRONT: f64 = 0.1;
pub const SILL_NOSE: f64 = 0.155;

/// Where `shard`'s motion would take a point of the pane.
fn carried(shard: &Shard, point: DVec2) -> DVec3 {
    let points = shard.points();
    let corners = shard.corners();
    let far = (1..points.len())
        .max_by(|&a, &b| points[0].distance(points[a]).total_cmp(&points[0].distance(points[b])))
        .unwrap();
    let flat = (points[far] - points[0]).normalize();
    let along = (corners[far] - corners[0]).normalize();
    let offset = point - points[0];
    corners[0] + along * flat.dot(offset) + shard.normal().cross(along) * flat.perp_dot(offset)
}

/// Groups the shards that are `doing` something by their pose, which those of one plate share.
pub fn plates<'a>(state: &'a State, doing: &str) -> Vec<Vec<&'a Shard>> {
    let mut plates: Vec<([DVec3; 2], Vec<&Shard>)> = Vec::new();
    for shard in state.shards.iter().filter(|shard| shard.state == doing) {
        let pose = [DVec2::ZERO, DVec2::X * state.pane.width].map(|point| carried(shard, point));
        let is_same = |other: &[DVec3; 2]| {
            (0..2).all(|end| pose[end].distance(other[end]) < 1e-6 * state.pane.width)
        };
        match plates.iter_mut().find(|(other, _)| is_same(other)) {
            Some((_, plate)) => plate.push(shard),
            None => plates.push((pose, vec![shard])),
        }
    }
    plates.into_iter().map(|(_, plate)| plate).collect()
}

/// Points round its edge, no more than `step` apart.
pub fn edge_points(shard: &Shard, step: f64) -> Vec<DVec3> {
    let corners = shard.corners();
    let mut points = Vec::new();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let count = (from.distance(to) / step).ceil().max(1.0);
        points.extend((0..count as u32).map(|part| from.lerp(to, f64::from(part) / count)));
    }
    points
}

/// A resting shard, ready to be held against others.
struct Solid {
    plate: usize,
    corners: Vec<DVec3>,
    normal: DVec3,
    edge: Vec<DVec3>,
    lo: DVec3,
    hi: DVec3,
}

impl Solid {
    fn new(plate: usize, shard: &Shard, gap: f64) -> Self {
        let corners = shard.corners();
        let lo = corners.iter().copied().reduce(DVec3::min).unwrap();
        let hi = corners.iter().copied().reduce(DVec3::max).unwrap();
        Self { plate, corners, normal: shard.normal(), edge: edge_points(shard, gap / 2.0), lo, hi }
    }

    fn reaches(&self, point: DVec3, gap: f64) -> bool {
        let next = self.corners.iter().cycle().skip(1);
        let is_inside = |(&a, &b): (&DVec3, &DVec3)| {
            self.normal.cross(b - a).normalize_or_zero().dot(point - a) > -gap
        };
        self.normal.dot(point - self.corners[0]).abs() < gap
            && self.corners.iter().zip(next).all(is_inside)
    }

    fn touches(&self, other: &Self, gap: f64) -> bool {
        (self.lo - gap).cmplt(other.hi).all()
            && (other.lo - gap).cmplt(self.hi).all()
            && (self.edge.iter().any(|&point| other.reaches(point, gap))
                || other.edge.iter().any(|&point| self.reaches(point, gap)))
    }
}

/// Every resting plate must lie on the floor, on the sill, or on glass that does. `scale` is the
/// pane's size over the default one's.
#[track_caller]
pub fn check_nothing_rests_on_air(state: &State, scale: f64) {
    // Outlines run through the middle of glass that is 8 mm thick, and the pile's cells are 15 mm
    // wide.
    let gap = 0.02 * scale;
    let plates = plates(state, "resting");
    let mut solids = Vec::new();
    for (plate, shards) in plates.iter().enumerate() {
        solids.extend(shards.iter().map(|shard| Solid::new(plate, shard, gap)));
    }
    let is_on_sill = |solid: &Solid| {
        let depth = state.in_pane(solid.lo.midpoint(solid.hi)).z / scale;
        solid.hi.z - solid.lo.z < 1e-6 * scale && (0.0..SILL_NOSE + 0.03).contains(&depth)
    };
    let mut is_held = vec![false; plates.len()];
    for solid in solids.iter().filter(|solid| solid.lo.z < 1e-6 * scale || is_on_sill(solid)) {
        is_held[solid.plate] = true;
    }
    let mut bearers = Vec::from_iter(solids.iter().filter(|solid| is_held[solid.plate]));
    while let Some(bearer) = bearers.pop() {
        for solid in &solids {
            if !is_held[solid.plate] && solid.touches(bearer, gap) {
                is_held[solid.plate] = true;
                bearers.extend(solids.iter().filter(|other| other.plate == solid.plate));
            }
        }
    }
    for (plate, is_held) in plates.iter().zip(is_held) {
        assert!(is_held, "it rests on air: {:?}", plate[0]);
    }
}

/// Each projectile must be above the floor. One that has come to rest must touch that, some glass,
/// or the frame or sill round `outline`, which is the unbroken pane's.
#[track_caller]
pub fn check_projectiles_are_held_up(
    state: &State,
    projectiles: &[Projectile],
    outline: &[DVec2],
    scale: f64,
) {
    for projectile in projectiles {
        let centre = DVec3::from(projectile.position);
        let (least, greatest) = projectile.radii();
        assert!(centre.z > 0.99 * least * scale, "under the floor: {projectile:?}");
        if projectile.velocity != [0.0; 3] {
            continue;
        }
        // Outlines run through the middle of the glass, and the pile is kept in cells.
        let reach = (greatest + 0.02) * scale;
        let place = state.in_pane(centre);
        let is_by_frame = place.z.abs() < reach + SILL_NOSE * scale
            && sides(outline)
                .any(|side| distance_from(side, place.truncate()) < reach + FRAME_WIDTH * scale);
        let is_on = |shard: &Shard| Solid::new(0, shard, reach).reaches(centre, reach);
        assert!(
            centre.z < reach || is_by_frame || state.shards.iter().any(is_on),
            "it rests on air at {} s: {projectile:?}",
            state.time
        );
    }
}
