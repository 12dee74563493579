//! The shatter code of GTA III and its successors: rebuild the pane, cut it, let it fall.

mod cut;
mod fall;
mod rebuild;

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use fall::{Clock, Flight, GAME_UNITS_PER_SECOND, TickState};
pub use rebuild::{RebuildErrors, Rebuilt};

use super::face::Face;
use super::grain::Grain;
use super::model::{Dents, Model};
use super::random::{Purpose, Random};
use super::snapshot::{Event, EventKind, Impact, Shard, ShardState, Snapshot};
use super::stagger::Stagger;
use crate::engine::geometry::{Placement, WorldPoint};
use crate::engine::scene::{Aim, GridVariant, Hit, SimulationSettings, Strength};
use crate::engine::sim::turn::Turn;
use crate::engine::units::{Seconds, ShardId, rounded, sort_by_number};

/// Up to this strength shards leave later the further they are from the impact. Above it all leave
/// at once.
const STAGGER_STRENGTH: f64 = 300.0;
const STAGGER_MS_PER_METRE: f64 = 100.0;
/// With no floor, a shard is gone this many metres down.
const ABYSS: f64 = 1000.0;
const SPECKS_PER_SHARD: usize = 4;
const SPECK_LIFE: Seconds = Seconds(0.5);
/// A speck comes into sight over this share of its life.
const SPECK_FADE_IN: f64 = 0.02;
/// These are in metres a second: a speck hops about as high as a shard is long.
const SPECK_SIDEWAYS: Range<f64> = 0.3..1.2;
const SPECK_UPWARD: Range<f64> = 1.2..2.4;
/// This is in metres, on the default pane.
const SPECK_SIZE: f64 = 0.007;
/// A speck has next to no drag: see [`Grain::drag`].
const SPECK_DRAG: f64 = 1e-3;
/// The push where a hit gives none, in m/s.
const EXPLOSION_PUSH: f64 = 15.0;
/// The strength that pushes at 1 m/s.
const UNIT_PUSH_STRENGTH: f64 = 100.0;

pub struct Grid {
    whole: Shard,
    /// The hit that breaks the pane.
    impact: Option<Impact>,
    shards: Vec<GridShard>,
    /// What the shards throw up as they vanish into the floor.
    grit: Arc<Vec<Grain>>,
    /// These are all the events, since the whole break is known from the start.
    events: Vec<Event>,
    end: Seconds,
    time: Seconds,
}

struct GridShard {
    id: ShardId,
    face: Arc<Face>,
    release: Seconds,
    flight: Flight,
    landing: TickState,
}

impl Grid {
    pub fn new(settings: &SimulationSettings, variant: GridVariant) -> Self {
        let placement = settings.pane.placement();
        let whole = Shard {
            id: ShardId::WHOLE_PANE,
            state: ShardState::Held,
            release: None,
            face: Face::plain(settings.pane.outline.clone()),
            placement,
            drawn: placement,
            spin_axis: None,
            openness: 1.0,
            velocity: DVec3::ZERO,
            plate: None,
            landing: None,
        };
        let mut impact = None;
        let mut shards = Vec::new();
        let mut events = Vec::new();
        for (place, hit) in settings.hits.iter().enumerate() {
            let at = if impact.is_none() { impact_point(settings, hit) } else { None };
            let kind = if at.is_some() { EventKind::Hit } else { EventKind::Miss };
            events.push(Event { time: hit.time, kind, shard: at.map(|_| whole.id) });
            if let Some(at) = at {
                impact = Some(Impact { hit: place, time: hit.time, at });
                shards = shatter(settings, variant, hit, at);
            }
        }
        let landing = if settings.physics.floor { &shards[..] } else { &[] };
        for shard in &shards {
            let event = |time, kind| Event { time, kind, shard: Some(shard.id) };
            events.push(event(shard.release, EventKind::Release));
            events
                .extend(settings.physics.floor.then(|| event(shard.landing.time, EventKind::Land)));
        }
        sort_by_number(&mut events, |event| event.time.0);
        let over = |event: &Event| {
            event.time + if event.kind == EventKind::Land { SPECK_LIFE } else { Seconds(0.0) }
        };
        let end = events
            .iter()
            .map(over)
            .chain(shards.iter().map(|shard| shard.landing.time))
            .fold(Seconds(0.0), Seconds::max);
        let grit = Arc::new(landing.iter().flat_map(|shard| shard.grit(settings)).collect());
        Self { whole, impact, shards, grit, events, end, time: Seconds(0.0) }
    }
}

impl Model for Grid {
    fn advance(&mut self, time: Seconds) {
        self.time = time;
    }

    fn snapshot(&mut self, time: Seconds, _: Dents) -> Snapshot {
        let impact = self.impact.filter(|impact| time.has_reached(impact.time));
        let shards = match impact {
            Some(_) => self.shards.iter_mut().filter_map(|shard| shard.shard_at(time)).collect(),
            None => vec![self.whole.clone()],
        };
        Snapshot {
            time,
            shards,
            bonds: Arc::default(),
            fracture: Arc::default(),
            swings: Vec::new(),
            sag: None,
            impacts: impact.into_iter().collect(),
            grit: Arc::clone(&self.grit),
            grit_turn: Turn::default(),
            projectiles: Vec::new(),
        }
    }

    fn events(&self) -> &[Event] {
        &self.events[..self.events.partition_point(|event| self.time.has_reached(event.time))]
    }

    fn is_moving(&self) -> bool {
        self.impact.is_some_and(|impact| self.time.has_reached(impact.time))
            && self.shards.iter().any(|shard| !self.time.has_reached(shard.landing.time))
    }

    fn has_let_go(&self) -> bool {
        self.events[self.events().len()..].iter().all(|event| event.kind == EventKind::Land)
    }

