//! The state of a break as JSON, for `inspect` and `.jsonl`. Its fields are a promise.

use glam::DVec3;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::engine::geometry::{PanePoint, WorldPoint};
use crate::engine::picture::Camera;
use crate::engine::scene::{ProjectileKind, Scene, Variant};
use crate::engine::sim::{
    Bond, Event, Projectile, RebuildErrors, Rebuilt, Shard, ShardState, Snapshot, VisibleCrack,
    visible_cracks,
};
use crate::engine::units::{Metres, Seconds, ShardId, rounded};

#[derive(Serialize)]
pub struct StateJson<'a> {
    /// The values that lists have given, where there are several states.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub values: Map<String, Json>,
    variant: Variant,
    time: Seconds,
    pane: PaneJson,
    rebuilt: Option<RebuiltJson>,
    fallen: Option<f64>,
    shards: Vec<ShardJson>,
    bonds: Vec<BondJson>,
    cracks: Vec<VisibleCrack>,
    projectiles: Vec<ProjectileJson>,
    events: &'a [Event],
}

#[derive(Serialize)]
struct PaneJson {
    width: Metres,
    height: Metres,
    corners: [WorldPoint; 4],
}

#[derive(Serialize)]
struct RebuiltJson {
    pos: WorldPoint,
    right: [f64; 3],
    up: [f64; 3],
    steps: [u32; 2],
    #[serde(flatten)]
    errors: RebuildErrors,
}

#[derive(Serialize)]
struct ShardJson {
    id: ShardId,
    parent: Option<ShardId>,
    state: ShardState,
    release: Option<Seconds>,
    vertices: Vec<WorldPoint>,
    outline: Option<Vec<[f64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    screen: Option<Vec<[f64; 2]>>,
}

#[derive(Serialize)]
struct ProjectileJson {
    hit: usize,
    kind: ProjectileKind,
    position: WorldPoint,
    velocity: [f64; 3],
}

#[derive(Serialize)]
struct BondJson {
    a: ShardId,
    b: Option<ShardId>,
    length: Metres,
}

impl BondJson {
    fn new(bond: &Bond) -> Self {
        let Bond { shard, other, edge, .. } = bond.seen_from_lower_id();
        Self { a: shard, b: other, length: Metres(edge.length()) }
    }
}

impl<'a> StateJson<'a> {
    /// With a camera, each shard also gets its place on the screen.
    pub fn new(
        scene: &Scene,
        snapshot: &Snapshot,
        events: &'a [Event],
        camera: Option<&Camera>,
    ) -> Self {
        let pane = &scene.simulation.pane;
        let variant = scene.simulation.variant.grid();
        let vector = |vector: DVec3| (vector + 0.0).to_array();
        let rebuilt = Rebuilt::of(&scene.simulation).map(|rebuilt| RebuiltJson {
            pos: rebuilt.pane.origin,
            right: vector(rebuilt.pane.right),
            up: vector(rebuilt.pane.up),
            steps: rebuilt.steps_in(&scene.simulation),
            errors: rebuilt.errors(),
        });
        let shard = |shard: &Shard| ShardJson {
            id: shard.id,
            parent: shard.face.parent,
            state: shard.state,
            release: shard.release,
            vertices: shard.corners().collect(),
            outline: variant
                .is_none()
                .then(|| shard.face.outline.iter().map(PanePoint::to_array).collect()),
            screen: camera.map(|camera| {
                shard
                    .corners()
                    .map(|corner| camera.pixel(corner).to_array().map(|px| rounded(px, 3)))
                    .collect()
            }),
        };
        let projectile = |&Projectile { hit, kind, position, velocity, .. }: &Projectile| {
            ProjectileJson { hit, kind, position, velocity: vector(velocity) }
        };
        Self {
            values: Map::new(),
            variant: scene.simulation.variant,
            time: snapshot.time,
            pane: PaneJson {
                width: Metres(pane.size().x),
                height: Metres(pane.size().y),
                corners: pane.window.corners(),
            },
            rebuilt,
            fallen: variant.is_none().then(|| snapshot.fallen_share()),
            shards: snapshot.shards.iter().map(shard).collect(),
            bonds: snapshot.bonds.iter().map(BondJson::new).collect(),
            cracks: visible_cracks(snapshot),
            projectiles: snapshot.projectiles.iter().map(projectile).collect(),
            events,
        }
    }

    pub fn to_line(&self) -> String {
        // Only a map with keys that are not strings can fail to serialise, and there is none.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
