//! A mark that still stands in the world, where it can be cut in two.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::camera::Camera;
use super::strokes::simplified;
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Ink, Mark, Opacity, Patch, Pen, Pixel, Shade};
use crate::engine::geometry::{HalfSpace, WorldPoint, polygon};

#[derive(Debug, Clone)]
pub struct WorldMark {
    points: Vec<DVec3>,
    paint: Paint,
    tint: Option<Rgb>,
}

/// As the marks of the same names.
#[derive(Debug, Clone)]
pub enum Paint {
    Line(Pen),
    Outline(Pen),
    /// A line in another colour, a little down and to the right of where it lies.
    Shadow(Pen, Rgb),
    Ribbon(Ink),
    Wash(Ink),
    Veil(Ink, Opacity),
    Patch(Arc<Projection>),
}

/// How a picture lies on one plane.
#[derive(Debug)]
pub struct Projection {
    pub texture: Arc<Texture>,
    pub to_texture: DMat3,
    pub shade: Shade,
    /// Pixels by which its outlines are grown.
    pub overlap: f64,
}

impl Projection {
    pub fn patch(&self, outlines: impl IntoIterator<Item = Vec<Pixel>>) -> Option<Mark> {
        let grown = |seen: Vec<Pixel>| {
            let seen = Vec::from_iter(seen.iter().map(|point| point.as_dvec2()));
            let grown = polygon::inflated(&seen, self.overlap.copysign(polygon::area(&seen)));
            (seen.len() > 2).then(|| grown.iter().map(|point| point.as_vec2()).collect())
        };
        let outlines = Vec::from_iter(outlines.into_iter().filter_map(grown));
        let (texture, to_texture, shade) = (Arc::clone(&self.texture), self.to_texture, self.shade);
        (!outlines.is_empty())
            .then(|| Mark::Patch(Box::new(Patch { outlines, texture, to_texture, shade })))
    }
}

impl WorldMark {
    pub fn new(points: impl IntoIterator<Item = WorldPoint>, paint: Paint) -> Self {
        Self { points: points.into_iter().map(|point| point.0).collect(), paint, tint: None }
    }

    /// Gives a line or a wash a colour, unless it has one.
    pub fn tint(&mut self, colour: Option<Rgb>) {
        if matches!(
            self.paint,
            Paint::Line(_) | Paint::Outline(_) | Paint::Ribbon(_) | Paint::Wash(_)
        ) {
            self.tint = self.tint.or(colour);
        }
    }

    pub fn tinted(mut self, colour: Option<Rgb>) -> Self {
        self.tint(colour);
        self
    }

    pub fn points(&self) -> impl Iterator<Item = WorldPoint> + '_ {
        self.points.iter().copied().map(WorldPoint)
    }

    /// Hands each part to `take`, with whether it is inside `half`.
    pub fn split(mut self, half: &HalfSpace, mut take: impl FnMut(Self, bool)) {
        let depth = |point: DVec3| half.depth(WorldPoint(point));
        let inside = self.points.iter().filter(|&&point| depth(point) > 0.0).count();
        if inside == 0 || inside == self.points.len() {
            return take(self, inside > 0);
        }
        if let Paint::Outline(pen) = self.paint {
            self.points.push(self.points[0]);
            self.paint = Paint::Line(pen);
        }
        let part = |points| Self { points, paint: self.paint.clone(), tint: self.tint };
        if !matches!(self.paint, Paint::Line(_) | Paint::Shadow(..)) {
            for sign in [1.0, -1.0] {
                let mut points = self.points.clone();
                polygon::clip(&mut points, |point| sign * depth(point));
                take(part(points), sign > 0.0);
            }
            return;
        }
        let (mut stretch, mut is_inside) = (vec![self.points[0]], depth(self.points[0]) > 0.0);
        for &[from, to] in self.points.array_windows() {
            if (depth(to) > 0.0) != is_inside {
                let crossing = from.lerp(to, depth(from) / (depth(from) - depth(to)));
                stretch.push(crossing);
                take(part(std::mem::replace(&mut stretch, vec![crossing])), is_inside);
                is_inside = !is_inside;
            }
            stretch.push(to);
        }
        take(part(stretch), is_inside);
    }

    /// Hands what `camera` sees of it to `take`.
    pub fn project(&self, camera: &Camera, mut take: impl FnMut(Mark)) {
        let take = |mark: Mark| take(mark.tinted(self.tint));
        let area = || Some(camera.polygon(self.points())).filter(|points| points.len() > 2);
        let lines = |pen: Pen, shift: f32| {
            camera.polyline(self.points()).into_iter().map(simplified).map(move |mut points| {
                points.iter_mut().for_each(|point| *point += shift);
                Mark::Line { points, is_closed: false, pen }
            })
        };
        let mark = match self.paint {
            Paint::Line(pen) => return lines(pen, 0.0).for_each(take),
            Paint::Shadow(pen, colour) => {
                let tinted = |line| Mark::Tinted(colour, Box::new(line));
                return lines(pen, 0.4 * pen.width).map(tinted).for_each(take);
            }
            Paint::Outline(pen) => area().map(|points| Mark::outline(simplified(points), pen)),
            Paint::Ribbon(ink) => area()
                .map(simplified)
                .filter(|points| points.len() > 2)
                .map(|points| Mark::Ribbon { points, ink }),
            Paint::Wash(ink) => area().map(|points| Mark::Wash { points, ink }),
            Paint::Veil(ink, opacity) => area().map(|points| Mark::Veil { points, ink, opacity }),
            Paint::Patch(ref projection) => projection.patch(area()),
        };
        mark.into_iter().for_each(take);
    }
}
