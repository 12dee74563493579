//! The words that a scene can use, matched in any case and spacing.

use crate::engine::words::spelling::folded;

/// A closed set of words.
pub trait Named: Copy + PartialEq + 'static {
    const NOUN: &'static str;
    /// Each value with its spellings, the proper one first.
    const NAMES: &'static [(Self, &'static [&'static str])];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, _)| *value == self).map_or("", |(_, names)| names[0])
    }

    fn names() -> Vec<&'static str> {
        Self::NAMES.iter().map(|(_, names)| names[0]).collect()
    }

    fn from_name(word: &str) -> Option<Self> {
        let word = folded(word);
        Self::NAMES
            .iter()
            .find(|(_, names)| names.iter().any(|name| folded(name) == word))
            .map(|(value, _)| *value)
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident, $noun:literal: $($value:ident = [$($spelling:literal),+]),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($value),+
        }

        impl Named for $name {
            const NOUN: &'static str = $noun;
            const NAMES: &'static [(Self, &'static [&'static str])] = &[$((Self::$value, &[$($spelling),+])),+];
        }
    };
}

named!(Theme, "theme": Dark = ["dark"], Light = ["light"], Transparent = ["transparent"]);
named!(Fit, "fit": Scene = ["scene"], Pane = ["pane"]);
named!(Shape, "shape": Rectangle = ["rectangle", "rect"], Ellipse = ["ellipse", "oval", "circle"]);
named!(Blow, "strength":
    Bullet = ["bullet"], Tap = ["tap"], Hit = ["hit"], Smash = ["smash"], Explosion = ["explosion"]);
named!(Layer, "layer":
    Frame = ["frame"], Floor = ["floor"], Glint = ["glint"], Impact = ["impact"],
    Bonds = ["bonds"], Inset = ["inset"], Ghost = ["ghost"], Labels = ["labels"]);

/// Glass that cracks from the point of impact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glass {
    Annealed,
    Tempered,
    Laminated,
}

/// A version of the games' shatter code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GridVariant {
    Gta3,
    Re3,
    ViceCity,
    SanAndreas,
    SilentPatch,
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Radial(Glass),
    Grid(GridVariant),
}

impl Named for Variant {
    const NOUN: &'static str = "variant";
    const NAMES: &'static [(Self, &'static [&'static str])] = &[
        (Self::Radial(Glass::Annealed), &["radial"]),
        (Self::Radial(Glass::Tempered), &["tempered"]),
        (Self::Radial(Glass::Laminated), &["laminated"]),
        (Self::Grid(GridVariant::Gta3), &["gta3", "gta-iii", "iii"]),
        (Self::Grid(GridVariant::Re3), &["re3"]),
        (Self::Grid(GridVariant::ViceCity), &["vice-city", "vc", "gta-vc", "gta-vice-city"]),
        (Self::Grid(GridVariant::SanAndreas), &["san-andreas", "sa", "gta-sa", "gta-san-andreas"]),
        (Self::Grid(GridVariant::SilentPatch), &["silentpatch"]),
        (Self::Grid(GridVariant::Exact), &["exact"]),
    ];
}

impl Variant {
    pub fn grid(self) -> Option<GridVariant> {
        match self {
            Self::Grid(variant) => Some(variant),
            Self::Radial(_) => None,
        }
    }
}

impl GridVariant {
    pub fn name(self) -> &'static str {
        Variant::Grid(self).name()
    }

    /// From the oldest to the one that is always right.
    pub fn all() -> impl Iterator<Item = Self> {
        Variant::NAMES.iter().filter_map(|(variant, _)| variant.grid())
    }
}
