//! From marks, which combine by their own rules, to elements that are each painted over the last.

use std::borrow::Cow;
use std::slice::from_ref;
use std::sync::Arc;

use glam::DAffine2;

use super::flatten::flatten;
use crate::engine::drawing::colour::{Ramp, Rgb, scale};
use crate::engine::drawing::texture::Texture;
use crate::engine::drawing::{Drawing, Group, Ink, Mark, Opacity, Patch, Pen, Pixel, Points, Text};

/// One element has at most this many lines, since some XML parsers refuse a very long attribute.
const MOST_SUBPATHS: usize = 5000;

pub enum Element<'a> {
    Fill(Vec<Subpath<'a>>, Tone),
    Stroke(Vec<Subpath<'a>>, f32, Tone),
    Text(&'a Text, Tone),
    Picture(LaidPicture<'a>),
}

pub struct LaidPicture<'a> {
    pub texture: &'a Arc<Texture>,
    /// With a grey, only the picture's silhouette is drawn, in that grey, to shade it.
    pub grey: Option<u8>,
    pub clip: Vec<Subpath<'a>>,
    /// It takes fractions of the whole picture to pixels.
    pub map: DAffine2,
    pub opacity: Opacity,
}

#[derive(Clone)]
pub struct Subpath<'a> {
    pub points: Cow<'a, [Pixel]>,
    pub is_closed: bool,
}

impl<'a> Subpath<'a> {
    pub fn closed(points: impl Into<Cow<'a, [Pixel]>>) -> Self {
        Self { points: points.into(), is_closed: true }
    }
}

#[derive(Clone, Copy)]
pub struct Tone {
    pub colour: Rgb,
    pub opacity: Opacity,
}

/// Returns the elements that paint `group`, which is one of `drawing`'s.
pub fn elements<'a>(drawing: &Drawing, group: &'a Group) -> Vec<Element<'a>> {
    Converter { ramp: drawing.ramp, has_pictures: drawing.has_pictures, elements: Vec::new() }
        .convert(&group.marks)
}

/// Returns the polygons in which `group` erases earlier groups. Only a transparent drawing has any,
/// since it has no background to paint over them with.
pub fn solids<'a>(drawing: &Drawing, group: &'a Group) -> impl Iterator<Item = &'a [Pixel]> {
    let marks = if drawing.ramp.is_transparent() { &group.marks[..] } else { &[] };
    marks.iter().filter_map(|mark| match mark {
        Mark::Veil { points, opacity: Opacity::SOLID, .. } => Some(&points[..]),
        _ => None,
    })
}

struct Converter<'a> {
    ramp: Ramp,
    has_pictures: bool,
    elements: Vec<Element<'a>>,
}

