//! How diced tempered glass lets go: a front opens its cracks, and then it sags and pours as a
//! curtain.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::corners::{Corner, corners};
use crate::engine::geometry::{Noise, PanePoint, mix, polygon, smoothstep};
use crate::engine::scene::{Aim, Pane, SimulationSettings};
use crate::engine::sim::face::Face;
use crate::engine::sim::radial::blow::{Blow, falloff};
use crate::engine::sim::scale::{Length, Speed, Time};
use crate::engine::sim::stagger::Stagger;
use crate::engine::units::Seconds;

/// The front starts this far out, at this speed. A real one crosses the pane in a millisecond,
/// which no frame would show.
const START_RADIUS: Length = Length(0.45);
const CRACK_SPEED: Speed = Speed(9.0);
/// Cracks start to show this far ahead of the front, and are fully open this far behind it.
const OPENS_AHEAD: Length = Length(0.5);
const OPEN_BEHIND: Length = Length(0.3);
/// The diced pane stands for this long. The glass over the hole has lost its footing, so that goes
/// first.
const PAUSE: Time = Time(0.14);
/// Glass waits these seconds more for each metre that it is above the impact, below it, and to one
/// side.
const WAIT_ABOVE: f64 = 0.06;
const WAIT_BELOW: f64 = 0.15;
const WAIT_ASIDE: f64 = 0.1;
/// It waits these seconds more for the square of its distance to one side.
const WAIT_FAR_ASIDE: f64 = 0.08;
/// It goes in rafts about this wide, each early or late by up to this long.
const RAFT: Length = Length(0.2);
const STRAGGLE: Time = Time(0.012);
/// A raft's middle is up to this share of its width from its place on a square grid.
const RAFT_JITTER: f64 = 0.4;
/// The curtain bellies out at such a speed, which changes smoothly over this distance.
const BELLY: Range<Speed> = Speed(0.12)..Speed(0.32);
const BELLY_WAVELENGTH: Length = Length(0.6);
/// Beside the hole it also gets this share of the push, and far from it this share of that.
const NEAR_PUSH: f64 = 0.4;
const FAR_PUSH: f64 = 0.05;
/// A ball knocks out a hole of this radius when it breaks bonds within `HOLE_DAMAGE`.
const THROWN_HOLE: Length = Length(0.15);
const HOLE_DAMAGE: Length = Length(0.5);
/// Any other blow's hole has this share of the radius within which it breaks bonds.
const HOLE: f64 = 0.45;

/// The frame grips the dice within a distance that wanders over a range, with this wavelength.
struct Grip {
    reach: Range<Length>,
    wavelength: Length,
}

const IN_CORNER: Grip = Grip { reach: Length(0.07)..Length(0.2), wavelength: Length(0.1) };
/// Where the reach is negative, the frame is left bare.
const ALONG_SIDE: Grip = Grip { reach: Length(-0.05)..Length(0.07), wavelength: Length(0.25) };

#[derive(Debug, Clone)]
pub struct Slump {
    centre: PanePoint,
    since: Seconds,
    blow: Blow,
    /// This is the part of straight up that lies in the pane, so it is zero in a skylight.
    up: DVec2,
    /// These are the frame's inner edge and its corners, if there is a frame.
    frame: Option<(Vec<PanePoint>, Vec<Corner>)>,
    noise: Noise,
}

impl Slump {
    pub fn new(centre: PanePoint, since: Seconds, blow: &Blow, pane: &Pane, noise: Noise) -> Self {
        let up = (pane.window.plane().rotation.inverse() * DVec3::Z).truncate();
        let frame = pane.is_framed.then(|| (pane.outline.clone(), corners(&pane.outline)));
        Self { centre, since, blow: *blow, up, frame, noise }
    }

