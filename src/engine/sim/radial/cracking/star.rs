//! Growing the cracks of one blow as glass does: rays first, then their forks, then rings between.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::DVec2;

use super::obstacles::{Barrier, Meeting, Obstacles};
use crate::engine::geometry::{Noise, PanePoint, mix, smoothstep};
use crate::engine::sim::fracture::Crack;
use crate::engine::sim::random::Random;

/// Each place where a crack may fork is this many times as far out as the last.
const FORK_SPACING: Range<f64> = 1.1..1.3;
/// Deviations of the logarithms of a crack's length, and of the room that it needs to fork.
const LENGTH_SPREAD: f64 = 0.5;
const ROOM_SPREAD: f64 = 0.45;
/// How far a fork runs, next to what is left of its parent's run.
const FORK_RUN: Range<f64> = 0.55..1.1;
/// A crack that is slowing down does not fork. The run that it has left must be at least this share
/// of its distance out.
const LEAST_VIGOUR: f64 = 0.7;
/// A fork of a fork may stray no more than this many radians from the way out, or the star would
/// lose its centre.
const FARTHEST_STRAY: f64 = 0.5;
/// The deviation of the logarithm of a ring's radius about its band's.
const BAND_WIDTH: f64 = 0.07;
/// A ring has this chance of a twin close outside it.
const TWIN_CHANCE: f64 = 0.25;
/// The twin's radius is this many times the ring's.
const TWIN_SPACING: Range<f64> = 1.06..1.22;
/// A ring's bulge over its length.
const RING_BOW: Range<f64> = 0.02..0.07;
/// The longest ring, over its radius.
const LONGEST_RING: f64 = 1.5;
/// A ring crack with no other crack to reach has this chance of starting as a stub. The stub is
/// such a share of the ring's radius long.
const STUB_CHANCE: f64 = 0.3;
const STUB_LENGTH: Range<f64> = 0.25..0.6;
/// Stubs start only within this many times the radius of the first fork.
const STUB_REACH: f64 = 7.0;
/// The share of a dead end that is open enough to start a ring.
const OPEN_SHARE: f64 = 0.68;
/// Rings open once the rays are this many times as far out.
const RING_LAG: f64 = 1.7;
/// How far along an old crack a new one starts again, over the distance from the impact.
const SIDESTEP: Range<f64> = 0.02..0.08;
/// A second crack starts beyond an old one only if it has this share of a fork's room on each side.
const ROOM_BEYOND: f64 = 0.45;
/// An old dead end may run on if it points within this many radians of the way out.
const RUN_ON_ANGLE: f64 = 0.9;
/// An old dead end also runs on if a new crack meets it within this share of its length from its
/// tip, or the two would make a corner. It then goes such a share of its length further.
const TIP_SHARE: f64 = 0.25;
const RUN_ON_SHARE: Range<f64> = 0.2..0.45;
/// A crack that runs on bends toward the way out by so many radians.
const RUN_ON_BEND: Range<f64> = 0.04..0.14;
/// A crack that starts beyond an old one strays from the way out by up to this many radians.
const RESTART_STRAY: f64 = 0.08;

/// One sort of ring.
struct RingKind {
    /// It is this many radians off square, either way.
    tilt: Range<f64>,
    /// It is at least this share of its radius long. A narrower wedge is left a needle.
    shortest: f64,
}

/// These rings go round a bullet's hole.
const RIM: RingKind = RingKind { tilt: 0.0..0.4, shortest: 0.0 };
const IN_BAND: RingKind = RingKind { tilt: 0.0..0.14, shortest: 0.055 };
/// Between bands rings slant, and leave points where they would leave blunt ends.
const STRAY: RingKind = RingKind { tilt: 0.2..1.2, shortest: 0.055 };

/// What a pattern is like. Lengths are metres on the pane that it strikes.
#[derive(Debug, Clone)]
pub struct Star {
    pub rays: usize,
    /// The median run of a ray, and the shortest and longest of any.
    pub run: f64,
    pub runs: Range<f64>,
    /// A crack forks where it has this much room beside it, plus a share of its distance out.
    pub fork_room: f64,
    pub fork_room_share: f64,
    /// A fork leaves its crack at this many radians.
    pub fork_angle: Range<f64>,
    pub first_fork: f64,
    pub bands: Vec<RingBand>,
    /// Rings outside the bands, for each crack and each e-fold of the distance out.
    pub stray_rings: f64,
    pub longest_ring: f64,
    /// How much further out the pattern lies on one side than on average.
    pub lopsidedness: f64,
    pub at_old_cracks: AtOldCracks,
    pub prominence: f64,
}