impl<'a> Converter<'a> {
    fn convert(mut self, marks: &'a [Mark]) -> Vec<Element<'a>> {
        let line_colour = |mark| {
            Some(Mark::untinted(mark))
                .filter(|(_, mark)| line(mark).is_some())
                .map(|(tint, _)| tint)
        };
        let go_together = |a, b| line_colour(a).is_some() && line_colour(a) == line_colour(b);
        let mut rest = marks;
        while let Some(first) = rest.first() {
            let run;
            (run, rest) = rest.split_at(
                1 + rest[1..].iter().take_while(|&next| go_together(first, next)).count(),
            );
            let (tint, mark) = first.untinted();
            match mark {
                Mark::Wash { points, ink } => {
                    self.fill(from_ref(points), self.see_through(tint, *ink))
                }
                Mark::Veil { points, ink, opacity } => {
                    self.fill(from_ref(points), self.veil(*ink, *opacity))
                }
                Mark::Text(text) => {
                    self.elements.push(Element::Text(text, self.solid(tint, text.ink)))
                }
                Mark::Solid { outlines, ink } => {
                    self.fill(outlines, self.veil(*ink, Opacity::SOLID))
                }
                Mark::Patch(patch) => self.patch(patch),
                _ => self.lines(tint, run),
            }
        }
        self.elements
    }

    fn fill(&mut self, outlines: &'a [Points], tone: Tone) {
        for some in outlines.chunks(MOST_SUBPATHS) {
            let polygons = some.iter().filter(|outline| outline.len() > 2);
            let paths = Vec::from_iter(polygons.map(|outline| Subpath::closed(&outline[..])));
            if tone.opacity.0 > 0 && !paths.is_empty() {
                self.elements.push(Element::Fill(paths, tone));
            }
        }
    }

    fn see_through(&self, tint: Option<Rgb>, Ink(ink): Ink) -> Tone {
        Tone { colour: tint.unwrap_or(self.ramp.ink), opacity: Opacity(ink) }
    }

    /// With no background to fade toward, a veil only adds its ink.
    fn veil(&self, Ink(ink): Ink, opacity: Opacity) -> Tone {
        if self.ramp.is_transparent() {
            return self.see_through(None, Ink(scale(ink, opacity.0)));
        }
        let [r, g, b, _] = self.ramp.colour(ink);
        Tone { colour: Rgb([r, g, b]), opacity }
    }

    /// Over a plain background, paint is the mixed colour, so that lines do not build up where they
    /// meet.
    fn solid(&self, tint: Option<Rgb>, ink: Ink) -> Tone {
        if self.has_pictures || tint.is_some() {
            self.see_through(tint, ink)
        } else {
            self.veil(ink, Opacity::SOLID)
        }
    }

    /// Paints the faintest lines first, so that the brighter line shows where two meet. Lines of
    /// one pen share a path, so that a crack that two shards draw is not doubled.
    fn lines(&mut self, tint: Option<Rgb>, marks: &'a [Mark]) {
        let mut lines = Vec::from_iter(marks.iter().filter_map(|mark| line(mark.untinted().1)));
        lines.sort_by(|(a, _), (b, _)| a.ink.cmp(&b.ink).then(a.width.total_cmp(&b.width)));
        for alike in
            lines.chunk_by(|(a, _), (b, _)| a == b).flat_map(|alike| alike.chunks(MOST_SUBPATHS))
        {
            let (Pen { width, ink }, _) = alike[0];
            let paths = alike.iter().map(|(_, path)| path.clone()).collect();
            let tone = self.solid(tint, ink);
            self.elements.push(if width == 0.0 {
                Element::Fill(paths, tone)
            } else {
                Element::Stroke(paths, width, tone)
            });
        }
    }

    fn patch(&mut self, patch: &'a Patch) {
        for part in flatten(patch) {
            let clip = Vec::from_iter(part.pixels().map(Subpath::closed));
            let lay = |grey, opacity| {
                Element::Picture(LaidPicture {
                    texture: &patch.texture,
                    grey,
                    clip: clip.clone(),
                    map: part.map,
                    opacity,
                })
            };
            self.elements.push(lay(None, Opacity::SOLID));
            let grey = patch.shade.grey;
            let opacity = patch.shade.amount;
            if opacity.0 > 0 {
                self.elements.push(if patch.texture.is_opaque() {
                    Element::Fill(clip.clone(), Tone { colour: Rgb([grey; 3]), opacity })
                } else {
                    lay(Some(grey), opacity)
                });
            }
        }
    }
}

/// A ribbon is a filled shape, which a pen of no width stands for.
fn line(mark: &Mark) -> Option<(Pen, Subpath<'_>)> {
    match mark {
        Mark::Line { points, is_closed, pen } if points.len() > 1 => {
            Some((*pen, Subpath { points: points[..].into(), is_closed: *is_closed }))
        }
        Mark::Ribbon { points, ink } if points.len() > 2 => {
            Some((Pen { width: 0.0, ink: *ink }, Subpath::closed(&points[..])))
        }
        _ => None,
    }
}
