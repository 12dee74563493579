//! Marks that have been rasterised, each kept as the blocks of pixels that it touches.

use std::ops::Range;
use std::sync::Arc;

use super::frame::BAND_ROWS;
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::lanes::{Amounts, BLOCK};
use crate::engine::drawing::{Ink, Mark, Opacity, Patch};

/// A block, repeated to the right. No picture has a side too long for 16 bits.
///
/// The last block of a row may overhang the picture, with no ink where it does.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub y: u16,
    pub x: u16,
    pub repeats: u16,
    pub ink: [u8; BLOCK],
}

#[derive(Clone)]
pub enum Blend {
    Brightest,
    BuildUp,
    /// In this blend and the two after it, the runs hold opacity and not ink.
    Toward(Ink),
    Paint(Rgb),
    Cover(Arc<Patch>),
}

/// The part of a sprite that lies in one band.
#[derive(Clone, Copy)]
pub struct SpriteSlice<'a> {
    pub blend: &'a Blend,
    pub runs: &'a [Run],
}

/// A list of sprites. Most are a few runs, so they share their lists and none has an allocation.
#[derive(Default)]
pub struct Sprites {
    /// Each sprite is a range of `parts`.
    sprites: Vec<Range<u32>>,
    /// Each part is a band's index, a blend, and a range of `runs`.
    parts: Vec<(u16, Blend, Range<u32>)>,
    runs: Vec<Run>,
}

/// This is one sprite, as its list and its place in that.
#[derive(Clone, Copy)]
pub struct Sprite<'a>(&'a Sprites, usize);

impl<'a> Sprite<'a> {
    /// Returns each band that it has pixels in, with those pixels.
    #[inline]
    pub fn slices(self) -> impl Iterator<Item = (usize, SpriteSlice<'a>)> {
        let Self(Sprites { sprites, parts, runs }, index) = self;
        let place = &sprites[index];
        let slice = move |(band, blend, place): &'a (u16, Blend, Range<u32>)| {
            (
                usize::from(*band),
                SpriteSlice { blend, runs: &runs[place.start as usize..place.end as usize] },
            )
        };
        parts[place.start as usize..place.end as usize].iter().map(slice)
    }
}

impl Sprites {
    pub fn with_room_for(marks: usize) -> Self {
        /// A typical mark has this many runs.
        const RUNS: usize = 12;
        Self {
            sprites: Vec::with_capacity(marks),
            parts: Vec::with_capacity(marks + marks / 2),
            runs: Vec::with_capacity(RUNS * marks),
        }
    }

    pub fn get(&self, index: usize) -> Sprite<'_> {
        Sprite(self, index)
    }

    pub fn iter(&self) -> impl Iterator<Item = Sprite<'_>> {
        (0..self.sprites.len()).map(|index| self.get(index))
    }

    /// Joins consecutive sprites, with each of `counts` saying how many make the next joined one.
    ///
    /// Lines that follow each other in one band become one part, which saves much when they are
    /// laid. Parts are moved down over those that this frees, so `end` never passes the one being
    /// read.
    pub fn join(&mut self, counts: impl Iterator<Item = usize>) {
        let mut singles = std::mem::take(&mut self.sprites).into_iter();
        let mut end = 0;
        for count in counts {
            let first = end;
            for index in singles.by_ref().take(count).flatten() {
                let (band, blend, runs) = self.parts[index as usize].clone();
                match (self.parts[first..end].last_mut(), &blend) {
                    (Some((same, Blend::Brightest, last)), Blend::Brightest) if *same == band => {
                        last.end = runs.end
                    }
                    _ => {
                        self.parts[end] = (band, blend, runs);
                        end += 1;
                    }
                }
            }
            self.sprites.push(first as u32..end as u32);
        }
        self.parts.truncate(end);
    }

    /// Adds the sprite of `mark`, whose coverage `cover` gives.
    #[inline]
    pub fn add(&mut self, mark: &Mark, cover: impl FnOnce(&mut Coverage<'_>)) {
        let (blend, ink) = blend(mark);
        let sealing = match *mark.untinted().1 {
            Mark::Veil { opacity, .. } => Some(Amounts::all(sealing(opacity))),
            _ => None,
        };
        let mut start = self.runs.len();
        let first = self.parts.len() as u32;
        cover(&mut Coverage {
            runs: &mut self.runs,
            ink: Amounts::all(ink.0),
            sealing,
            next: [u16::MAX; 2],
            last: [0; BLOCK],
        });
        let band = |run: &Run| run.y / BAND_ROWS as u16;
        while let rest @ [top, .., bottom] | rest @ [top @ bottom] = &self.runs[start..] {
            let is_all = band(top) == band(bottom);
            let count = if is_all {
                rest.len()
            } else {
                rest.partition_point(|run| band(run) == band(top))
            };
            self.parts.push((band(top), blend.clone(), start as u32..(start + count) as u32));
            start += count;
        }
        self.sprites.push(first..self.parts.len() as u32);
    }
}

/// Takes a mark's blocks row by row, from the left.
pub struct Coverage<'a> {
    runs: &'a mut Vec<Run>,
    ink: Amounts,
    sealing: Option<Amounts>,
    /// A block at `next` whose ink equals `last` only lengthens the last run.
    next: [u16; 2],
    last: [u8; BLOCK],
}

impl Coverage<'_> {
    #[inline(always)]
    pub fn push(&mut self, x: usize, y: usize, covered: Amounts) {
        let sealed = self
            .sealing
            .map_or(covered, |sealing| covered.plus(covered.scale(covered.rest()).scale(sealing)));
        let x = x as u16;
        let y = y as u16;
        let ink = sealed.scale(self.ink).bytes();
        if ink == [0; BLOCK] {
            return;
        }
        match self.runs.last_mut() {
            Some(run) if (ink == self.last) & ([x, y] == self.next) => run.repeats += 1,
            _ => self.runs.push(Run { y, x, repeats: 1, ink }),
        }
        self.next = [x + BLOCK as u16, y];
        self.last = ink;
    }
}

/// Returns how a mark is laid, and the value that a wholly covered pixel of its sprite has.
fn blend(mark: &Mark) -> (Blend, Ink) {
    match mark {
        Mark::Line { pen, .. } => (Blend::Brightest, pen.ink),
        Mark::Ribbon { ink, .. } => (Blend::Brightest, *ink),
        Mark::Text(text) => (Blend::Brightest, text.ink),
        // Only its parts are ever rasterised.
        Mark::Bundle(_) => (Blend::Brightest, Ink(0)),
        Mark::Wash { ink, .. } => (Blend::BuildUp, *ink),
        Mark::Veil { ink, opacity, .. } => (Blend::Toward(*ink), Ink(opacity.0)),
        Mark::Solid { ink, .. } => (Blend::Toward(*ink), Ink(255)),
        Mark::Patch(patch) => {
            let picture = Patch { outlines: Vec::new(), texture: patch.texture.clone(), ..**patch };
            (Blend::Cover(Arc::new(picture)), Ink(255))
        }
        Mark::Tinted(colour, mark) => (Blend::Paint(*colour), blend(mark).1),
    }
}

/// How far partial coverage is raised, so that two veils that share a pixel hide as much as one
/// over all of it.
fn sealing(Opacity(opacity): Opacity) -> u8 {
    (255 * u32::from(opacity) / (510 - u32::from(opacity))) as u8
}
