//! A mark that still stands in the world, where it can be cut in two.

use std::sync::Arc;

use glam::DMat3;
use smallvec::SmallVec;

use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Ink, Mark, Opacity, Patch, Pen, Pixel, Points, Shade};
use crate::engine::geometry::{HalfSpace, WorldPoint, polygon};
use crate::engine::picture::camera::Camera;
use crate::engine::picture::strokes::simplified;

#[derive(Debug, Clone, Copy)]
pub struct WorldMark<'a> {
    pub points: &'a [WorldPoint],
    pub paint: &'a Paint,
    pub tint: Option<Rgb>,
}

/// What a mark is. Most become the [`Mark`] of the same name.
#[derive(Debug, Clone)]
pub enum Paint {
    Line(Pen),
    Outline(Pen),
    /// A line in another colour, a little down and to the right of where it lies.
    Shadow(Pen, Rgb),
    Ribbon(Ink),
    Wash(Ink),
    /// A wash under everything else on its surface.
    Backing(Ink),
    Veil(Ink, Opacity),
    /// A solid, whose outline is grown by this many pixels.
    Letter(Ink, f64),
    /// A solid with no ink, whose outline is grown as a letter's is.
    CrackInLetter(f64),
    Patch(Arc<Projection>),
}

/// The order within a surface, which hides nothing of itself: all its lines go over all its fills.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Backing,
    Body,
    Wash,
    Shadow,
    Line,
    /// Words on the glass hide its cracks, which are then drawn over them with no ink.
    Letter,
    CrackInLetter,
}

impl Paint {
    pub fn pass(&self) -> Pass {
        match self {
            Self::Backing(_) => Pass::Backing,
            Self::Veil(..) | Self::Patch(_) => Pass::Body,
            Self::Wash(_) => Pass::Wash,
            Self::Shadow(..) => Pass::Shadow,
            Self::Line(_) | Self::Outline(_) | Self::Ribbon(_) => Pass::Line,
            Self::Letter(..) => Pass::Letter,
            Self::CrackInLetter(_) => Pass::CrackInLetter,
        }
    }
}

/// How a picture lies on one plane.
#[derive(Debug)]
pub struct Projection {
    pub texture: Arc<Texture>,
    pub to_texture: DMat3,
    pub shade: Shade,
    /// Its outlines are grown by this many pixels.
    pub overlap: f64,
}

impl Projection {
    pub fn patch(&self, outlines: impl IntoIterator<Item = Points>) -> Option<Mark> {
        let outlines =
            Vec::from_iter(outlines.into_iter().filter_map(|seen| grown(&seen, self.overlap)));
        let texture = Arc::clone(&self.texture);
        let to_texture = self.to_texture;
        let shade = self.shade;
        (!outlines.is_empty())
            .then(|| Mark::Patch(Box::new(Patch { outlines, texture, to_texture, shade })))
    }
}

/// Moves each side of a polygon out by `pixels`. Returns `None` if it has fewer than three corners.
fn grown(seen: &[Pixel], pixels: f64) -> Option<Points> {
    let seen = Vec::from_iter(seen.iter().map(|point| point.as_dvec2()));
    let grown = polygon::inflated(&seen, pixels.copysign(polygon::area(&seen)));
    (seen.len() > 2).then(|| grown.iter().map(|point| point.as_vec2()).collect())
}

/// Polygons that are filled together must be wound alike, or they would cancel where they overlap.
fn wound_forward(mut outline: Points) -> Points {
    if polygon::area(&Vec::from_iter(outline.iter().map(|point| point.as_dvec2()))) < 0.0 {
        outline.reverse();
    }
    outline
}

impl<'a> WorldMark<'a> {
    pub fn new(points: &'a [WorldPoint], paint: &'a Paint) -> Self {
        Self { points, paint, tint: None }
    }

    /// Hands each part to `take`, with whether it is inside `half`.
    pub fn split(self, half: &HalfSpace, take: &mut dyn FnMut(WorldMark<'_>, bool)) {
        let is_inside = |point: WorldPoint| half.depth(point) > 0.0;
        let inside = self.points.iter().filter(|&&point| is_inside(point)).count();
        if inside == 0 || inside == self.points.len() {
            return take(self, inside > 0);
        }
        let crossing = |from: WorldPoint, to: WorldPoint| {
            from + (to - from) * (half.depth(from) / (half.depth(from) - half.depth(to)))
        };
        let mut part = SmallVec::<[WorldPoint; 24]>::with_capacity(self.points.len() + 3);
        let (paint, is_closed) = match *self.paint {
            Paint::Outline(pen) => (Paint::Line(pen), true),
            Paint::Line(_) | Paint::Shadow(..) => (self.paint.clone(), false),
            _ => {
                for side in [true, false] {
                    part.clear();
                    for (from, to) in polygon::sides(self.points) {
                        part.extend((is_inside(from) == side).then_some(from));
                        part.extend((is_inside(from) != is_inside(to)).then(|| crossing(from, to)));
                    }
                    take(WorldMark { points: &part, ..self }, side);
                }
                return;
            }
        };
        let mut side = is_inside(self.points[0]);
        part.push(self.points[0]);
        for (from, to) in polygon::stretches(self.points, is_closed) {
            if is_inside(to) != side {
                part.push(crossing(from, to));
                take(WorldMark { points: &part, paint: &paint, ..self }, side);
                part.drain(..part.len() - 1);
                side = !side;
            }
            part.push(to);
        }
        take(WorldMark { points: &part, paint: &paint, ..self }, side);
    }

    /// Hands what `camera` sees of it to `take`.
    pub fn project(self, camera: &Camera, take: &mut dyn FnMut(Mark)) {
        let points = self.points.iter().copied();
        let area = || Some(camera.polygon(points.clone())).filter(|points| points.len() > 2);
        let line = |points, pen| Mark::Line { points: simplified(points), is_closed: false, pen };
        let solid = |ink, overlap| {
            let outline = grown(&area()?, overlap)?;
            Some(Mark::Solid { outlines: vec![wound_forward(outline)], ink })
        };
        let mark = match *self.paint {
            Paint::Line(pen) => {
                return camera.polyline(points, |points| take(line(points, pen).tinted(self.tint)));
            }
            Paint::Shadow(pen, colour) => {
                return camera.polyline(points, |points| {
                    let mut shadow = line(points, pen);
                    shadow.shift(Pixel::splat(0.4 * pen.width));
                    take(shadow.tinted(Some(colour)));
                });
            }
            Paint::Outline(pen) => area().map(|points| Mark::outline(simplified(points), pen)),
            Paint::Ribbon(ink) => area()
                .map(simplified)
                .filter(|points| points.len() > 2)
                .map(|points| Mark::Ribbon { points, ink }),
            Paint::Wash(ink) | Paint::Backing(ink) => {
                area().map(|points| Mark::Wash { points, ink })
            }
            Paint::Veil(ink, opacity) => area().map(|points| Mark::Veil { points, ink, opacity }),
            Paint::Letter(ink, overlap) => solid(ink, overlap),
            Paint::CrackInLetter(overlap) => solid(Ink(0), overlap),
            Paint::Patch(ref projection) => projection.patch(area()),
        };
        if let Some(mark) = mark {
            take(mark.tinted(self.tint));
        }
    }
}
