//! The front of a blast: how fast each part of the pane is blown out, and what stays behind.
//!
//! Pressure loads the whole pane, which bellies out like a drumskin before it breaks. Each piece
//! keeps the speed and the turn of its place on that skin. Real pieces go at 7 to 56 m/s whatever
//! their size.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::blow::{Blow, falloff};
use super::cracking::blast::LONGEST_STUB;
use super::falling::contact::Motion;
use super::falling::plate::spin_radius;
use crate::engine::geometry::{Noise, PanePoint, mix, polygon};
use crate::engine::scene::Pane;
use crate::engine::sim::face::Face;
use crate::engine::sim::random::Random;
use crate::engine::sim::scale::{Length, Speed};

/// The frame slows the glass within this distance, and that beside it gets this share of the speed.
const FRAME_REACH: Length = Length(0.6);
const RIM_SHARE: f64 = 0.35;
/// Far from the hit's point, the pressure falls to this share. It is half way there at this
/// distance.
const FAR_SHARE: f64 = 0.65;
const HALF_WAY: Length = Length(1.3);
/// The logarithm of a piece's speed has this deviation.
const SPEED_SPREAD: f64 = 0.12;
/// A piece leans away from the hit's point by this tangent for each metre.
const FLARE: f64 = 0.3;
/// It strays from that heading by a tangent of up to this.
const SCATTER: f64 = 0.08;
/// It turns at this share of the rate at which the skin was turning, which is measured over this
/// span.
const CURL: f64 = 0.35;
const CURL_SPAN: Length = Length(0.02);
/// Its rim also tumbles at such a share of the push.
const TUMBLE: Range<f64> = 0.016..0.053;
/// The frame holds back this share of what tears from within this distance, which litters the
/// ground.
const LITTER_SHARE: f64 = 0.45;
const LITTER_REACH: Length = Length(0.2);
/// Litter goes onward at a share of the push in this range.
const LITTER_ONWARD: Range<f64> = 0.02..0.14;
/// It goes sideways at up to this share of the push.
const LITTER_SIDEWAYS: f64 = 0.1;
/// The frame keeps this share of the pieces that are short enough to be stubs.
const STUB_SHARE: f64 = 0.6;
/// Laminated glass is left bulging by `BULGE` after a push of `BULGING_PUSH`. The bulge grows with
/// the square root of the push.
const BULGE: Length = Length(0.3);
const BULGING_PUSH: Speed = Speed(22.5);

pub struct Blast<'a> {
    centre: PanePoint,
    blow: Blow,
    /// This is the frame's inner edge. A pane with no frame has none, and so leaves with a flat
    /// front.
    frame: Option<&'a [PanePoint]>,
}

impl<'a> Blast<'a> {
    pub fn new(centre: PanePoint, blow: &Blow, pane: &'a Pane) -> Self {
        Self { centre, blow: *blow, frame: pane.is_framed.then_some(&pane.outline) }
    }

    fn depth(&self, point: PanePoint) -> f64 {
        self.frame.map_or(f64::INFINITY, |outline| polygon::depth(outline, point))
    }

    /// Returns 0 at the frame, and rises to 1 where that no longer holds the glass back.
    fn freedom(&self, point: PanePoint) -> f64 {
        let held = 1.0 - (self.depth(point) / self.blow.scale.of(FRAME_REACH)).clamp(0.0, 1.0);
        1.0 - held * held
    }

    /// Returns the share of the greatest pressure that there is at `point`.
    fn pressure(&self, point: PanePoint) -> f64 {
        mix(FAR_SHARE, 1.0, falloff(point.distance(self.centre), self.blow.scale.of(HALF_WAY)))
    }

    /// Returns the speed of the front at `point`, in m/s.
    pub fn speed_at(&self, point: PanePoint) -> f64 {
        self.blow.push.abs() * self.pressure(point) * mix(RIM_SHARE, 1.0, self.freedom(point))
    }

    /// Returns the way that glass at `point` goes, in the pane's axes, for each m/s of its speed.
    pub fn heading_at(&self, point: PanePoint) -> DVec3 {
        self.blow.heading
            + ((point - self.centre) * self.blow.scale.default_length(FLARE)).extend(0.0)
    }

    /// Returns how many metres the blast leaves laminated glass bulging at `point`, away from the
    /// front.
    pub fn bulge_at(&self, point: PanePoint) -> f64 {
        let Blow { push, scale, .. } = self.blow;
        let deepest = scale.of(BULGE) * (push.abs() / scale.of(BULGING_PUSH)).sqrt();
        (deepest * self.pressure(point) * self.freedom(point)).copysign(push)
    }

    /// Whether the frame keeps a piece of ordinary glass. `luck` is that piece's own.
    pub fn leaves_as_stub(&self, piece: &Face, luck: Noise) -> bool {
        let is_near = |&corner: &PanePoint| self.depth(corner) < self.blow.scale.of(LONGEST_STUB);
        0.5 + 0.5 * luck.value() < STUB_SHARE && piece.outline.iter().all(is_near)
    }

    /// Returns the motion that it gives a plate of this `shape`, in the pane's axes.
    pub fn motion(&self, shape: &Face, random: &mut Random) -> Motion {
        let Blow { heading, scale, .. } = self.blow;
        let push = self.blow.push.abs();
        let place = shape.centroid;
        let way =
            self.heading_at(place) + (random.heading() * random.between(0.0, SCATTER)).extend(0.0);
        let is_litter = self.depth(place) < scale.of(LITTER_REACH) && random.chance(LITTER_SHARE);
        let velocity = if is_litter {
            let sideways = random.heading() * random.between(0.0, LITTER_SIDEWAYS);
            (way * random.within(LITTER_ONWARD) + sideways.extend(0.0)) * push
        } else {
            way * self.speed_at(place) * random.log_normal(SPEED_SPREAD)
        };
        let span = scale.of(CURL_SPAN);
        let rise = |way: DVec2| {
            (self.speed_at(place + way * span) - self.speed_at(place - way * span)) / (2.0 * span)
        };
        let curl = -DVec2::new(rise(DVec2::X), rise(DVec2::Y)).perp() * heading.z.signum() * CURL;
        let tumble = random.direction() * random.within(TUMBLE) * push / spin_radius(shape, scale);
        Motion { velocity, spin: curl.extend(0.0) + tumble }
    }
}