#[derive(Debug, Clone, Copy)]
pub enum AtOldCracks {
    Stops,
    /// The glass beyond breaks too, with cracks that do not line up.
    StartsAfresh,
    /// An interlayer carries it across.
    CarriesOn,
}

/// A radius at which rings gather.
#[derive(Debug, Clone, Copy)]
pub struct RingBand {
    pub radius: f64,
    /// The share of the way round that it has rings. At 1 it is closed, as a hole's rim must be.
    pub share: f64,
}

impl Star {
    /// Rays alone, all the way to the edge.
    pub fn bare(rays: usize) -> Self {
        Self {
            rays,
            run: f64::INFINITY,
            runs: 0.0..f64::INFINITY,
            fork_room: 0.0,
            fork_room_share: 0.0,
            fork_angle: 0.0..0.0,
            first_fork: f64::INFINITY,
            bands: Vec::new(),
            stray_rings: 0.0,
            longest_ring: 0.0,
            lopsidedness: 0.0,
            at_old_cracks: AtOldCracks::Stops,
            prominence: 1.0,
        }
    }

    /// The rays come first, counter-clockwise, and every crack comes after the one that it starts
    /// on.
    pub fn grow(&self, centre: PanePoint, obstacles: Obstacles, random: &mut Random) -> Vec<Crack> {
        let lobe = random.heading();
        let noise = random.noise();
        let mut growth = Growth {
            star: self,
            centre,
            lobe,
            noise,
            obstacles,
            random,
            cracks: Vec::new(),
            starts: Vec::new(),
        };
        for along in rays(self.rays, growth.random) {
            let run = self.run * growth.swell(along, 0) * growth.random.log_normal(LENGTH_SPREAD);
            growth.run(centre, along, 0.0, run.clamp(self.runs.start, self.runs.end));
        }
        if matches!(self.at_old_cracks, AtOldCracks::StartsAfresh) {
            growth.run_on_dead_ends();
        }
        // The innermost first, so that a fork near the impact takes the room before one further
        // out.
        while let Some(start) = growth.starts.pop() {
            growth.try_start(start);
        }
        for index in 0..growth.cracks.len() {
            growth.add_rings(growth.cracks[index]);
        }
        growth.cracks
    }
}

/// Returns at least three directions, counter-clockwise and in bunches, with every gap under 180°.
fn rays(count: usize, random: &mut Random) -> Vec<DVec2> {
    /// With two exponentials, this is near a gamma distribution of shape 2.2.
    const LEAST_GAP: f64 = 0.2;
    /// No gap is more than this many times the mean.
    const WIDEST_GAP: f64 = 2.3;
    let mut gaps = Vec::from_iter(
        (0..count.max(3)).map(|_| LEAST_GAP + random.exponential() + random.exponential()),
    );
    let widest = (WIDEST_GAP / gaps.len() as f64).min(0.4);
    while gaps.iter().any(|&gap| gap > widest * gaps.iter().sum::<f64>()) {
        gaps.iter_mut().for_each(|gap| *gap = (*gap + LEAST_GAP).min(6.0));
    }
    let unit = TAU / gaps.iter().sum::<f64>();
    let mut angle = random.between(0.0, TAU);
    let ray = |gap: &f64| {
        angle += gap * unit;
        DVec2::from_angle(angle)
    };
    gaps.iter().map(ray).collect()
}

struct Growth<'a> {
    star: &'a Star,
    centre: PanePoint,
    /// The side on which the pattern lies furthest out.
    lobe: DVec2,
    noise: Noise,
    obstacles: Obstacles,
    random: &'a mut Random,
    cracks: Vec<Crack>,
    /// These are the places where a crack may yet start, with the innermost last.
    starts: Vec<CrackStart>,
}

/// A place where a new crack may start.
#[derive(Clone, Copy)]
struct CrackStart {
    at: PanePoint,
    kind: StartKind,
    lead: f64,
    /// What is left of the parent's run.
    run: f64,
}

#[derive(Clone, Copy)]
enum StartKind {
    /// It forks from a crack that runs this way.
    Fork(DVec2),
    /// It starts on the far side of an old crack, which has stopped a new one.
    Beyond,
    /// It starts as `Beyond` does, but only where it has room on both sides.
    BeyondIfRoom,
    /// It starts on the far side of an old crack, and goes straight on.
    Onward(DVec2),
    /// It goes on from the tip of an old crack that runs this way.
    RunOn(DVec2),
    /// It goes on from the tip of an old crack that a new one has met near there. It stops short of
    /// any other, or the old crack would seem the later one.
    PastJunction(DVec2),
}

