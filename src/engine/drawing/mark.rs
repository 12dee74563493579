//! The things that are drawn: lines, fills, text and patches of a picture.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::quality::FixedState;
use glam::DMat3;
use smallvec::SmallVec;

use super::colour::Rgb;
use super::font::ShapedLine;
use super::rect::Pixel;
use super::texture::Texture;
use super::words_shown::Passage;

/// An amount of ink, from none to 255.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(pub u8);

impl Ink {
    /// `share` is from 0 to 1.
    pub fn of(share: f64) -> Self {
        Self((share * 255.0 + 0.5) as u8)
    }
}

/// An opacity runs from 0, which is clear, to 255, which hides all.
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

/// Most marks have few points, and so need no allocation.
pub type Points = SmallVec<[Pixel; 7]>;

#[derive(Debug, Clone)]
pub enum Mark {
    /// Where lines meet the brighter one shows, so a crack that two shards draw is not doubled.
    Line {
        points: Points,
        is_closed: bool,
        pen: Pen,
    },
    /// A line that swells, given by its outline. It combines with others as a line does.
    Ribbon {
        points: Points,
        ink: Ink,
    },
    /// A see-through fill. Washes build up where they overlap.
    Wash {
        points: Points,
        ink: Ink,
    },
    /// A fill that hides a share of what is behind it, and shows that share of its own ink instead.
    Veil {
        points: Points,
        ink: Ink,
        opacity: Opacity,
    },
    /// A solid fill of several polygons that are wound alike. They are filled as one, so no seam
    /// shows between them.
    Solid {
        outlines: Vec<Points>,
        ink: Ink,
    },
    Text(Box<Text>),
    Patch(Box<Patch>),
    /// A mark in a colour of its own, whose ink is how well it covers. It needs a full-colour
    /// drawing.
    Tinted(Rgb, Box<Mark>),
    /// Marks that the raster knows by one hash. Only a drawing that goes straight to pixels has
    /// any.
    Bundle(Arc<Bundle>),
}

/// Marks that stand still together, or that all move.
#[derive(Debug)]
pub struct Bundle {
    marks: Vec<Mark>,
    /// A still bundle is hashed once, for all the frames that it is in. A moving one has no hash
    /// here.
    hash: Option<u64>,
}

impl Bundle {
    /// A bundle of moving marks has at most this many, so that threads can share the work evenly.
    const MOST_MOVING: usize = 64;

    pub fn still(marks: Vec<Mark>) -> Arc<Self> {
        Arc::new(Self { hash: Some(FixedState::default().hash_one(&marks)), marks })
    }
}

impl Mark {
    pub fn segment(ends: [Pixel; 2], pen: Pen) -> Self {
        Self::Line { points: Points::from_slice(&ends), is_closed: false, pen }
    }

    pub fn outline(points: Points, pen: Pen) -> Self {
        Self::Line { points, is_closed: true, pen }
    }

    /// Hides all that is behind it.
    pub fn blank(points: impl IntoIterator<Item = Pixel>) -> Self {
        Self::Veil { points: points.into_iter().collect(), ink: Ink(0), opacity: Opacity::SOLID }
    }

    /// Appends the mark to `marks`. A solid that follows one of the same ink joins it, so that they
    /// have no seam.
    pub fn add_to(self, marks: &mut Vec<Self>) {
        match (marks.last_mut(), self) {
            (Some(Self::Solid { outlines, ink }), Self::Solid { outlines: more, ink: same })
                if *ink == same =>
            {
                outlines.extend(more)
            }
            (_, mark) => marks.push(mark),
        }
    }

    /// Appends the mark to the moving bundle that ends `marks`, or starts such a bundle.
    pub fn add_to_bundle(self, marks: &mut Vec<Self>) {
        if let Some(Self::Bundle(last)) = marks.last_mut()
            && last.hash.is_none()
            && last.marks.len() < Bundle::MOST_MOVING
            && let Some(last) = Arc::get_mut(last)
        {
            return last.marks.push(self);
        }
        let mut bundled = Vec::with_capacity(Bundle::MOST_MOVING / 4);
        bundled.push(self);
        marks.push(Self::Bundle(Arc::new(Bundle { marks: bundled, hash: None })));
    }

    pub fn is_moving_bundle(&self) -> bool {
        matches!(self, Self::Bundle(bundle) if bundle.hash.is_none())
    }

    /// Returns the marks of a bundle, or else itself.
    pub fn parts(&self) -> &[Self] {
        if let Self::Bundle(bundle) = self { &bundle.marks } else { std::slice::from_ref(self) }
    }

