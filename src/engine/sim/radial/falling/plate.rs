//! A plate: one or more shards that have left the frame and move as one rigid body.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::body::Body;
use super::contact::Motion;
use super::course::{Course, Phase, Rest, StepOutcome, Support};
use super::flat::Flat;
use super::world::World;
use crate::engine::geometry::{Pose, polygon};
use crate::engine::sim::connected::Connected;
use crate::engine::sim::face::Face;
use crate::engine::sim::scale::{Length, Scale};
use crate::engine::units::{Seconds, ShardId};

/// This is added to a shard's size, so that a crumb does not whirl.
const SPIN_PADDING: Length = Length(0.08);

#[derive(Debug, Clone)]
pub struct Plate {
    /// The shards are in order of id, and there is at least one.
    pub shards: Vec<ShardId>,
    pub joints: Vec<Joint>,
    pub body: Body<Flat>,
    pub course: Course,
    pub has_landed: bool,
    /// Whether it has come down hard on a tooth, the frame or the sill.
    pub has_struck: bool,
    /// This many strikes and landings have split it and its forebears.
    pub splits: u8,
    /// A raft of tempered glass starts to crumble at this time.
    pub crumbles_from: Option<Seconds>,
}

/// Where two shards of a plate are still joined.
#[derive(Debug, Clone, Copy)]
pub struct Joint {
    pub shards: [ShardId; 2],
    /// It holds as well as a crack of this many metres.
    pub strength: f64,
}

/// Some shards, and the joints among them.
#[derive(Debug, Clone, Default)]
pub struct Cluster {
    pub shards: Vec<ShardId>,
    pub joints: Vec<Joint>,
}

/// A plate that has been given its resting place, whether or not it has got there.
pub struct LaidPlate {
    pub cluster: Cluster,
    pub pose: Pose,
    pub support: Support,
    /// It is there from this time on.
    pub ready: Seconds,
}

/// Returns the metres from a shard's axis to its rim, for turning the rim's speed into a spin.
pub fn spin_radius(face: &Face, scale: Scale) -> f64 {
    face.area.sqrt() + scale.of(SPIN_PADDING)
}

impl Plate {
    /// Makes a plate that is still, at `pose`. Its `shape` comes from [`Cluster::shape`].
    pub fn new(
        Cluster { shards, joints }: Cluster,
        shape: Arc<Face>,
        pose: &Pose,
        world: &World,
    ) -> Self {
        Self {
            shards,
            joints,
            body: Body::new(Flat(shape), pose, world),
            course: Course::default(),
            has_landed: false,
            has_struck: false,
            splits: 0,
            crumbles_from: None,
        }
    }

    /// Its first shard stands for it, as when a random stream is picked.
    pub fn id(&self) -> ShardId {
        self.shards[0]
    }

    pub fn shape(&self) -> &Face {
        &self.body.form.0
    }

    /// Adds `motion`, and ends whatever swing it was in.
    pub fn knock(&mut self, motion: Motion) {
        self.body.add_motion(motion);
        self.course.enter(Phase::Flying);
    }

    /// Has it turn about `pivot` for some `seconds`, and then let go with `parting` added.
    pub fn swing(&mut self, pivot: DVec3, spin: DVec3, seconds: f64, parting: Motion) {
        self.course.enter(Phase::Swinging { pivot, spin, seconds, parting });
    }

    pub fn ease_into(&mut self, rest: Rest, world: &World) {
        self.course.enter(Phase::Easing(Box::new((self.body.place, rest))));
        self.plan_step(world);
    }

    /// Sets its motion for the coming step.
    pub fn plan_step(&mut self, world: &World) -> StepOutcome {
        self.course.plan_step(&mut self.body, world)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.body.advance(seconds);
        self.course.advance(seconds);
    }
}

impl Cluster {
    pub fn single(id: ShardId) -> Self {
        Self { shards: vec![id], joints: Vec::new() }
    }

    /// Returns the outline that it meets things with, which is the convex hull of its shards.
    pub fn shape<'a>(&self, face_of: impl Fn(ShardId) -> &'a Arc<Face>) -> Arc<Face> {
        if let [only] = self.shards[..] {
            return Arc::clone(face_of(only));
        }
        let corners =
            Vec::from_iter(self.shards.iter().flat_map(|&id| &face_of(id).outline).copied());
        let mut shape = Face::plain(polygon::hull(&corners));
        // The hull takes in some air, which must not count toward its weight.
        let faces = || self.shards.iter().map(|&id| face_of(id));
        let area: f64 = faces().map(|face| face.area).sum();
        let moment: DVec2 = faces().map(|face| face.centroid * face.area).sum();
        if area > 0.0 {
            let hull = Arc::make_mut(&mut shape);
            hull.area = area;
            hull.centroid = moment / area;
        }
        shape
    }
}

