//! Hinges: damped springs about a line of the pane, which yield and stay bent.
//!
//! A piece that is held along just one line swings about it, and carries all that hangs from it.
//! That glass may have hinges of its own, so hinges form a tree, and a shard's pose is the product
//! of the chain from its innermost hinge outward. The obvious way would be to build the tree afresh
//! whenever bonds break, but then bent glass would jump. So a hinge is only ever added, at an angle
//! of zero, inside those that already carry its glass, and none is ever taken out of a chain.

use std::collections::BTreeMap;

use glam::{DQuat, DVec2};

use crate::engine::geometry::{Edge, LineId, PanePoint, Pose};
use crate::engine::sim::face::Face;
use crate::engine::sim::fracture::Bond;
use crate::engine::sim::radial::blow::Blow;
use crate::engine::sim::radial::step::STEP;
use crate::engine::sim::scale::{Length, Scale};
use crate::engine::sim::snapshot::Swing;
use crate::engine::units::ByNumber;

/// With this damping, a shard swings about twice before it stops.
const DAMPING_RATIO: f64 = 0.35;
/// A hinge that is bent further than this from where it rests stays bent. All these angles are in
/// radians.
const YIELD_ANGLE: f64 = 6_f64.to_radians();
/// Past this a hinge snaps if it is turning faster than `SNAP_RATE` radians a second.
const SNAP_ANGLE: f64 = 25_f64.to_radians();
const SNAP_RATE: f64 = 1.5;
/// Past this it snaps however slowly it turns.
const LIMIT_ANGLE: f64 = 75_f64.to_radians();
/// A swing smaller than this is too small to see.
const STILL_SWING: f64 = 0.4_f64.to_radians();
/// The frame grips more stiffly than a crack does.
const FRAME_KICK: f64 = 0.6;
/// The short sides of a curved frame count as one line while they stray this little from their
/// chord.
const CURVE_TOLERANCE: f64 = 0.04;
/// The cosine of the most that one of those sides may turn from the chord.
const CURVE_ALIGNMENT: f64 = 0.9;
/// Glass that reaches `TYPICAL_REACH` from its hinge swings at this many radians a second.
/// Longer glass swings more slowly, within what 30 frames a second can show.
const FREQUENCY: f64 = 14.0;
const TYPICAL_REACH: Length = Length(0.3);
const SLOWEST: f64 = 8.0;
const FASTEST: f64 = 30.0;
/// A kick acts this many times as far from the hinge as the glass's centre, as on a door.
const KICK_LEVER: f64 = 1.5;
/// It acts at this share of the way to the tip if that is further, so that a dagger does not whip.
const KICK_REACH: f64 = 0.75;
/// This is added to a kick's lever, so that a sliver does not whirl.
const KICK_PADDING: Length = Length(0.1);
/// No kick adds more radians a second than this. Any hinge snaps well below it.
const HARDEST_KICK: f64 = 60.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HingeId(usize);

#[derive(Debug, Clone)]
pub struct Hinge {
    /// The hinge that carries this one.
    parent: Option<HingeId>,
    /// The glass that swings is on its left. A positive angle brings that glass to the front.
    axis: Edge,
    /// The hinge's bonds lie on these lines. There are several only on a curved frame.
    lines: Vec<LineId>,
    /// This is the centre of the glass that swings.
    centre: PanePoint,
    /// That glass reaches this many metres from the axis.
    reach: f64,
    is_on_frame: bool,
    /// It swings at this many radians a second.
    frequency: f64,
    angle: f64,
    rate: f64,
    rest: f64,
}

impl Hinge {
    /// The line that all of `supports` lie on, if there is one.
    pub fn axis_of(supports: &[Bond]) -> Option<Edge> {
        let first = supports.first()?.edge;
        let ends = || supports.iter().flat_map(|bond| [bond.edge.from, bond.edge.to]);
        let place = |end: &DVec2| end.dot(first.direction());
        let axis = Edge {
            line: first.line,
            from: ends().min_by_number(place)?,
            to: ends().max_by_number(place)?,
        };
        let is_flat_arc = || {
            supports.iter().all(|bond| {
                bond.other.is_none()
                    && bond.edge.direction().dot(axis.direction()) > CURVE_ALIGNMENT
            }) && ends().all(|end| {
                axis.direction().perp_dot(end - axis.from).abs() < CURVE_TOLERANCE * axis.length()
            })
        };
        (supports.iter().all(|bond| bond.edge.line == first.line) || is_flat_arc()).then_some(axis)
    }