    fn still_since(&self) -> Option<Seconds> {
        self.time.has_reached(self.end).then_some(self.end)
    }
}

impl GridShard {
    fn shard_at(&mut self, time: Seconds) -> Option<Shard> {
        if time.has_reached(self.landing.time) {
            return None;
        }
        let TickState { position, axes: [right, up], .. } = self.flight.state_at(time);
        let centroid = self.face.centroid;
        let origin = position + -(right * centroid.x + up * centroid.y);
        let placement = Placement { origin, right, up };
        Some(Shard {
            id: self.id,
            state: if time.has_reached(self.release) {
                ShardState::Falling
            } else {
                ShardState::Waiting
            },
            release: Some(self.release),
            face: Arc::clone(&self.face),
            placement,
            drawn: placement,
            spin_axis: Some(self.flight.spin_axis()),
            openness: 1.0,
            velocity: DVec3::ZERO,
            plate: None,
            landing: None,
        })
    }

    fn grit(&self, settings: &SimulationSettings) -> [Grain; SPECKS_PER_SHARD] {
        let mut random = Random::new(settings.seed, 0, self.id, Purpose::Debris);
        std::array::from_fn(|_| {
            let velocity = (random.heading() * random.within(SPECK_SIDEWAYS))
                .extend(random.within(SPECK_UPWARD));
            Grain {
                since: self.landing.time,
                start: self.landing.position.on_floor(),
                velocity,
                drag: SPECK_DRAG,
                // It comes down again just as it fades.
                gravity: 2.0 * velocity.z / SPECK_LIFE.0,
                flight: SPECK_LIFE.0,
                fade_in: SPECK_FADE_IN,
                stays: false,
                size: SPECK_SIZE * settings.pane.scale(),
                source: self.face.centroid,
            }
        })
    }
}

/// Returns where a hit lands on the true glass. Before the break the only shard to aim at is the
/// whole pane.
fn impact_point(settings: &SimulationSettings, hit: &Hit) -> Option<WorldPoint> {
    let fractions = match hit.aim {
        aim if !aim.finds_whole_pane() => return None,
        Aim::At(fractions) if hit.strength != Strength::Explosion => fractions.into(),
        _ => DVec2::splat(0.5),
    };
    Some(settings.pane.point(fractions))
}

/// Returns the speed that a hit gives the glass, in metres a second.
pub fn push(hit: &Hit) -> f64 {
    hit.push.unwrap_or(match hit.strength {
        Strength::Bullet => 0.0,
        Strength::Impact(strength) => strength / UNIT_PUSH_STRENGTH,
        Strength::Explosion => EXPLOSION_PUSH,
    })
}

fn is_staggered(hit: &Hit) -> bool {
    match hit.strength {
        Strength::Bullet => true,
        Strength::Impact(strength) => strength <= STAGGER_STRENGTH,
        Strength::Explosion => false,
    }
}

pub fn stagger(settings: &SimulationSettings, variant: GridVariant) -> Option<Stagger> {
    let rebuilt = Some(Rebuilt::new(variant, &settings.pane.window))
        .filter(|rebuilt| !rebuilt.has_collapsed())?;
    let (hit, impact) =
        settings.hits.iter().find_map(|hit| Some((hit, impact_point(settings, hit)?)))?;
    let size = rebuilt.size();
    let Placement { origin, right, up } = rebuilt.pane;
    let plane = Placement { origin, right: right / size.x, up: up / size.y };
    let away = impact - origin;
    let centre = DVec2::new(away.dot(plane.right), away.dot(plane.up));
    let offset = away.dot(plane.front());
    let delay_at = move |point: DVec2| {
        Seconds((point - centre).extend(offset).length() * STAGGER_MS_PER_METRE / 1000.0)
    };
    is_staggered(hit).then(|| Stagger {
        plane,
        outline: vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        centre,
        least: delay_at(centre),
        delay_at: Box::new(delay_at),
    })
}

fn shatter(
    settings: &SimulationSettings,
    variant: GridVariant,
    hit: &Hit,
    impact: WorldPoint,
) -> Vec<GridShard> {
    let rebuilt = Rebuilt::new(variant, &settings.pane.window);
    if rebuilt.has_collapsed() {
        return Vec::new();
    }
    let push = -settings.pane.placement().front() * (push(hit) / GAME_UNITS_PER_SECOND);
    let clock = Clock { hit: hit.time, frame_rate: settings.grid.frame_rate };
    // Faces are in the true pane's metres, so that each shard carries its part of a picture.
    let size = settings.pane.size();
    let [right, up] = rebuilt.shard_axes();
    let axes = [right / size.x, up / size.y];

    let shard = |(id, triangle): (u32, [DVec2; 3])| {
        let id = ShardId(id);
        let position = rebuilt.pane.point(triangle.iter().sum::<DVec2>() / 3.0);
        let delay = (position - impact).length() * STAGGER_MS_PER_METRE;
        let delay_ms = if is_staggered(hit) { (delay + 1e-9) as u32 } else { 0 };
        let release = Seconds(rounded(hit.time.0 + f64::from(delay_ms) / 1000.0, 12));
        let mut random = Random::new(settings.seed, 0, id, Purpose::Launch);
        let flight = Flight::new(
            TickState { time: release, position, axes },
            delay_ms,
            clock,
            impact,
            push,
            &mut random,
        );
        let face = Face::plain(triangle.map(|corner| corner * size).to_vec());
        GridShard {
            id,
            face,
            release,
            flight,
            landing: flight.landing(if settings.physics.floor { 0.0 } else { -ABYSS }),
        }
    };
    (0..).zip(cut::triangles(rebuilt.steps(Some(hit.strength)))).map(shard).collect()
}
