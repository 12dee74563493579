//! The front that spreads through tempered glass, opening its cracks and then letting it go.

use std::ops::Range;

use crate::engine::geometry::{Noise, PanePoint, mix, polygon, smoothstep};
use crate::engine::scene::{Aim, SimulationSettings};
use crate::engine::sim::face::Face;
use crate::engine::sim::radial::blow::{Blow, falloff};
use crate::engine::sim::random::Random;
use crate::engine::sim::stagger::Stagger;
use crate::engine::units::Seconds;

// These are in metres and seconds, on the default pane. A real front crosses it in a millisecond,
// which no frame would show.
const START_RADIUS: f64 = 0.45;
const CRACK_SPEED: f64 = 9.0;
/// Cracks start to show this far ahead of the front, and are fully open this far behind it.
const OPENS_AHEAD: f64 = 0.5;
const OPEN_BEHIND: f64 = 0.3;
/// The diced pane stands for this long, and then lets go outward from the hole at this speed.
const PAUSE: f64 = 0.1;
const SLUMP_SPEED: f64 = 2.0;
/// It goes in rafts about this wide, each early or late by up to this share of its delay.
const RAFT: f64 = 0.2;
const STRAGGLE: f64 = 0.2;
/// A raft's middle is up to this share of its width from its place on a square grid.
const RAFT_JITTER: f64 = 0.4;
/// A ball knocks out a hole of this radius when it breaks bonds within `HOLE_DAMAGE`.
const THROWN_HOLE: f64 = 0.15;
const HOLE_DAMAGE: f64 = 0.5;
/// The frame grips the dice within such a distance of a corner.
const CORNER_GRIP: Range<f64> = 0.07..0.2;
/// Any other blow's hole has this share of the radius within which it breaks bonds.
const HOLE: f64 = 0.45;
/// The share of the push that reaches the farthest glass.
const FAR_PUSH: f64 = 0.05;

#[derive(Debug, Clone, Copy)]
pub struct Slump {
    centre: PanePoint,
    since: Seconds,
    blow: Blow,
    noise: Noise,
}

impl Slump {
    pub fn new(centre: PanePoint, since: Seconds, blow: &Blow, random: &mut Random) -> Self {
        Self { centre, since, blow: *blow, noise: random.noise() }
    }

    /// Returns the middle of the raft that `point` is in, and that raft's own noise. Rafts are the
    /// Voronoi cells of a jittered grid.
    fn raft(&self, point: PanePoint) -> (PanePoint, Noise) {
        let width = RAFT * self.blow.scale;
        let mut nearest = (PanePoint::INFINITY, self.noise);
        for across in -1..=1 {
            for up in -1..=1 {
                let node = (point / width).round() + PanePoint::new(across.into(), up.into());
                let noise = self.noise.keyed(node.x as i64 as u64).keyed(node.y as i64 as u64);
                let jitter = PanePoint::new(noise.keyed(0).value(), noise.keyed(1).value());
                let middle = (node + jitter * RAFT_JITTER) * width;
                if middle.distance(point) < nearest.0.distance(point) {
                    nearest = (middle, noise);
                }
            }
        }
        nearest
    }

    fn distance(&self, point: PanePoint) -> f64 {
        point.distance(self.centre) / self.blow.scale
    }

    /// Returns the seconds on the default pane's clock for each real one.
    fn pace(&self) -> f64 {
        1.0 / self.blow.scale.sqrt()
    }

    /// The radius within which the blow itself knocks tiles out.
    fn hole_radius(&self) -> f64 {
        let Blow { effect, scale, .. } = self.blow;
        let radius = if self.blow.is_thrown() {
            THROWN_HOLE * (scale * effect.damage / HOLE_DAMAGE).sqrt()
        } else {
            HOLE * effect.damage
        };
        radius.max(effect.collar)
    }

    /// A long sliver goes too if it reaches well into the hole.
    pub fn is_in_hole(&self, die: &Face) -> bool {
        die.centroid.distance(self.centre) < self.hole_radius()
            || polygon::distance_to_edge(&die.outline, self.centre) < self.hole_radius() / 2.0
    }

    /// Whether the die at `point` is wedged in a corner of the frame, and stays there.
    pub fn is_in_corner(&self, point: PanePoint, corners: &[PanePoint]) -> bool {
        let roughness = 0.5 + 0.5 * self.noise.across(2.0 * point / (RAFT * self.blow.scale));
        let grip = mix(CORNER_GRIP.start, CORNER_GRIP.end, roughness) * self.blow.scale;
        corners.iter().any(|corner| corner.distance(point) < grip)
    }

    pub fn openness(&self, point: PanePoint, time: Seconds) -> f64 {
        let radius = START_RADIUS + CRACK_SPEED * (time - self.since).0.max(0.0) * self.pace();
        smoothstep(radius + OPENS_AHEAD, radius - OPEN_BEHIND, self.distance(point))
    }

    /// When the die at `point` lets go, with the rest of its raft.
    pub fn release(&self, point: PanePoint) -> Seconds {
        let (middle, noise) = self.raft(point);
        let beyond_hole = (self.distance(middle) - self.hole_radius() / self.blow.scale).max(0.0);
        let delay = (PAUSE + beyond_hole / SLUMP_SPEED) * (1.0 + STRAGGLE * noise.value());
        self.since + Seconds(delay / self.pace())
    }

    /// The speed that the blow still gives a raft that lets go.
    pub fn speed_at(&self, point: PanePoint) -> f64 {
        self.blow.push.abs()
            * (FAR_PUSH
                + (1.0 - FAR_PUSH) * falloff(point.distance(self.centre), self.hole_radius()))
    }
}

/// The front of the scene's first hit, without its rafts.
pub fn slump(settings: &SimulationSettings) -> Option<Stagger> {
    let pane = &settings.pane;
    let place = |aim| match aim {
        Aim::At(fractions) => PanePoint::from(fractions) * pane.size(),
        Aim::Shard(_) => polygon::centroid(&pane.outline),
    };
    let lands =
        |aim: Aim| aim.finds_whole_pane() && polygon::depth(&pane.outline, place(aim)) >= 0.0;
    let hit = settings.hits.iter().find(|hit| lands(hit.aim))?;
    let front = Slump {
        centre: place(hit.aim),
        since: hit.time,
        blow: Blow::new(settings, hit),
        noise: Noise::default(),
    };

    Some(Stagger {
        plane: pane.window.plane().placement(),
        outline: pane.outline.clone(),
        centre: front.centre,
        offset: 0.0,
        start: (front.hole_radius(), Seconds(PAUSE / front.pace())),
        speed: SLUMP_SPEED * front.blow.scale * front.pace(),
    })
}
