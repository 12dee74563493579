//! The one language of every explaining mark, in layers, insets and legends alike.
//!
//! What is true or holds is solid and blue. What is wrong or broken is dashed and orange.
//! Construction is thin and dim, and a leader is a bowed row of dots. Where the accents are off,
//! ink stands in for both colours, and the styles of line still tell them apart.

use super::palette;
use super::sizes::DIM_INK;
use super::strokes::{circle, dashed, dots_along};
use super::text::lettering::Lettering;
use crate::engine::drawing::colour::{Ramp, Rgb};
use crate::engine::drawing::{Ink, Mark, Pen, Pixel, Points};
use crate::engine::geometry::polygon;

pub const CONSTRUCTION_INK: f64 = 0.42;
/// Ink is far stronger than an accent, so a fill that stands in for one has this share.
const INK_FOR_ACCENT: f64 = 0.45;
// These are in the code's pixels.
pub const THIN: f32 = 0.9;
const LEADER_DOT: f32 = 2.2;
const LEADER_SPACING: f32 = 5.0;
const CASING: f32 = 1.4;
/// A leader's control point is this share of its length off its chord.
const BOW: f32 = 0.22;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// It is true, or it holds.
    Sound,
    /// It is wrong, or it is broken.
    Wrong,
    /// It only helps to see the rest.
    Construction,
    /// It matters, and is neither right nor wrong.
    Neutral,
}

#[derive(Debug, Clone, Copy)]
pub struct LineCode {
    pub ramp: Ramp,
    pub has_accents: bool,
    /// Widths and lengths are given as they are in a column 720 wide, where this is 1.
    pub pixel: f32,
}

impl LineCode {
    pub fn tint(self, meaning: Meaning) -> Option<Rgb> {
        let [blue, orange, ..] = palette::hues(self.ramp).kinds;
        match meaning {
            Meaning::Sound if self.has_accents => Some(blue),
            Meaning::Wrong if self.has_accents => Some(orange),
            _ => None,
        }
    }

    /// The opaque colour of this much `ink` on the ground, with which a mark can hide an accent.
    /// There is none without accents, or without a ground.
    pub fn grey(self, ink: Ink) -> Option<Rgb> {
        let [r, g, b, _] = self.ramp.colour(ink.0);
        (self.has_accents && !self.ramp.is_transparent()).then_some(Rgb([r, g, b]))
    }

    fn text_tint(self, meaning: Meaning) -> Option<Rgb> {
        let tint = self.tint(meaning)?;
        Some(if meaning == Meaning::Wrong { palette::hues(self.ramp).orange_text } else { tint })
    }

    /// Every colour that it may give a mark.
    pub fn tints(self) -> impl Iterator<Item = Rgb> {
        [self.tint(Meaning::Sound), self.tint(Meaning::Wrong), self.text_tint(Meaning::Wrong)]
            .into_iter()
            .flatten()
    }

    pub fn pen(self, meaning: Meaning, width: f32) -> Pen {
        let ink = if meaning == Meaning::Construction { CONSTRUCTION_INK } else { 1.0 };
        Pen { width: width * self.pixel, ink: Ink::of(ink) }
    }

    /// The pixels from one dash to the next, in a line of this `width`.
    pub fn dash_period(self, width: f32) -> f32 {
        (3.8 * width).max(7.0) * self.pixel
    }

    pub fn line(self, meaning: Meaning, points: &[Pixel], width: f32) -> Vec<Mark> {
        let pen = self.pen(meaning, width);
        let marks = match meaning {
            Meaning::Wrong => dashed(points, self.dash_period(width), pen),
            _ => vec![Mark::Line { points: points.into(), is_closed: false, pen }],
        };
        self.tinted(meaning, marks)
    }

    /// Two points are one line. Each side is drawn by itself, so that every corner has a dash.
    pub fn outline(self, meaning: Meaning, points: &[Pixel], width: f32) -> Vec<Mark> {
        let sides = polygon::stretches(points, points.len() > 2);
        sides.flat_map(|(from, to)| self.line(meaning, &[from, to], width)).collect()
    }

    pub fn construction(self, points: &[Pixel]) -> Vec<Mark> {
        self.outline(Meaning::Construction, points, THIN)
    }

    /// The ink of a fill that is this `share` of the way from the ground to its colour.
    pub fn fill_ink(self, meaning: Meaning, share: f64) -> Ink {
        let stands_in = !self.has_accents && matches!(meaning, Meaning::Sound | Meaning::Wrong);
        Ink::of(if stands_in { INK_FOR_ACCENT * share } else { share })
    }

    pub fn fill(self, meaning: Meaning, points: Points, share: f64) -> Mark {
        Mark::Wash { points, ink: self.fill_ink(meaning, share) }.tinted(self.tint(meaning))
    }

    pub fn tinted(self, meaning: Meaning, marks: impl IntoIterator<Item = Mark>) -> Vec<Mark> {
        marks.into_iter().map(|mark| mark.tinted(self.tint(meaning))).collect()
    }

    /// A label takes its subject's colour.
    pub fn lettering(self, meaning: Meaning, lettering: Lettering) -> Lettering {
        let ink = if meaning == Meaning::Construction { DIM_INK } else { 1.0 };
        Lettering { ink: Ink::of(ink), tint: self.text_tint(meaning), ..lettering }
    }

    /// Leads from some words to a ring of this `radius` round `target`. No crack is dotted or
    /// bowed, and a casing keeps the cracks off it.
    pub fn leader(self, meaning: Meaning, from: Pixel, target: Pixel, radius: f32) -> Vec<Mark> {
        const STEPS: u8 = 32;
        let point = |step| bowed(from, target, f32::from(step) / f32::from(STEPS));
        let mut curve = Vec::from_iter(
            (0..=STEPS).map(point).take_while(|point| point.distance(target) > radius),
        );
        curve.extend(
            curve.last().map(|&last| target + (last - target).normalize_or_zero() * radius),
        );

        let half = (LEADER_DOT / 2.0 + CASING) * self.pixel;
        let ribs =
            curve.array_windows().map(|&[a, b]| (a, (b - a).normalize_or_zero().perp() * half));
        let casing =
            ribs.clone().map(|(at, rib)| at + rib).chain(ribs.rev().map(|(at, rib)| at - rib));
        let mut marks = Vec::from_iter((curve.len() > 2).then(|| Mark::blank(casing)));
        let mut drawn =
            dots_along(&curve, LEADER_SPACING * self.pixel, LEADER_DOT / 2.0 * self.pixel);
        drawn.push(Mark::outline(circle(target, radius), self.pen(meaning, 1.4)));
        marks.extend(self.tinted(meaning, drawn));
        marks
    }
}

/// The point that is this `part` of the way along a leader. It leaves its words steeply, and turns
/// toward its target.
pub fn bowed(from: Pixel, target: Pixel, part: f32) -> Pixel {
    let across = (target - from).perp() * BOW;
    let control = from.midpoint(target) + across * (across.x * (from.x - target.x)).signum();
    from.lerp(control, part).lerp(control.lerp(target, part), part)
}
