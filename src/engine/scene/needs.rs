//! What a key needs in order to have any effect.
//!
//! Each key or table declares its needs in its schema, as `x-needs`. A command tells its user of
//! any flag whose key has a need that none of its results meets.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    // The glass must be of a kind.
    Grid,
    Radial,
    /// Its cracks must form a star, as those of tempered glass do not.
    Star,
    /// Its bonds must be able to break, as those of laminated glass cannot.
    Bonds,
    Tempered,
    Laminated,
    Bullet,
    Corners,
    /// There must be a backdrop, behind clear glass.
    Backdrop,

    // The result must be of a kind.
    Cells,
    /// It must be drawn.
    Picture,
    /// It must be drawn, or be meshes.
    Shapes,
    /// It must be drawn, or say where things are in the picture.
    Camera,
    /// It must have frames that follow each other.
    Frames,
    /// Time must pass in it.
    Clock,
    /// Time must pass in it, or seem to by its streaks.
    Speed,
    /// It must be able to start again by itself.
    Loop,
    Svg,
    Gif,
    Recipe,
}

impl Need {
    /// Why a key has no effect where this is not met.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Grid
            | Self::Radial
            | Self::Star
            | Self::Bonds
            | Self::Tempered
            | Self::Laminated => "it is for another variant",
            Self::Bullet => "no hit is a bullet's",
            Self::Corners => "the pane has no corners of its own",
            Self::Backdrop => {
                "it shifts a backdrop behind clear glass, so it needs --backdrop and no --image"
            }
            Self::Cells => "only a sheet or a sweep has cells and headings",
            Self::Picture | Self::Shapes | Self::Camera => "this draws no picture",
            Self::Frames => "this has no frames to play",
            Self::Clock | Self::Speed => "time stands still in this",
            Self::Loop => "only a GIF or an animated PNG says whether it loops",
            Self::Svg => "it is for an SVG",
            Self::Gif => "it is for a GIF",
            Self::Recipe => "only a .png, .apng, .gif, .svg or .html of one scene carries a recipe",
        }
    }
}