    /// An unbent hinge that `faces` swing on.
    pub fn new<'a>(
        axis: Edge,
        supports: &[Bond],
        faces: impl Iterator<Item = &'a Face> + Clone,
        scale: Scale,
    ) -> Self {
        let weigh =
            |(area, moment), face: &Face| (area + face.area, moment + face.centroid * face.area);
        let corners = faces.clone().flat_map(|face| &face.outline);
        let from_axis = |&corner: &PanePoint| axis.direction().perp_dot(corner - axis.from).abs();
        let reach = corners.map(from_axis).fold(0.0, f64::max);
        let (area, moment): (f64, DVec2) = faces.fold((f64::MIN_POSITIVE, DVec2::ZERO), weigh);
        Self {
            parent: None,
            axis,
            lines: supports.iter().map(|bond| bond.edge.line).collect(),
            centre: moment / area,
            reach,
            is_on_frame: supports.iter().all(|bond| bond.other.is_none()),
            frequency: (FREQUENCY * (scale.of(TYPICAL_REACH) * axis.length() / area).sqrt())
                .clamp(SLOWEST, FASTEST),
            angle: 0.0,
            rate: 0.0,
            rest: 0.0,
        }
    }

    pub fn turns_about(&self, bond: &Bond) -> bool {
        self.lines.contains(&bond.edge.line)
    }

    fn is_moving(&self) -> bool {
        self.rate != 0.0 || self.angle != self.rest
    }

    fn turn(&self, ahead: f64) -> Pose {
        let pivot = self.axis.from.extend(0.0);
        Pose::taking(
            pivot,
            pivot,
            DQuat::from_axis_angle(
                self.axis.direction().extend(0.0),
                self.angle + self.rate * ahead,
            ),
        )
    }

    /// Sets the rate for the coming step, and says whether the hinge snaps.
    fn spring(&mut self) -> bool {
        self.rest = self.rest.clamp(self.angle - YIELD_ANGLE, self.angle + YIELD_ANGLE);
        let bend = self.angle - self.rest;
        let frequency = self.frequency;
        if bend.abs() + self.rate.abs() / frequency < STILL_SWING {
            self.rest = self.angle;
            self.rate = 0.0;
            return false;
        }
        self.rate -=
            (frequency * frequency * bend + 2.0 * DAMPING_RATIO * frequency * self.rate) * STEP;
        let next = (self.angle + self.rate * STEP).abs();
        next > LIMIT_ANGLE || (next > SNAP_ANGLE && self.rate.abs() > SNAP_RATE)
    }
}

#[derive(Debug, Default)]
pub struct Hinges {
    all: Vec<Hinge>,
    /// These are the hinges that carry glass.
    in_use: Vec<HingeId>,
}

impl Hinges {
    pub fn get(&self, id: HingeId) -> &Hinge {
        &self.all[id.0]
    }

    fn add(&mut self, hinge: Hinge, parent: Option<HingeId>) -> HingeId {
        self.all.push(Hinge { parent, ..hinge });
        HingeId(self.all.len() - 1)
    }

