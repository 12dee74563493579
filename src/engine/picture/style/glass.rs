//! How one cell's glass is drawn, resolved once from its look and its variant.
//!
//! The layers read this, and never ask what kind of glass they are drawing.

use crate::engine::scene::{Glass, Scene, Variant};

/// The side of a typical piece of laminated glass's web, in metres on the default pane.
const WEB_PIECE: f64 = 0.045;
/// A hairline's ink goes this share of the way to full over a picture, and this share in laminated
/// glass, whose cracks never part and are white where the plies come unstuck.
const OVER_PICTURE: f64 = 0.5;
const LAMINATED_LIFT: f64 = 0.4;

#[derive(Debug, Clone, Copy)]
pub struct GlassStyle {
    /// Whether each shard is its straight outline in one even line, and not a slab with cracks.
    pub is_outlined: bool,
    pub body: Body,
    pub shards: Shards,
    pub shading: Shading,
    /// Where the glass breaks into small pieces all over, this is the side of one in metres. Their
    /// outlines are drawn finely enough to tell them apart.
    pub crazing: Option<f64>,
    /// This is the share of the way to full ink that a hairline is raised.
    pub hairline_lift: f64,
    /// Whether thin pieces in the pile are dimmed. A pile of nothing but dice would vanish.
    pub dims_needles: bool,
}

/// What is between a shard's edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// It takes the light, and what is behind it shows through.
    Clear,
    /// It has one faint, even tone.
    Flat,
    /// It hides what is behind it, so that a fill under it shows only in the gaps.
    Opaque,
}

/// What becomes of the pane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shards {
    /// They come to look like debris as they stray from their places, and throw off chips and dust.
    Debris,
    /// They look the same wherever they are, as a game's do, and throw up only a few specks.
    Sprites,
}

/// How a shard's face answers its slope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    /// It follows the light a little.
    Gentle,
    /// It is lit on one side of a dent, and shaded on the other.
    Dented,
    /// It stands out from its neighbours whichever way it tilts.
    Faceted,
}

impl GlassStyle {
    pub fn new(scene: &Scene, is_opaque: bool) -> Self {
        let settings = &scene.simulation;
        let usual = Self {
            is_outlined: scene.is_plain(),
            body: match scene.is_diagram() {
                _ if is_opaque => Body::Opaque,
                true => Body::Flat,
                false => Body::Clear,
            },
            shards: Shards::Debris,
            shading: Shading::Faceted,
            crazing: None,
            hairline_lift: 0.0,
            dims_needles: true,
        };
        let mut style = match settings.variant {
            Variant::Radial(Glass::Annealed) => usual,
            Variant::Radial(Glass::Tempered) => {
                Self { crazing: Some(settings.fragment_size.0), dims_needles: false, ..usual }
            }
            Variant::Radial(Glass::Laminated) => Self {
                shading: Shading::Dented,
                crazing: Some(WEB_PIECE * settings.pane.scale()),
                hairline_lift: LAMINATED_LIFT,
                ..usual
            },
            Variant::Grid(_) => Self { shards: Shards::Sprites, shading: Shading::Gentle, ..usual },
        };
        if scene.cell.has_pictures() {
            style.hairline_lift = OVER_PICTURE;
        }
        style
    }

    pub fn makes_debris(self) -> bool {
        self.shards == Shards::Debris
    }
}
