//! Every key of a scene file, once. Checking, defaults and the JSON Schema all read this table.

use super::names::{Fit, Layer, Named, Theme, Variant};
use crate::engine::units::limits::{CLOCK_SECONDS, PANE_SIDE_MAX, PANE_SIDE_MIN};

/// The newest scene format that this program reads.
pub const FORMAT_VERSION: u64 = 1;

#[derive(Debug)]
pub struct Key {
    pub path: &'static str,
    pub kind: Kind,
    /// As TOML. Empty where a key that is left out is worked out or unused.
    pub default: &'static str,
    pub about: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// The least and the most, both allowed.
    Number(f64, f64),
    Whole(u64, u64),
    Switch,
    Text,
    Colour,
    Word(fn() -> Vec<&'static str>),
    Words(fn() -> Vec<&'static str>),
    /// `[u, v]`, each from 0 to 1.
    Fractions,
    Pixels,
    Strength,
    Corners,
    Shape,
    /// A list or a range of the values of another key.
    List,
}

use Kind::{
    Colour, Corners, Fractions, List, Number, Pixels, Shape, Strength, Switch, Text, Whole, Word,
    Words,
};

const ANGLE: Kind = Number(-1e6, 1e6);
const SIDE: Kind = Number(PANE_SIDE_MIN, PANE_SIDE_MAX);
pub const CLOCK: Kind = Number(0.0, CLOCK_SECONDS);

macro_rules! keys {
    ($($name:ident $path:literal $kind:expr, $default:literal, $about:literal;)+) => {
        $(pub static $name: Key = Key { path: $path, kind: $kind, default: $default, about: $about };)+
        pub static ALL: &[&Key] = &[$(&$name),+];
    };
}

keys! {
    VERSION "version" Whole(1, FORMAT_VERSION), "1", "The scene format's version.";
    VARIANT "variant" Word(Variant::names), "\"radial\"", "The kind of glass, or the game whose shatter code breaks it.";
    SEED "seed" Whole(0, u64::MAX), "1", "Picks one of the possible breaks.";
    TITLE "title" Text, "", "A caption.";

    WIDTH "pane.width" SIDE, "2.4", "The pane's width in metres.";
    HEIGHT "pane.height" SIDE, "1.5", "The pane's height in metres.";
    YAW "pane.yaw" ANGLE, "0", "Degrees about Z, counter-clockwise seen from above.";
    PITCH "pane.pitch" ANGLE, "0", "Degrees about X; positive leans the top toward the viewer.";
    ROLL "pane.roll" ANGLE, "0", "Degrees about Y; positive is clockwise seen from the front.";
    SILL "pane.sill" Number(0.0, 1000.0), "0.8", "The height of the lowest corner in metres.";
    CORNERS "pane.corners" Corners, "", "Four model-space vertices in any order, in place of width and height.";
    SHAPE "pane.shape" Shape, "\"rectangle\"", "rectangle, ellipse, or a convex outline in fractions of width and height.";
    IMAGE "pane.image" Text, "", "A PNG, JPEG or WebP on the glass, relative to the scene file.";

    HIT_TIME "hit.time" CLOCK, "", "Seconds. Left out: 0.2 for the first hit, then one second after the hit above.";
    HIT_AT "hit.at" Fractions, "[0.5, 0.5]", "Fractions of width and height from the bottom left.";
    HIT_STRENGTH "hit.strength" Strength, "\"hit\"", "bullet, tap (60), hit (200), smash (600), explosion, or a number from 1 to 10000.";
    HIT_SHARD "hit.shard" Whole(0, u32::MAX as u64), "", "In place of at: the id of the shard to strike, wherever it is.";
    HIT_PUSH "hit.push" Number(-1000.0, 1000.0), "", "Metres a second, away from the front. Left out, it follows strength.";

    FIT "camera.fit" Word(Fit::names), "\"scene\"", "scene shows the pane and the floor; pane is square on and fills the picture.";
    AZIMUTH "camera.azimuth" ANGLE, "0", "Degrees; positive moves the camera toward +X.";
    ELEVATION "camera.elevation" Number(-90.0, 90.0), "12", "Degrees above the horizon.";
    ZOOM "camera.zoom" Number(0.001, 10_000.0), "1", "Magnification.";
    TARGET "camera.target" Fractions, "", "A point of the pane to centre on.";
    FOLLOW "camera.follow" Switch, "false", "Turns the camera with the pane's yaw.";

    THEME "style.theme" Word(Theme::names), "\"dark\"", "The ink and background colours.";
    INK "style.ink" Colour, "", "The lines' colour, in place of the theme's.";
    BACKGROUND "style.background" Colour, "", "The background's colour, in place of the theme's.";
    LINE_WIDTH "style.line_width" Number(0.05, 100.0), "1.25", "The width of a crack in pixels.";
    SHOW "style.show" Words(Layer::names), "", "Layers to add.";
    HIDE "style.hide" Words(Layer::names), "", "Layers to take away.";

    SIZE "output.size" Pixels, "[1280, 720]", "The picture's size in pixels.";
    SCALE "output.scale" Number(0.01, 64.0), "1", "Multiplies canvas, lines and text together.";
    FPS "output.fps" Number(1.0, 240.0), "30", "Frames a second.";
    SPEED "output.speed" Number(1e-6, 10_000.0), "1", "Scene seconds per second played; 0.25 is slow motion.";
    START "output.start" CLOCK, "0", "The time of the first frame.";
    DURATION "output.duration" Number(1e-6, CLOCK_SECONDS), "", "Scene seconds. Left out: until all is still, plus half a second.";
    LOOP "output.loop" Switch, "true", "false plays an animation once.";

    GRAVITY "physics.gravity" Number(0.5, 100.0), "9.81", "Metres a second squared, in the radial variants.";
    BOUNCE "physics.bounce" Number(0.0, 0.9), "0.25", "The share of its speed that a shard keeps when it bounces.";
    FRICTION "physics.friction" Number(0.05, 2.0), "0.5", "The floor's coefficient of friction.";
    CRACK_DENSITY "radial.crack_density" Number(0.25, 4.0), "1", "Multiplies the number of rays and rings.";
    BOND_STRENGTH "radial.bond_strength" Number(0.01, 100.0), "1", "Multiplies how well bonds withstand a hit.";
    FRAGMENT_SIZE "tempered.fragment_size" Number(1e-6, PANE_SIDE_MAX), "", "The side of a square with a cell's mean area, in metres. Left out: about 2,000 cells.";
    DENT "laminated.dent" Number(0.0, 4.0), "1", "Multiplies the depth of dents.";
    FRAME_RATE "grid.frame_rate" Number(1.0, 240.0), "30", "The game's frames a second.";

    SHEET_VARIANT "sheet.variant" List, "", "Variants to compare.";
    SHEET_YAW "sheet.yaw" List, "", "Yaws to compare.";
    SHEET_PITCH "sheet.pitch" List, "", "Pitches to compare.";
    SHEET_ROLL "sheet.roll" List, "", "Rolls to compare.";
    SHEET_WIDTH "sheet.width" List, "", "Widths to compare.";
    SHEET_HEIGHT "sheet.height" List, "", "Heights to compare.";
    SHEET_STRENGTH "sheet.strength" List, "", "Strengths of the earliest hit to compare.";
    SHEET_IMPACT "sheet.impact" List, "", "Places of the earliest hit to compare.";
    SHEET_SEED "sheet.seed" List, "", "Seeds to compare.";
    SHEET_AT "sheet.at" List, "", "One time for a still sheet, or several for a film strip.";
    SHEET_COLUMNS "sheet.columns" Whole(1, crate::engine::units::limits::CELLS as u64), "", "The columns that a single list wraps into.";
    SHEET_CELL "sheet.cell" Pixels, "[480, 360]", "One cell's size in pixels.";
}

impl Key {
    /// Empty for a key at the top of the file.
    pub fn table(&self) -> &'static str {
        self.path.rsplit_once('.').map_or("", |(table, _)| table)
    }

    pub fn name(&self) -> &'static str {
        self.path.rsplit_once('.').map_or(self.path, |(_, name)| name)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

/// The tables' names, in the order of the reference.
pub fn tables() -> Vec<&'static str> {
    let mut tables: Vec<_> =
        ALL.iter().map(|key| key.table()).filter(|table| !table.is_empty()).collect();
    tables.dedup();
    tables
}

pub fn in_table(table: &str) -> impl Iterator<Item = &'static Key> + '_ {
    ALL.iter().copied().filter(move |key| key.table() == table)
}
