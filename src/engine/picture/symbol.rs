//! The signs that layers draw, and that the legend explains.

use super::line_code::{LineCode, Meaning};
use super::strokes::{arrow, measure};
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Ink, Mark, Pen, Pixel, Points};

// These are in the line code's pixels.
const LONG: f32 = 22.0;
const SHORT: f32 = 11.0;
const STITCH: Pixel = Pixel::new(6.0, 1.8);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symbol {
    /// A line of this width.
    Line(f32),
    Arrow(f32),
    /// A line that ends at a bar across it.
    Measure(f32),
    /// A crack with stitches across it.
    Stitches,
    /// Arrowheads: a solid one that points down, to the front, and a hollow one that points up.
    Forward,
    Backward,
    /// A fill of this share of its colour.
    Swatch(f64),
    /// A fill of this share of its colour, with an edge.
    Tile(f64),
    /// This stands for an inset.
    Panel,
}

impl Symbol {
    pub fn width(self, code: LineCode) -> f32 {
        let is_long =
            matches!(self, Self::Line(_) | Self::Arrow(_) | Self::Measure(_) | Self::Stitches);
        code.pixel * if is_long { LONG } else { SHORT }
    }

    /// A line runs between these ends. Any other sign stands halfway between them.
    pub fn between(self, ends: [Pixel; 2], meaning: Meaning, code: LineCode) -> Vec<Mark> {
        let centre = ends[0].midpoint(ends[1]);
        let half = SHORT / 2.0 * code.pixel;
        let shape = |corners: &[(f32, f32)], size: f32| {
            Points::from_iter(corners.iter().map(|&corner| centre + Pixel::from(corner) * size))
        };
        let square = shape(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], half);
        let arrowhead =
            |down: f32| shape(&[(-1.3, -0.9), (1.3, -0.9), (0.0, 1.4)], 0.5 * half * down);
        let edged =
            |points: Points| code.tinted(meaning, [Mark::outline(points, code.pen(meaning, 1.0))]);
        match self {
            Self::Line(width) => code.line(meaning, &ends, width),
            Self::Arrow(width) => {
                let (shaft, head) = arrow(ends, code.pen(meaning, width));
                [code.line(meaning, &shaft, width), code.tinted(meaning, [head])].concat()
            }
            Self::Measure(width) => {
                code.tinted(meaning, measure(ends, half, code.pen(meaning, width)))
            }
            Self::Stitches => {
                let stitches = [0.25, 0.75]
                    .map(|part| stitch(ends[0].lerp(ends[1], part), ends[1] - ends[0], 1.0, code));
                [code.construction(&ends), stitches.into()].concat()
            }
            Self::Forward => {
                [vec![code.fill(meaning, arrowhead(1.0), 1.0)], edged(arrowhead(1.0))].concat()
            }
            Self::Backward => [vec![Mark::blank(arrowhead(-1.0))], edged(arrowhead(-1.0))].concat(),
            Self::Swatch(share) => vec![code.fill(meaning, square, share)],
            Self::Tile(share) => {
                [vec![code.fill(meaning, square.clone(), share)], edged(square)].concat()
            }
            Self::Panel => {
                let diagonal = shape(&[(-1.0, -1.0), (1.0, 1.0)], 0.55 * half);
                [edged(square), code.line(Meaning::Sound, &diagonal, 1.5)].concat()
            }
        }
    }

    pub fn at(self, centre: Pixel, meaning: Meaning, code: LineCode) -> Vec<Mark> {
        // A line runs half its width past each end.
        let overrun = if let Self::Line(width) = self { width * code.pixel } else { 0.0 };
        let half = Pixel::X * (self.width(code) - overrun) / 2.0;
        self.between([centre - half, centre + half], meaning, code)
    }
}

/// One stitch across a crack that runs `along`, at this share of its usual size.
pub fn stitch(at: Pixel, along: Pixel, size: f32, code: LineCode) -> Mark {
    let Pixel { x: length, y: width } = STITCH * size * code.pixel;
    // The pen's own ends make up the rest of its length.
    let half = along.normalize_or(Pixel::X).perp() * (length - 0.6 * width) / 2.0;
    Mark::segment([at - half, at + half], Pen { width, ink: Ink::of(1.0) })
        .tinted(code.tint(Meaning::Sound))
}

#[derive(Debug, Clone, PartialEq)]
pub struct LegendEntry {
    /// A remark has no symbol, and says something of the entries beside them.
    pub symbol: Option<Symbol>,
    pub meaning: Meaning,
    /// An entry for `style.colour_by` has its own colour. Any other takes its meaning's.
    pub tint: Option<Rgb>,
    pub text: String,
}

impl LegendEntry {
    pub fn new(symbol: Symbol, meaning: Meaning, text: impl Into<String>) -> Self {
        Self { symbol: Some(symbol), meaning, ..Self::remark(text) }
    }

    pub fn remark(text: impl Into<String>) -> Self {
        Self { symbol: None, meaning: Meaning::Construction, tint: None, text: text.into() }
    }

    pub fn coloured(symbol: Symbol, tint: Option<Rgb>, text: impl Into<String>) -> Self {
        Self { tint, ..Self::new(symbol, Meaning::Neutral, text) }
    }
}
