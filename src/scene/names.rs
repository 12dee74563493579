//! The words that a scene can use, matched in any case and spacing.

use crate::spelling::folded;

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
pub enum Engine {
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
    Grid(Engine),
}

impl Named for Variant {
    const NOUN: &'static str = "variant";
    const NAMES: &'static [(Self, &'static [&'static str])] = &[
        (Self::Radial(Glass::Annealed), &["radial"]),
        (Self::Radial(Glass::Tempered), &["tempered"]),
        (Self::Radial(Glass::Laminated), &["laminated"]),
        (Self::Grid(Engine::Gta3), &["gta3", "gta-iii", "iii"]),
        (Self::Grid(Engine::Re3), &["re3"]),
        (Self::Grid(Engine::ViceCity), &["vice-city", "vc", "gta-vc", "gta-vice-city"]),
        (Self::Grid(Engine::SanAndreas), &["san-andreas", "sa", "gta-sa", "gta-san-andreas"]),
        (Self::Grid(Engine::SilentPatch), &["silentpatch"]),
        (Self::Grid(Engine::Exact), &["exact"]),
    ];
}

impl Variant {
    pub fn engine(self) -> Option<Engine> {
        match self {
            Self::Grid(engine) => Some(engine),
            Self::Radial(_) => None,
        }
    }
}

impl Engine {
    pub fn name(self) -> &'static str {
        Variant::Grid(self).name()
    }

    /// From the oldest to the one that is always right.
    pub fn all() -> impl Iterator<Item = Self> {
        Variant::NAMES.iter().filter_map(|(variant, _)| variant.engine())
    }
}