    /// Returns `innermost`, and then each hinge that carries it.
    pub fn chain(&self, innermost: Option<HingeId>) -> impl Iterator<Item = HingeId> + '_ {
        std::iter::successors(innermost, |id| self.get(*id).parent)
    }

    /// Puts `hinge` inside `parent`, and returns what each of `riders` now moves with.
    ///
    /// A rider's own hinges are copied, since glass that stays behind may share them.
    pub fn insert(
        &mut self,
        hinge: Hinge,
        parent: Option<HingeId>,
        riders: &[Option<HingeId>],
    ) -> Vec<Option<HingeId>> {
        let inserted = self.add(hinge, parent);
        let mut copies = BTreeMap::new();
        let moved = |&rider: &Option<HingeId>| {
            if parent.is_some_and(|parent| !self.chain(rider).any(|id| id == parent)) {
                return rider;
            }
            let own: Vec<HingeId> =
                self.chain(rider).take_while(|&id| Some(id) != parent).collect();
            let copy = |carrier, &id: &HingeId| {
                *copies.entry(id).or_insert_with(|| self.add(self.get(id).clone(), Some(carrier)))
            };
            Some(own.iter().rev().fold(inserted, copy))
        };
        riders.iter().map(moved).collect()
    }

    /// Stops stepping every hinge that none of `carried` moves with.
    pub fn keep_only(&mut self, carried: impl Iterator<Item = Option<HingeId>>) {
        let mut in_use: Vec<HingeId> = carried.flat_map(|hinge| self.chain(hinge)).collect();
        in_use.sort_unstable();
        in_use.dedup();
        self.in_use = in_use;
    }

    /// How glass on `innermost` is moved within the pane, `ahead` seconds into the coming step.
    pub fn pose(&self, innermost: Option<HingeId>, ahead: f64) -> Pose {
        self.chain(innermost)
            .fold(Pose::IDENTITY, |inner, id| self.get(id).turn(ahead).after(&inner))
    }

    pub fn kick(&mut self, impact: PanePoint, blow: &Blow) {
        for id in &self.in_use {
            // What carries a hinge gives way too, and leaves it that much less of the kick.
            let share = 1.0 / self.chain(Some(*id)).count() as f64;
            let hinge = &mut self.all[id.0];
            let arm = hinge.axis.direction().perp_dot(hinge.centre - hinge.axis.from);
            // A spring's frequency ignores the pane's size, so the kick's speed is brought back to
            // the default's.
            let speed = blow.scale.default_speed(blow.kick_at(hinge.centre.distance(impact)));
            let grip = if hinge.is_on_frame { FRAME_KICK } else { 1.0 };
            let lever =
                blow.scale.default_length((KICK_LEVER * arm.abs()).max(KICK_REACH * hinge.reach))
                    + KICK_PADDING.0;
            hinge.rate -=
                (share * grip * speed * arm.signum() / lever).clamp(-HARDEST_KICK, HARDEST_KICK);
        }
    }

    /// Sets every rate for the coming step, and returns the hinges that snap.
    pub fn spring(&mut self) -> Vec<HingeId> {
        self.in_use.iter().copied().filter(|id| self.all[id.0].spring()).collect()
    }

    pub fn advance(&mut self, seconds: f64) {
        for id in &self.in_use {
            let hinge = &mut self.all[id.0];
            hinge.angle += hinge.rate * seconds;
        }
    }

    /// Places each hinge that carries glass in the world. `plane` is the pane's.
    pub fn swings(&self, plane: &Pose, ahead: f64) -> Vec<Swing> {
        let swing = |&id: &HingeId| {
            let hinge = self.get(id);
            let placement = plane.after(&self.pose(Some(id), ahead)).placement();
            Swing {
                axis: [hinge.axis.from, hinge.axis.to].map(|end| placement.point(end)),
                edge: hinge.axis,
                centre: placement.point(hinge.centre),
                angle: hinge.angle + hinge.rate * ahead,
            }
        };
        self.in_use.iter().map(swing).collect()
    }

    pub fn any_moving(&self) -> bool {
        self.in_use.iter().any(|&id| self.get(id).is_moving())
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::engine::units::ShardId;

    fn support(line: u32, from: [f64; 2], to: [f64; 2]) -> Bond {
        let edge = Edge { line: LineId(line), from: from.into(), to: to.into() };
        Bond {
            shard: ShardId(1),
            other: Some(ShardId(2)),
            edge,
            is_unbroken: false,
            first_line: edge.line,
        }
    }

    /// A small triangle that stands on the line at `height`.
    fn hinge_at(height: f64) -> Hinge {
        let corners = [[0.0, height], [0.2, height], [0.1, height + 0.3]];
        let face = Face::plain(corners.map(DVec2::from).to_vec());
        let bond = support(0, corners[0], corners[1]);
        Hinge::new(bond.edge, &[bond], std::iter::once(&*face), Scale::default())
    }

    /// Where a hinge that starts at `rate` comes to rest, or `None` if it snaps.
    fn resting_angle(rate: f64) -> Option<f64> {
        let mut hinges = Hinges::default();
        let carried = hinges.insert(Hinge { rate, ..hinge_at(0.0) }, None, &[None]);
        hinges.keep_only(carried.iter().copied());
        for _ in 0..2400 {
            if !hinges.spring().is_empty() {
                return None;
            }
            hinges.advance(STEP);
        }
        assert!(!hinges.any_moving());
        Some(hinges.get(carried[0]?).angle)
    }

    #[test]
    fn supports_on_one_line_make_an_axis_and_a_corner_makes_none() {
        let near = support(0, [0.0, 0.0], [1.0, 0.0]);
        let far = support(0, [2.0, 0.0], [3.0, 0.0]);
        let axis = Hinge::axis_of(&[far, near]).unwrap();
        assert_eq!((axis.from.x, axis.to.x), (0.0, 3.0));
        assert!(Hinge::axis_of(&[near, support(1, [1.0, 0.0], [1.0, 1.0])]).is_none());
    }

    #[test]
    fn a_nudge_springs_back_a_push_stays_bent_and_a_blow_snaps() {
        assert!(resting_angle(0.5).unwrap().abs() < STILL_SWING);
        assert!(resting_angle(-9.0).unwrap() < -YIELD_ANGLE);
        assert_eq!(resting_angle(30.0), None);
    }

    #[test]
    fn a_positive_angle_brings_the_glass_to_the_front_and_leaves_the_axis_alone() {
        let turn = Hinge { angle: 0.3, ..hinge_at(0.0) }.turn(0.0);
        assert!((turn.apply(DVec3::Y).z - libm::sin(0.3)).abs() < 1e-12);
        assert!(turn.apply(DVec3::X).distance(DVec3::X) < 1e-12);
    }

    #[test]
    fn a_new_hinge_under_a_bent_one_moves_nothing() {
        let mut hinges = Hinges::default();
        let bent = hinges.insert(Hinge { angle: 0.3, ..hinge_at(0.5) }, None, &[None]);
        let both = hinges.insert(hinge_at(0.0), None, &bent);
        assert_eq!(hinges.chain(both[0]).count(), 2);
        let [before, after] = [bent[0], both[0]].map(|id| hinges.pose(id, 0.0).apply(DVec3::ONE));
        assert!(before.distance(after) < 1e-12 && before.distance(DVec3::ONE) > 0.1);
    }
}