    /// Whether the mark is too small to change a pixel visibly. Cutting marks by depth leaves many
    /// such scraps.
    pub fn is_unseen(&self) -> bool {
        /// A line shows from this length in pixels, and a fill from this area in square pixels.
        const LEAST: f32 = 0.25;
        /// A polygon with more corners is seldom so small, and is not worth measuring.
        const MOST_CORNERS: usize = 5;
        match self {
            Self::Line { points, is_closed: false, .. } => {
                matches!(points[..], [a, b] if a.distance_squared(b) < LEAST * LEAST)
            }
            Self::Ribbon { points, .. } | Self::Wash { points, .. } => match points.split_first() {
                Some((&first, rest)) if rest.len() < MOST_CORNERS => {
                    let triangle =
                        |&[a, b]: &[Pixel; 2]| (a - first).perp_dot(b - first).abs() / 2.0;
                    rest.array_windows().map(triangle).sum::<f32>() < LEAST
                }
                _ => false,
            },
            _ => false,
        }
    }

    pub fn passage(&self) -> Option<&Arc<Passage>> {
        match self {
            Self::Text(text) => text.passage.as_ref(),
            Self::Tinted(_, mark) => mark.passage(),
            _ => None,
        }
    }

    pub fn tinted(self, colour: Option<Rgb>) -> Self {
        match colour {
            Some(colour) => Self::Tinted(colour, Box::new(self)),
            None => self,
        }
    }

    pub fn untinted(&self) -> (Option<Rgb>, &Self) {
        match self {
            Self::Tinted(colour, mark) => (Some(*colour), mark),
            mark => (None, mark),
        }
    }

    pub fn shift(&mut self, by: Pixel) {
        let shift = |points: &mut Points| points.iter_mut().for_each(|point| *point += by);
        match self {
            Self::Line { points, .. }
            | Self::Ribbon { points, .. }
            | Self::Wash { points, .. }
            | Self::Veil { points, .. } => shift(points),
            Self::Solid { outlines, .. } => outlines.iter_mut().for_each(shift),
            Self::Text(text) => text.at += by,
            Self::Tinted(_, mark) => mark.shift(by),
            Self::Bundle(bundle) => {
                let mut marks = bundle.marks.clone();
                marks.iter_mut().for_each(|mark| mark.shift(by));
                *bundle = Bundle::still(marks);
            }
            Self::Patch(patch) => {
                patch.outlines.iter_mut().for_each(shift);
                patch.to_texture *= DMat3::from_translation(-by.as_dvec2());
            }
        }
    }
}

#[derive(Debug, Clone)]
pub struct Text {
    /// The line has no control characters.
    pub line: ShapedLine,
    /// This point is on the baseline.
    pub at: Pixel,
    pub anchor: Anchor,
    /// The size is in pixels to the em.
    pub size: f32,
    pub ink: Ink,
    /// This is the passage that it is a line of, if it has been set as one.
    pub passage: Option<Arc<Passage>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    Middle,
}

impl Anchor {
    /// The share of a line that lies to its left.
    pub fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
        }
    }
}

impl Text {
    pub fn width(&self) -> f32 {
        self.line.width * self.size
    }

    pub fn left(&self) -> f32 {
        self.at.x - self.anchor.share() * self.width()
    }
}

/// A part of a picture, seen in perspective. It hides what was laid down before it.
#[derive(Debug, Clone)]
pub struct Patch {
    /// The outlines are all wound alike. Where they overlap, the picture is laid down once.
    pub outlines: Vec<Points>,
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
    /// `light` runs from −1 for black to 1 for white.
    pub fn of(light: f64) -> Self {
        Self { grey: if light > 0.0 { 255 } else { 0 }, amount: Opacity::of(light.abs()) }
    }
}

/// Marks that hash alike give the same pixels, which is how a still one is known again.
impl Hash for Mark {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        let points: &[Pixel] = match self {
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
            Self::Solid { outlines, ink } => {
                ink.hash(state);
                outlines.iter().for_each(|outline| hash_points(outline, state));
                &[]
            }
            Self::Tinted(colour, mark) => return (colour, mark).hash(state),
            Self::Bundle(bundle) => match bundle.hash {
                Some(hash) => return hash.hash(state),
                None => return bundle.marks.hash(state),
            },
            Self::Text(text) => {
                (&text.line.content, text.line.font.address()).hash(state);
                (text.anchor, text.size.to_bits(), text.ink).hash(state);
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