/// Gathers `shards`, which are in order of id, into the clusters that `joints` make of them. The
/// joints are tried in turn, and one gives way if it would join more than `most_area`.
pub fn clusters(
    shards: &[ShardId],
    joints: &[Joint],
    area_of: impl Fn(ShardId) -> f64,
    most_area: f64,
) -> Vec<Cluster> {
    let index_of = |id: ShardId| shards.binary_search(&id).ok();
    let mut connected = Connected::new(shards.len());
    // Each cluster's area is kept under its root.
    let mut areas = Vec::from_iter(shards.iter().map(|&id| area_of(id)));
    let mut kept = Vec::new();
    for joint in joints {
        let [Some(a), Some(b)] = joint.shards.map(index_of) else { continue };
        let [a, b] = [a, b].map(|index| connected.root(index));
        if a != b {
            if areas[a] + areas[b] > most_area {
                continue;
            }
            connected.join(a, b);
            areas[a.min(b)] = areas[a] + areas[b];
        }
        kept.push((a, *joint));
    }
    let roots = connected.into_roots();
    let mut clusters = vec![Cluster::default(); shards.len()];
    for (&id, &root) in shards.iter().zip(&roots) {
        clusters[root as usize].shards.push(id);
    }
    for (index, joint) in kept {
        clusters[roots[index] as usize].joints.push(joint);
    }
    clusters.retain(|cluster| !cluster.shards.is_empty());
    clusters
}

#[cfg(test)]
mod tests {
    use glam::DQuat;

    use super::*;
    use crate::engine::sim::radial::falling::world::tests::world;
    use crate::engine::sim::radial::step::STEP;

    #[test]
    fn a_joint_gives_way_where_it_would_make_too_large_a_cluster() {
        let shards = [2, 3, 5, 8].map(ShardId);
        let joints = [[3, 5], [2, 3], [5, 8], [8, 9]]
            .map(|ids| Joint { shards: ids.map(ShardId), strength: 1.0 });
        let sizes = |most_area| {
            let clusters = clusters(&shards, &joints, |_| 1.0, most_area);
            Vec::from_iter(clusters.iter().map(|each| (each.shards.len(), each.joints.len())))
        };
        assert_eq!(sizes(4.0), [(4, 3)]);
        assert_eq!(sizes(2.0), [(1, 0), (2, 1), (1, 0)]);
    }

    /// Throws a triangle, and returns its corners at each step until its bounces are spent.
    fn path(world: &World, start: [f64; 3], velocity: [f64; 3]) -> Vec<Vec<DVec3>> {
        let shape = Face::plain(vec![DVec2::ZERO, DVec2::new(0.2, 0.0), DVec2::new(0.05, 0.1)]);
        let pose = Pose { rotation: DQuat::from_rotation_x(1.0), shift: start.into() };
        let mut plate = Plate::new(Cluster::single(ShardId(1)), shape, &pose, world);
        plate.knock(Motion { velocity: velocity.into(), spin: DVec3::new(3.0, 1.0, 2.0) });
        let mut path = Vec::new();
        while !matches!(plate.plan_step(world), StepOutcome::MeetsGround { is_spent: true, .. }) {
            plate.advance(STEP);
            path.push(plate.body.form.corners(plate.body.place));
            assert!(path.len() < 1000, "it never comes down");
        }
        path
    }

    #[test]
    fn a_plate_bounces_and_never_goes_under_the_floor() {
        let path = path(&world("physics.bounce = 0.6"), [0.0, -1.0, 2.0], [0.0; 3]);
        assert!(path.iter().flatten().all(|corner| corner.z > -1e-12));
        let heights = Vec::from_iter(path.iter().map(|corners| corners.iter().sum::<DVec3>().z));
        assert!(heights.windows(2).any(|pair| pair[1] > pair[0] + 1e-3));
    }

    #[test]
    fn the_wall_stops_a_plate_however_fast_it_is() {
        for speed in [2.0, 10.0, 60.0] {
            let path = path(&world(""), [2.0, -0.5, 1.0], [0.0, speed, 0.0]);
            let deepest = path.iter().flatten().map(|corner| corner.y).fold(f64::MIN, f64::max);
            assert!((-0.15..-0.09).contains(&deepest), "{deepest} at {speed} m/s");
        }
    }

    #[test]
    fn a_plate_that_drops_on_the_frame_is_shed_to_the_floor() {
        let path = path(&world("pane.wall = false"), [0.0, -0.02, 0.6], [0.0; 3]);
        assert!(path.last().unwrap().iter().all(|corner| corner.z < 0.2));
    }
}
