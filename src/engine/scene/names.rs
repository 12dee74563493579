//! The words that a scene can use.
//!
//! In a schema, `title` names the set in a refusal, and `x-aliases` has other spellings, folded.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// Gives each set of words the same derives.
macro_rules! words {
    ($($set:item)+) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        $set
    )+};
}

words! {
    #[schemars(title = "theme")]
    pub enum Theme { Dark, Light, Transparent }

    #[schemars(title = "look")]
    pub enum Look { Real, Plain, Diagram }

    #[schemars(title = "pace")]
    pub enum Pace { Real, Explain }

    #[schemars(title = "format", extend("x-aliases" = { "jpeg": "jpg" }))]
    pub enum FileFormat { Png, Apng, Gif, Jpg, Svg, Pdf, Mp4, Webm, Mov, Glb, Html, Jsonl }

    #[schemars(title = "fit")]
    pub enum Fit { Scene, Pane, Floor, Plan }

    #[schemars(title = "shard")]
    pub enum ShardDeed { Snaps, Splits }

    #[schemars(title = "shape")]
    #[schemars(extend("x-aliases" = { "rect": "rectangle", "oval": "ellipse", "circle": "ellipse" }))]
    pub enum NamedShape { Rectangle, Ellipse }

    #[schemars(title = "strength")]
    pub enum NamedStrength { Bullet, Tap, Hit, Smash, Explosion }

    #[schemars(title = "projectile")]
    pub enum ProjectileSetting { Ball, Brick, Bullet, None }

    pub enum ProjectileKind { Ball, Brick, Bullet }

    #[schemars(title = "side", extend("x-aliases" = { "back": "behind" }))]
    pub enum Side { Front, Behind }

    #[schemars(title = "layer")]
    pub enum Layer {
        Frame, Floor, Glint, Impact, Bonds, Inset, Ghost, Labels,
        Grit, Support, Hinges, Delays, Segments, Ids, Ruler, Headings,
        Wall, Projectile, Streaks, Vectors, Box, Axes,
    }

    #[schemars(title = "colouring")]
    pub enum ColourBy { None, Hit, State, Release, Fault }

    /// Glass that cracks from the point of impact.
    pub enum Glass { #[serde(rename = "radial")] Annealed, Tempered, Laminated }

    /// A version of the games' shatter code.
    pub enum GridVariant { Gta3, Re3, ViceCity, SanAndreas, Silentpatch, Exact }

    #[derive(SmartDefault)]
    #[serde(untagged)]
    #[schemars(with = "String", title = "variant", extend("enum" = Variant::all(), "x-aliases" = {
        "gtaiii": "gta3", "iii": "gta3",
        "vc": "vice-city", "gtavc": "vice-city", "gtavicecity": "vice-city",
        "sa": "san-andreas", "gtasa": "san-andreas", "gtasanandreas": "san-andreas",
    }))]
    pub enum Variant { #[default] Radial(#[default(Glass::Annealed)] Glass), Grid(GridVariant) }
}

impl Side {
    /// Returns 1 for the front and −1 for behind.
    pub fn sign(self) -> f64 {
        if self == Self::Front { 1.0 } else { -1.0 }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Front { Self::Behind } else { Self::Front }
    }
}

impl Layer {
    /// A scene calls it this, and so does an SVG.
    pub fn name(self) -> &'static str {
        serde_variant::to_variant_name(&self).unwrap_or_default()
    }
}

impl Variant {
    fn all() -> Vec<Self> {
        let radial = [Glass::Annealed, Glass::Tempered, Glass::Laminated].map(Self::Radial);
        [&radial[..], &GridVariant::ALL.map(Self::Grid)].concat()
    }

    /// Returns the name that a reader knows it by.
    pub fn real_name(self) -> String {
        match self.grid() {
            Some(GridVariant::Gta3) => "GTA III".into(),
            Some(GridVariant::ViceCity) => "Vice City".into(),
            Some(GridVariant::SanAndreas) => "San Andreas".into(),
            Some(GridVariant::Silentpatch) => "SilentPatch".into(),
            Some(GridVariant::Re3 | GridVariant::Exact) | None => self.to_string(),
        }
    }

    pub fn grid(self) -> Option<GridVariant> {
        if let Self::Grid(variant) = self { Some(variant) } else { None }
    }
}

impl GridVariant {
    /// The variants run from the oldest to the one that is always right.
    pub const ALL: [Self; 6] =
        [Self::Gta3, Self::Re3, Self::ViceCity, Self::SanAndreas, Self::Silentpatch, Self::Exact];
}

/// Each of these is shown as a scene spells it.
macro_rules! displayed {
    ($($set:ty),+) => {$(
        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )+};
}

displayed!(Variant, GridVariant, Theme, FileFormat, ProjectileKind, ShardDeed);