impl Growth<'_> {
    /// How much further out than on average band `key` lies in a direction.
    fn swell(&self, outward: DVec2, key: u64) -> f64 {
        let uneven = self.noise.keyed(key).across(outward * 1.3);
        libm::exp(self.star.lopsidedness * (outward.dot(self.lobe) + 0.7 * uneven))
    }

    fn add(&mut self, start: PanePoint, along: DVec2, length: f64, lead: f64) -> &mut Crack {
        self.obstacles.add([start, start + along * length], Barrier::NewCrack);
        let crack = Crack::new(start, along, length, lead, self.random.noise());
        self.cracks.push_mut(Crack { prominence: self.star.prominence, ..crack })
    }

    /// Sends a crack outward until it meets something or has gone `run`.
    fn run(&mut self, start: PanePoint, along: DVec2, lead: f64, run: f64) {
        let meeting = self.obstacles.first_met(start, along, run);
        let length = meeting.map_or(run, |meeting| meeting.distance);
        if length.is_infinite() {
            return;
        }
        self.add(start, along, length, lead).is_dead_end = meeting.is_none();
        let inner = start.distance(self.centre);
        let mut distance = inner.max(self.star.first_fork) * self.random.within(FORK_SPACING);
        while let place = distance - inner
            && place < length
        {
            let at = start + along * place;
            self.queue_start(CrackStart {
                at,
                kind: StartKind::Fork(along),
                lead: lead + place,
                run: run - place,
            });
            distance *= self.random.within(FORK_SPACING);
        }
        let is_old = |meeting: &Meeting| meeting.obstacle.barrier == Barrier::OldCrack;
        let Some(meeting) = meeting.filter(is_old) else { return };
        let end = start + along * length;
        let lead = lead + length;
        let run = run - length;
        let [root, tip] = meeting.obstacle.ends;
        let (heading, old_length) = (tip - root).normalize_and_length();
        let makes_corner = end.distance(tip) < TIP_SHARE * old_length
            && !matches!(self.star.at_old_cracks, AtOldCracks::CarriesOn);
        if makes_corner && self.obstacles.take_dead_end(meeting.obstacle.ends) {
            let run = self.random.within(RUN_ON_SHARE) * old_length;
            self.queue_start(CrackStart {
                at: tip,
                kind: StartKind::PastJunction(heading),
                lead,
                run,
            });
        }
        match self.star.at_old_cracks {
            AtOldCracks::Stops => {}
            AtOldCracks::CarriesOn => {
                self.queue_start(CrackStart { at: end, kind: StartKind::Onward(along), lead, run })
            }
            AtOldCracks::StartsAfresh => {
                let first = usize::from(self.random.chance(0.5));
                for (side, kind) in
                    [(first, StartKind::Beyond), (1 - first, StartKind::BeyondIfRoom)]
                {
                    let step = self.random.within(SIDESTEP) * end.distance(self.centre);
                    let toward = meeting.obstacle.ends[side];
                    let at = end.move_towards(toward, step.min(0.8 * end.distance(toward)));
                    self.queue_start(CrackStart { at, kind, lead, run });
                }
            }
        }
    }

    fn queue_start(&mut self, start: CrackStart) {
        let distance = |start: &CrackStart| start.at.distance_squared(self.centre);
        let place = self.starts.partition_point(|other| distance(other) > distance(&start));
        self.starts.insert(place, start);
    }

    /// Old cracks that point away from this blow start again, which breaks the glass that they
    /// shield.
    fn run_on_dead_ends(&mut self) {
        for [start, at] in self.obstacles.dead_ends().to_vec() {
            let (outward, lead) = (at - self.centre).normalize_and_length();
            let heading = (at - start).normalize_or(outward);
            let room = ROOM_BEYOND * (self.star.fork_room + self.star.fork_room_share * lead);
            let has_room =
                |side: f64| self.obstacles.first_met(at, heading.perp() * side, room).is_none();
            if outward.angle_to(heading).abs() < RUN_ON_ANGLE
                && lead < self.star.run
                && has_room(1.0)
                && has_room(-1.0)
            {
                self.obstacles.take_dead_end([start, at]);
                self.queue_start(CrackStart {
                    at,
                    kind: StartKind::RunOn(heading),
                    lead,
                    run: self.star.run - lead,
                });
            }
        }
    }

    fn try_start(&mut self, start: CrackStart) {
        let (outward, distance) = (start.at - self.centre).normalize_and_length();
        let room = (self.star.fork_room + self.star.fork_room_share * distance)
            * self.random.log_normal(ROOM_SPREAD);
        let is_clear = |side: f64| {
            self.obstacles
                .first_met(start.at, outward.perp() * side.signum(), room * side.abs())
                .is_none()
        };
        let (along, run) = match start.kind {
            StartKind::BeyondIfRoom if !(is_clear(ROOM_BEYOND) && is_clear(-ROOM_BEYOND)) => return,
            StartKind::Beyond | StartKind::BeyondIfRoom => {
                (DVec2::from_angle(self.random.jitter(RESTART_STRAY)).rotate(outward), start.run)
            }
            StartKind::Onward(along) => (along, start.run),
            StartKind::RunOn(heading) | StartKind::PastJunction(heading) => {
                let bend = self.random.within(RUN_ON_BEND).copysign(heading.perp_dot(outward));
                (DVec2::from_angle(bend).rotate(heading), start.run)
            }
            StartKind::Fork(parent) => {
                let side = self.random.sign();
                let along =
                    DVec2::from_angle(side * self.random.within(self.star.fork_angle.clone()))
                        .rotate(parent);
                let strays = outward.angle_to(along).abs() > FARTHEST_STRAY;
                if strays || start.run < LEAST_VIGOUR * distance || !is_clear(side) {
                    return;
                }
                (along, start.run * self.random.within(FORK_RUN))
            }
        };
        let mut run = run.min(self.star.runs.end - distance).max(0.1 * run);
        if matches!(start.kind, StartKind::PastJunction(_))
            && let Some(meeting) = self.obstacles.first_met(start.at, along, run)
        {
            run = OPEN_SHARE * meeting.distance;
        }
        self.run(start.at, along, start.lead, run);
    }

    /// The rings that go counter-clockwise from `crack`.
    fn add_rings(&mut self, crack: Crack) {
        let [inner, outer] = crack.ends().map(|end| end.distance(self.centre));
        let outward = (crack.at(crack.length / 2.0) - self.centre).normalize_or(crack.along);
        let open = if crack.is_dead_end { OPEN_SHARE } else { 1.0 };
        let ring = |growth: &mut Self, radius: f64, kind: &RingKind| {
            if (inner..mix(inner, outer, open)).contains(&radius) {
                growth.add_ring(&crack, crack.length * (radius - inner) / (outer - inner), kind);
            }
        };
        for (key, band) in (1..).zip(&self.star.bands) {
            if band.share >= 1.0 {
                let radius = band.radius * self.random.between(0.8, 1.2);
                ring(self, radius, &RIM);
                continue;
            }
            // Neighbours share the noise, so a band is missing over whole stretches.
            let absence = 0.5 + 0.5 * self.noise.keyed(key).keyed(0).across(outward * 1.8);
            let chance = 0.95 * smoothstep(band.share + 0.2, band.share - 0.2, absence);
            let mut radius =
                band.radius * self.swell(outward, key) * self.random.log_normal(BAND_WIDTH);
            let mut is_wanted = self.random.chance(chance);
            while is_wanted {
                ring(self, radius, &IN_BAND);
                radius *= self.random.within(TWIN_SPACING);
                is_wanted = self.random.chance(TWIN_CHANCE * chance);
            }
        }
        let mut radius = inner.max(self.star.first_fork);
        while radius < outer {
            radius *= libm::exp(self.random.exponential() / self.star.stray_rings);
            ring(self, radius, &STRAY);
        }
    }

    fn add_ring(&mut self, from: &Crack, place: f64, kind: &RingKind) {
        let start = from.at(place);
        let (outward, radius) = (start - self.centre).normalize_and_length();
        // A chord leans in by half the angle that it spans, which a first try finds.
        let mut along = DVec2::from_angle(PI / 12.0).rotate(outward.perp());
        let longest = (LONGEST_RING * radius).min(self.star.longest_ring);
        let met = |along| self.obstacles.first_met(start, along, longest);
        let stub = radius * self.random.within(STUB_LENGTH);
        let end = start + along * met(along).map_or(stub, |meeting| meeting.distance);
        let lean = outward.angle_to(end - self.centre) / 2.0;
        let tilt = self.random.sign() * self.random.within(kind.tilt.clone());
        along = DVec2::from_angle(lean + tilt).rotate(outward.perp());
        let (length, is_dead_end) = match met(along) {
            Some(meeting) if meeting.distance > kind.shortest * radius => (meeting.distance, false),
            None if radius < STUB_REACH * self.star.first_fork
                && self.random.chance(STUB_CHANCE) =>
            {
                (stub, true)
            }
            _ => return,
        };
        let bow = -self.random.within(RING_BOW) * libm::cos(tilt);
        let ring = self.add(start, along, length, RING_LAG * (from.lead + place));
        ring.bow = bow;
        ring.is_dead_end = is_dead_end;
    }
}
