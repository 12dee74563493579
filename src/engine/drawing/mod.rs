//! What a picture is made of, before it is pixels or SVG: lines, fills, text and image patches.

pub mod colour;
pub mod texture;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{DMat3, Vec2};

use crate::engine::units::Size;
use colour::{Ramp, Rgb};
use texture::Texture;

/// From the picture's top left, with y down.
pub type Pixel = Vec2;

/// The font is monospaced: each character advances by this share of the text's size.
pub const CHARACTER_WIDTH: f32 = 0.602;

#[derive(Debug, Clone)]
pub struct Drawing {
    pub size: Size,
    pub ramp: Ramp,
    /// Whether it needs full colour. The same for every frame of a sequence.
    pub has_images: bool,
    pub groups: Vec<Group>,
}

/// Marks in the order that they are laid down, all within one rectangle.
#[derive(Debug, Clone)]
pub struct Group {
    pub clip: Clip,
    pub marks: Vec<Mark>,
}

/// Where a group may draw.
#[derive(Debug, Clone, Hash)]
pub struct Clip {
    pub bounds: Rect,
    /// They do not overlap.
    pub holes: Vec<Rect>,
}

impl Group {
    pub fn new(bounds: Rect, marks: Vec<Mark>) -> Self {
        Self { clip: Clip { bounds, holes: Vec::new() }, marks }
    }
}

/// Whole pixels. `right` and `bottom` are just outside.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Rect {
    pub fn at(left: u32, top: u32, size: Size) -> Self {
        Self { left, top, right: left + size.width, bottom: top + size.height }
    }

    /// The pixels that the box from `lo` to `hi` touches.
    pub fn around(lo: Pixel, hi: Pixel) -> Self {
        Self {
            left: lo.x as u32,
            top: lo.y as u32,
            right: hi.x.ceil() as u32,
            bottom: hi.y.ceil() as u32,
        }
    }

    pub fn width(self) -> u32 {
        self.right - self.left
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    pub fn lo(self) -> Pixel {
        Pixel::new(self.left as f32, self.top as f32)
    }

    pub fn hi(self) -> Pixel {
        Pixel::new(self.right as f32, self.bottom as f32)
    }

    /// Clockwise from the top left, `margin` pixels outside the rectangle.
    pub fn corners(self, margin: f32) -> [Pixel; 4] {
        let (lo, hi) = (self.lo() - margin, self.hi() + margin);
        [lo, lo.with_x(hi.x), hi, lo.with_y(hi.y)]
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }
}

/// An amount of ink, from none to 255.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(pub u8);

impl Ink {
    /// `share` is from 0 to 1.
    pub fn of(share: f64) -> Self {
        Self((share * 255.0 + 0.5) as u8)
    }
}

/// From clear to 255, which hides all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Opacity(pub u8);

impl Opacity {
    pub const SOLID: Self = Self(255);

    /// `share` is from 0 to 1.
    pub fn of(share: f64) -> Self {
        Self(Ink::of(share).0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub ink: Ink,
}

#[derive(Debug, Clone)]
pub enum Mark {
    /// Where lines meet the brighter one shows, so a crack that two shards draw is not doubled.
    Line {
        points: Vec<Pixel>,
        is_closed: bool,
        pen: Pen,
    },
    /// A line that swells, given by its outline. It combines with others as a line does.
    Ribbon {
        points: Vec<Pixel>,
        ink: Ink,
    },
    /// A see-through fill. Washes build up where they overlap.
    Wash {
        points: Vec<Pixel>,
        ink: Ink,
    },
    /// A fill that hides a share of what is behind it, and shows that share of its own ink instead.
    Veil {
        points: Vec<Pixel>,
        ink: Ink,
        opacity: Opacity,
    },
    Text(Text),
    Patch(Box<Patch>),
    /// A mark in a colour of its own, whose ink is how well it covers. It needs a full-colour drawing.
    Tinted(Rgb, Box<Mark>),
}

impl Mark {
    pub fn segment(ends: [Pixel; 2], pen: Pen) -> Self {
        Self::Line { points: ends.to_vec(), is_closed: false, pen }
    }

    pub fn outline(points: Vec<Pixel>, pen: Pen) -> Self {
        Self::Line { points, is_closed: true, pen }
    }
}

#[derive(Debug, Clone)]
pub struct Text {
    /// One line, with no control characters.
    pub content: String,
    /// On the baseline.
    pub at: Pixel,
    pub anchor: Anchor,
    /// Pixels to the em.
    pub size: f32,
    pub ink: Ink,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Text {
    pub fn left(&self) -> f32 {
        let width = text_width(&self.content, self.size);
        match self.anchor {
            Anchor::Start => self.at.x,
            Anchor::Middle => self.at.x - width / 2.0,
            Anchor::End => self.at.x - width,
        }
    }
}

pub fn text_width(content: &str, size: f32) -> f32 {
    content.chars().count() as f32 * CHARACTER_WIDTH * size
}

/// A part of a picture, seen in perspective. It hides what was laid down before it.
#[derive(Debug, Clone)]
pub struct Patch {
    /// All wound alike. Where they overlap, the picture is laid down once.
    pub outlines: Vec<Vec<Pixel>>,
    pub texture: Arc<Texture>,
    /// Takes a pixel (x, y, 1) to homogeneous fractions of the texture, from its top left.
    pub to_texture: DMat3,
    pub shade: Shade,
}

/// A picture's colours, mixed toward a grey.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shade {
    pub grey: u8,
    pub amount: Opacity,
}

impl Shade {
    /// From −1 for black to 1 for white.
    pub fn of(light: f64) -> Self {
        Self { grey: if light > 0.0 { 255 } else { 0 }, amount: Opacity::of(light.abs()) }
    }
}

/// Marks that hash alike give the same pixels, which is how a still one is known again.
impl Hash for Mark {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        let points = match self {
            Self::Line { points, is_closed, pen } => {
                (is_closed, pen.width.to_bits(), pen.ink).hash(state);
                points
            }
            Self::Ribbon { points, ink } | Self::Wash { points, ink } => {
                ink.hash(state);
                points
            }
            Self::Veil { points, ink, opacity } => {
                (ink, opacity).hash(state);
                points
            }
            Self::Tinted(colour, mark) => return (colour, mark).hash(state),
            Self::Text(text) => {
                (&text.content, text.anchor, text.size.to_bits(), text.ink).hash(state);
                std::slice::from_ref(&text.at)
            }
            Self::Patch(patch) => {
                (Arc::as_ptr(&patch.texture), patch.to_texture.to_cols_array().map(f64::to_bits))
                    .hash(state);
                patch.shade.hash(state);
                patch.outlines.iter().for_each(|outline| hash_points(outline, state));
                &[]
            }
        };
        hash_points(points, state);
    }
}

fn hash_points(points: &[Pixel], state: &mut impl Hasher) {
    for point in points {
        state.write_u64(u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits()));
    }
}
