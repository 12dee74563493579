//! The front that spreads through tempered glass, opening its cracks and then letting it go.

use std::ops::Range;

use crate::engine::geometry::{PanePoint, polygon, smoothstep};
use crate::engine::scene::{Aim, SimulationSettings};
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
const SLUMP_SPEED: f64 = 3.0;
/// How long the diced pane stands before it starts to slump, from `PAUSE_RIM` beyond the hole.
const PAUSE: f64 = 0.06;
const PAUSE_RIM: f64 = 0.1;
/// Each fragment's own delay, so that a clump crumbles.
const STRAGGLE: Range<f64> = 0.002..0.03;
/// The share by which a clump goes early or late.
const CLUMPING: f64 = 0.25;
/// The radius that the blow itself knocks out, over that within which it breaks bonds.
const HOLE: f64 = 0.45;
/// The share of the push that reaches the farthest glass.
const FAR_PUSH: f64 = 0.1;

#[derive(Debug, Clone, Copy)]
pub struct Slump {
    centre: PanePoint,
    since: Seconds,
    blow: Blow,
    /// Shifts the pattern of clumps.
    phase: f64,
}

impl Slump {
    pub fn new(centre: PanePoint, since: Seconds, blow: &Blow, random: &mut Random) -> Self {
        Self { centre, since, blow: *blow, phase: random.between(0.0, 100.0) }
    }

    /// Varies from −1 to 1, in patches about a third of a metre across. The wave numbers are
    /// unrelated, so that the patches do not repeat.
    fn clump(&self, point: PanePoint) -> f64 {
        let PanePoint { x, y } = point / self.blow.scale;
        libm::sin(9.0 * x + 2.0 * libm::sin(5.0 * y + self.phase))
            * libm::sin(7.0 * y + 3.0 * self.phase + 2.0 * x)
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
        (HOLE * self.blow.effect.damage).max(self.blow.effect.collar)
    }

    pub fn openness(&self, point: PanePoint, time: Seconds) -> f64 {
        let radius = START_RADIUS + CRACK_SPEED * (time - self.since).0.max(0.0) * self.pace();
        smoothstep(radius + OPENS_AHEAD, radius - OPEN_BEHIND, self.distance(point))
    }

    /// When the tile at `point` lets go. Neighbours go at nearly one time, so they fall in clumps.
    pub fn release(&self, point: PanePoint, random: &mut Random) -> Seconds {
        let beyond_hole = (self.distance(point) - self.hole_radius() / self.blow.scale).max(0.0);
        let delay = PAUSE * smoothstep(0.0, PAUSE_RIM, beyond_hole)
            + beyond_hole / SLUMP_SPEED * (1.0 + CLUMPING * self.clump(point));
        self.since + Seconds((delay + random.within(STRAGGLE)) / self.pace())
    }

    /// The speed away from the front of a tile that lets go.
    pub fn speed_at(&self, point: PanePoint) -> f64 {
        self.blow.push
            * (FAR_PUSH
                + (1.0 - FAR_PUSH) * falloff(point.distance(self.centre), self.hole_radius()))
    }
}

/// The front of the scene's first hit, without its clumps and stragglers.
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
        phase: 0.0,
    };
    let delay = PAUSE + PAUSE_RIM / SLUMP_SPEED + STRAGGLE.start.midpoint(STRAGGLE.end);
    Some(Stagger {
        plane: pane.window.plane().placement(),
        outline: pane.outline.clone(),
        centre: front.centre,
        offset: 0.0,
        start: (front.hole_radius() + PAUSE_RIM * front.blow.scale, Seconds(delay / front.pace())),
        speed: SLUMP_SPEED * front.blow.scale * front.pace(),
    })
}
