//! The signs that layers draw, and that the legend explains.

use super::sizes::Pens;
use super::strokes::{arrow, dashed, dot, dotted, measure};
use crate::engine::drawing::colour::Rgb;
use crate::engine::drawing::{Ink, Mark, Pen, Pixel, Points};

/// Units from one dash to the next.
pub const DASH_PERIOD: f32 = 0.75;

/// A line's weight and ink, as [`Pens::pen`] takes them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub weight: f64,
    pub ink: f64,
}

impl Stroke {
    pub fn pen(self, pens: Pens) -> Pen {
        pens.pen(self.weight, self.ink)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Symbol {
    Solid(Stroke),
    Dashed(Stroke),
    /// A row of dots, each as wide as the line would be.
    Dotted(Stroke),
    Arrow(Stroke),
    /// A line that ends at a bar across it.
    Measure(Stroke),
    Dot,
    Cross,
    /// A line from a dot.
    Path(Stroke),
    /// Arrowheads: a solid one that points down, to the front, and a hollow one that points up.
    Forward,
    Backward,
    /// A piece of coloured glass, filled with so much ink.
    Swatch(Ink),
    /// This stands for an inset.
    Panel,
}

impl Symbol {
    pub fn width(self, pens: Pens) -> f32 {
        pens.unit
            * if matches!(
                self,
                Self::Solid(_)
                    | Self::Dashed(_)
                    | Self::Dotted(_)
                    | Self::Arrow(_)
                    | Self::Measure(_)
                    | Self::Path(_)
            ) {
                1.9
            } else {
                0.9
            }
    }

    pub fn marks(self, centre: Pixel, pens: Pens) -> Vec<Mark> {
        let half = self.width(pens) / 2.0;
        let radius = 0.2 * pens.unit;
        let across = |way: Pixel| [centre - way, centre + way];
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let square = Points::from_iter(corners.map(|corner| centre + Pixel::from(corner) * half));
        let arrowhead = |down: f32| {
            let corners = [(-1.3, -0.9), (1.3, -0.9), (0.0, 1.4)];
            Points::from_iter(corners.map(|corner| centre + Pixel::from(corner) * radius * down))
        };
        let rising = Pixel::new(1.0, -1.0);
        match self {
            Self::Solid(stroke) => {
                let pen = stroke.pen(pens);
                vec![Mark::segment(across(Pixel::X * (half - pen.width / 2.0).max(0.0)), pen)]
            }
            Self::Dashed(stroke) => {
                dashed(across(Pixel::X * half), DASH_PERIOD * pens.unit, stroke.pen(pens)).collect()
            }
            Self::Dotted(stroke) => dotted(across(Pixel::X * half), stroke.pen(pens)).collect(),
            Self::Arrow(stroke) => arrow(across(Pixel::X * half), stroke.pen(pens)).into(),
            Self::Measure(stroke) => {
                measure(across(Pixel::X * half), pens.unit, stroke.pen(pens)).into()
            }
            Self::Dot => vec![node(centre, pens)],
            Self::Cross => [Pixel::ONE, rising]
                .map(|way| Mark::segment(across(way * radius), pens.pen(1.0, 1.0)))
                .into(),
            Self::Path(stroke) => vec![
                Mark::segment(across(Pixel::X * half), stroke.pen(pens)),
                node(centre - Pixel::X * half, pens),
            ],
            Self::Forward => vec![
                Mark::Wash { points: arrowhead(1.0), ink: Ink::of(1.0) },
                Mark::outline(arrowhead(1.0), pens.pen(0.9, 1.0)),
            ],
            Self::Backward => vec![
                Mark::blank(arrowhead(-1.0)),
                Mark::outline(arrowhead(-1.0), pens.pen(0.9, 1.0)),
            ],
            Self::Swatch(ink) => vec![
                Mark::Wash { points: square.clone(), ink },
                Mark::outline(square, pens.pen(1.0, 1.0)),
            ],
            Self::Panel => vec![
                Mark::outline(square, pens.pen(0.8, 0.4)),
                Mark::segment(across(Pixel::ONE * 0.55 * half), pens.pen(1.3, 1.0)),
            ],
        }
    }
}

/// Where a path starts.
pub fn node(centre: Pixel, pens: Pens) -> Mark {
    dot(centre, pens.pen(1.9, 1.0).width, Ink::of(1.0))
}

#[derive(Debug, Clone, PartialEq)]
pub struct LegendEntry {
    /// `None` for words that say something of the entries beside them.
    pub symbol: Option<Symbol>,
    pub tint: Option<Rgb>,
    pub text: String,
}

impl LegendEntry {
    pub fn new(symbol: Symbol, text: impl Into<String>) -> Self {
        Self { symbol: Some(symbol), tint: None, text: text.into() }
    }

    pub fn tinted(self, tint: Option<Rgb>) -> Self {
        Self { tint, ..self }
    }
}