    /// Returns the middle of the raft that `point` is in, and that raft's own noise. Rafts are the
    /// Voronoi cells of a jittered grid.
    fn raft(&self, point: PanePoint) -> (PanePoint, Noise) {
        let width = self.blow.scale.of(RAFT);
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

    /// Returns a value that wanders over `range` from place to place.
    fn wandering(&self, range: Range<f64>, wavelength: Length, point: PanePoint) -> f64 {
        // Each wavelength has a noise of its own.
        let noise = self.noise.keyed(wavelength.0.to_bits());
        let part = 0.5 + 0.5 * noise.across(point / self.blow.scale.of(wavelength));
        mix(range.start, range.end, part)
    }

    /// The radius within which the blow itself knocks tiles out.
    fn hole_radius(&self) -> f64 {
        let Blow { effect, scale, .. } = self.blow;
        let radius = if self.blow.is_thrown() {
            scale.of(THROWN_HOLE) * (effect.damage / scale.of(HOLE_DAMAGE)).sqrt()
        } else {
            HOLE * effect.damage
        };
        radius.max(effect.collar)
    }

    /// Whether the blow itself knocks this die out. A long sliver goes too if it reaches well into
    /// the hole.
    pub fn is_in_hole(&self, die: &Face) -> bool {
        die.centroid.distance(self.centre) < self.hole_radius()
            || polygon::distance_to_edge(&die.outline, self.centre) < self.hole_radius() / 2.0
    }

    /// Whether the die at `point` is wedged in a corner of the frame or along a side, and stays
    /// there.
    pub fn is_gripped(&self, point: PanePoint) -> bool {
        let Some((outline, corners)) = &self.frame else { return false };
        let reach =
            |grip: Grip| self.wandering(self.blow.scale.range(grip.reach), grip.wavelength, point);
        let in_corner = reach(IN_CORNER);
        corners.iter().any(|corner| corner.point.distance(point) < in_corner)
            || polygon::depth(outline, point) < reach(ALONG_SIDE)
    }

    /// Returns how well the cracks at `point` show, from 0 to 1. A blast opens them all at once.
    pub fn openness(&self, point: PanePoint, time: Seconds) -> f64 {
        if self.blow.is_blast {
            return 1.0;
        }
        let scale = self.blow.scale;
        let radius =
            scale.of(START_RADIUS) + scale.of(CRACK_SPEED) * (time - self.since).0.max(0.0);
        let [ahead, behind] = [OPENS_AHEAD, OPEN_BEHIND].map(|length| scale.of(length));
        smoothstep(radius + ahead, radius - behind, point.distance(self.centre))
    }

    /// Returns how long a raft at `point` stands, before its own straggling.
    fn delay_at(&self, point: PanePoint) -> Seconds {
        let way = (point - self.centre) * self.blow.scale.default_length(1.0);
        let above = way.dot(self.up);
        let aside = (way.length_squared() - above * above).max(0.0).sqrt();
        let wait = WAIT_ABOVE * above.max(0.0)
            + WAIT_BELOW * (-above).max(0.0)
            + WAIT_ASIDE * aside
            + WAIT_FAR_ASIDE * aside * aside;
        Seconds(self.blow.scale.of(Time(PAUSE.0 + wait)))
    }

    /// When the die at `point` lets go, with the rest of its raft.
    pub fn release(&self, point: PanePoint) -> Seconds {
        let (middle, noise) = self.raft(point);
        self.since + self.delay_at(middle) + Seconds(self.blow.scale.of(STRAGGLE) * noise.value())
    }

    /// Returns the speed out of the pane of a raft at `point`, of whose push it feels this `share`.
    /// Neighbours move alike, so the curtain holds together as it slides down.
    pub fn speed_at(&self, point: PanePoint, share: f64) -> f64 {
        let nearness = falloff(point.distance(self.centre), self.hole_radius());
        let push = NEAR_PUSH * self.blow.push.abs() * mix(FAR_PUSH, 1.0, nearness);
        self.wandering(self.blow.scale.range(BELLY), BELLY_WAVELENGTH, point) + share * push
    }
}

/// Returns how long the glass at each point stands after the scene's first hit, leaving aside its
/// rafts. After a blast none stands.
pub fn slump(settings: &SimulationSettings) -> Option<Stagger> {
    let pane = &settings.pane;
    let place = |aim| match aim {
        Aim::At(fractions) => PanePoint::from(fractions) * pane.size(),
        Aim::Shard(_) => polygon::centroid(&pane.outline),
    };
    let lands =
        |aim: Aim| aim.finds_whole_pane() && polygon::depth(&pane.outline, place(aim)) >= 0.0;
    let hit = settings.hits.iter().find(|hit| lands(hit.aim))?;
    let blow = Some(Blow::new(settings, hit)).filter(|blow| !blow.is_blast)?;
    let centre = place(hit.aim);
    let slump = Slump::new(centre, hit.time, &blow, pane, Noise::default());
    let delay_at = move |point: PanePoint| {
        let is_in_hole = point.distance(centre) < slump.hole_radius();
        if is_in_hole { Seconds(0.0) } else { slump.delay_at(point) }
    };
    Some(Stagger {
        plane: pane.placement(),
        outline: pane.outline.clone(),
        centre,
        least: Seconds(blow.scale.of(PAUSE)),
        delay_at: Box::new(delay_at),
    })
}
