//! Every key of a scene file, once. Reading, the hints and the JSON Schema all come from here.
//!
//! The doc comment on a field is what users read in the schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::names::{ColourBy, Fit, Layer, Look, ProjectileSetting, Side, Theme, Variant};
use super::needs::Need;
use super::values::{
    Direction, FileName, Fractions, Labels, List, Lists, Moment, Pixels, Place, Shape,
    StrengthSetting, Vertex,
};
use crate::engine::drawing::colour::Rgb;
use crate::engine::error::{Error, Result};
use crate::engine::units::limits::{
    CELLS, CLOCK_SECONDS, HITS, KEYS, NARROWEST_PAGE, NOTES, PANE_SIDE_MAX, PANE_SIDE_MIN,
    PICTURE_SIDE,
};
use crate::engine::units::{Degrees, Metres, Seconds, ShardId};
use crate::engine::words::text::grouped;

/// The newest scene format that this program reads.
pub const FORMAT_VERSION: u64 = 1;
pub const DEFAULT_WIDTH: Metres = Metres(2.4);
pub const DEFAULT_HEIGHT: Metres = Metres(1.5);
pub const DEFAULT_ELEVATION: Degrees = Degrees(12.0);
pub const DEFAULT_CELL: Pixels = Pixels([480, 360]);
const NARROW_PAGE: &str =
    "a page needs room for one cell that can be read; for a tiny picture, use --size alone";
const NOT_PIXELS: &str =
    "this is the pane's size in metres; for the picture's in pixels, use --size WxH or output.size";

/// Gives each table the same derives.
macro_rules! tables {
    ($($table:item)+) => {$(
        #[derive(Debug, Clone, SmartDefault, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        $table
    )+};
}

tables! {
    pub struct Settings {
        /// The scene format's version.
        #[default(1)] #[schemars(range(min = 1, max = FORMAT_VERSION))]
        pub version: u64,
        /// The kind of glass, or the game whose shatter code breaks it.
        pub variant: Variant,
        /// Picks one of the possible breaks.
        #[default(1)] #[schemars(range(max = u64::MAX))]
        pub seed: u64,
        /// A caption.
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub title: Option<String>,
        pub pane: PaneSettings,
        #[schemars(length(max = HITS))]
        pub hit: Vec<HitSettings>,
        #[schemars(length(max = NOTES))]
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub note: Vec<NoteSettings>,
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub camera: CameraSettings,
        #[schemars(length(max = KEYS))]
        pub key: Vec<Keyframe>,
        pub style: StyleSettings,
        pub output: OutputSettings,
        pub physics: Physics,
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub radial: RadialSettings,
        #[schemars(extend("x-needs" = [Need::Tempered]))]
        pub tempered: TemperedSettings,
        #[schemars(extend("x-needs" = [Need::Laminated]))]
        pub laminated: LaminatedSettings,
        #[schemars(extend("x-needs" = [Need::Grid]))]
        pub grid: GridSettings,
        #[schemars(extend("x-needs" = [Need::Cells]))]
        pub sheet: SheetSettings,
    }

    pub struct PaneSettings {
        /// The pane's width in metres.
        #[schemars(range(min = PANE_SIDE_MIN, max = PANE_SIDE_MAX))]
        #[schemars(extend("default" = DEFAULT_WIDTH, "x-too-large" = NOT_PIXELS))]
        pub width: Option<Metres>,
        /// The pane's height in metres.
        #[schemars(range(min = PANE_SIDE_MIN, max = PANE_SIDE_MAX))]
        #[schemars(extend("default" = DEFAULT_HEIGHT, "x-too-large" = NOT_PIXELS))]
        pub height: Option<Metres>,
        /// The glass's thickness in metres. Left out, it follows the pane's size.
        #[schemars(range(min = 1e-5, max = 1))]
        pub thickness: Option<Metres>,
        /// Degrees about Z, counter-clockwise seen from above.
        pub yaw: Degrees,
        /// Degrees about X; positive leans the top toward the viewer.
        pub pitch: Degrees,
        /// Degrees about Y; positive is clockwise seen from the front.
        pub roll: Degrees,
        /// The height of the lowest corner in metres. Left out: 0.3, or 0.8 in the grid variants.
        #[schemars(range(min = 0, max = 1000))]
        pub sill: Option<Metres>,
        /// A wall and a sill, which stop glass. Left out: where the pane is framed, upright and has a floor.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub wall: Option<bool>,
        /// Four model-space vertices in any order, in place of width and height.
        #[schemars(length(equal = 4))]
        pub corners: Option<Vec<Vertex>>,
        /// true: width and height stretch the corners, as the flags of those names do.
        #[schemars(extend("x-needs" = [Need::Corners]))]
        pub stretch_corners: bool,
        /// rectangle, ellipse, or a convex outline in fractions of width and height.
        pub shape: Shape,
        /// A PNG, JPEG or WebP on the glass, relative to the scene file.
        pub image: Option<FileName>,
        /// Words that are lettered on the glass in style.font, as large as fits.
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub text: Option<String>,
        /// false: there is no frame, so the first hit drops all the glass.
        #[default(true)]
        pub framed: bool,
    }

    pub struct HitSettings {
        /// Seconds. Left out: 0.2 for the first hit, then one second after the hit above.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        pub time: Option<Seconds>,
        /// Fractions of width and height from the bottom left.
        #[default(Fractions([0.5, 0.5]))]
        pub at: Fractions,
        pub strength: StrengthSetting,
        /// In place of at: the id of the shard to strike, wherever it is.
        #[schemars(with = "Option<u32>", range(max = u32::MAX))]
        pub shard: Option<ShardId>,
        /// Metres a second, away from the front. Left out, it follows strength.
        #[schemars(range(min = -1000, max = 1000))]
        pub push: Option<f64>,
        /// A bullet's diameter in metres. Left out, it follows the pane's size.
        #[schemars(range(min = 1e-4, max = 1))]
        #[schemars(extend("x-needs" = [Need::Radial, Need::Bullet]))]
        pub calibre: Option<Metres>,
        /// What strikes the glass. Left out, it follows strength.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub projectile: Option<ProjectileSetting>,
        /// The side that it comes from. Left out: as push says, or else behind a framed pane over a floor, and otherwise in front.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub from: Option<Side>,
        /// Its heading in degrees off square, toward the pane's right and upward. Left out: [-42, -6] for a throw at a framed pane over a floor.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub direction: Option<Direction>,
    }

    pub struct NoteSettings {
        /// What the note says.
        pub text: Option<String>,
        /// The point of the pane that it points at, in fractions from the bottom left.
        pub at: Option<Fractions>,
        /// In place of at: the id of a shard, which it follows and highlights.
        #[schemars(with = "Option<u32>", range(max = u32::MAX))]
        pub shard: Option<ShardId>,
        /// When it appears, on the scene's clock.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        pub from: Option<Seconds>,
        /// The last time at which it shows.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        pub until: Option<Seconds>,
        /// Where the middle of its text stands, in fractions of the picture from the bottom left.
        pub place: Option<Place>,
    }

    #[derive(Copy, PartialEq)]
    pub struct CameraSettings {
        /// scene shows the pane and the floor; pane is square on and fills the picture; floor is the pile from above.
        #[default(Fit::Scene)]
        pub fit: Fit,
        /// Degrees; positive moves the camera toward +X.
        pub azimuth: Degrees,
        /// Degrees above the horizon. Left out, it is higher for the box layer and for a shard.
        #[schemars(range(min = -90, max = 90), extend("default" = DEFAULT_ELEVATION))]
        pub elevation: Option<Degrees>,
        /// Magnification.
        #[default(1.0)] #[schemars(range(min = 0.001, max = 10_000))]
        pub zoom: f64,
        /// A point of the pane to centre on.
        pub target: Option<Fractions>,
        /// Turns the camera with the pane's yaw.
        pub follow: bool,
        /// The id of a shard to follow closely. All else is dimmed.
        #[schemars(with = "Option<u32>", range(max = u32::MAX))]
        pub shard: Option<ShardId>,
    }

    pub struct Keyframe {
        /// Seconds on the scene's clock.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        pub time: Option<Seconds>,
        /// Multiplies output.speed. Time cannot stop, but 0.01 all but holds a moment.
        #[schemars(range(min = 1e-6, max = 10_000))]
        #[schemars(extend("x-needs" = [Need::Speed]))]
        pub speed: Option<f64>,
        /// Any of the camera's azimuth, elevation, zoom and target.
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub camera: KeyframeCamera,
    }

    pub struct KeyframeCamera {
        /// Degrees; positive moves the camera toward +X.
        pub azimuth: Option<Degrees>,
        /// Degrees above the horizon.
        #[schemars(range(min = -90, max = 90))]
        pub elevation: Option<Degrees>,
        /// Magnification.
        #[schemars(range(min = 0.001, max = 10_000))]
        pub zoom: Option<f64>,
        /// A point of the pane to centre on.
        pub target: Option<Fractions>,
    }

    pub struct StyleSettings {
        #[serde(flatten)]
        pub figure: FigureStyle,
        #[serde(flatten)]
        pub cell: CellStyle,
        /// A PNG, JPEG or WebP behind everything, cropped to cover, relative to the scene file.
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub backdrop: Option<FileName>,
        /// A TrueType or OpenType file for all text, relative to the scene file.
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub font: Option<FileName>,
    }

    // These are the keys of [style] that all the cells of a figure share.
    #[derive(Copy, PartialEq)]
    pub struct FigureStyle {
        /// The ink and background colours.
        #[default(Theme::Dark)]
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub theme: Theme,
        /// The lines' colour, in place of the theme's.
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub ink: Option<Rgb>,
        /// The background's colour, in place of the theme's.
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub background: Option<Rgb>,
        /// Multiplies the size of text.
        #[default(1.0)] #[schemars(range(min = 0.25, max = 8))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub text_size: f64,
    }

    // These are the keys of [style] that may differ from cell to cell.
    pub struct CellStyle {
        /// plain draws each shard's straight outline in one even line.
        #[default(Look::Real)]
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub look: Look,
        /// The width of a crack in pixels.
        #[default(1.25)] #[schemars(range(min = 0.05, max = 100))]
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub line_width: f64,
        /// What the glass's colour tells: its hit, its state, its release, or the game's fault.
        #[default(ColourBy::None)]
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub colour_by: ColourBy,
        /// How far each shard shifts the backdrop; 1 is plain to see.
        #[schemars(range(min = 0, max = 10))]
        #[schemars(extend("x-needs" = [Need::Picture, Need::Backdrop]))]
        pub refraction: f64,
        /// Layers to add.
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub show: Vec<Layer>,
        /// Layers to take away.
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub hide: Vec<Layer>,
    }

    pub struct OutputSettings {
        /// The picture's size in pixels.
        #[default(Pixels([1280, 720]))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub size: Pixels,
        #[serde(flatten)]
        pub canvas: Canvas,
        #[serde(flatten)]
        pub timing: Timing,
        /// Scene seconds. Left out: until all is still, plus half a second.
        #[schemars(with = "Option<f64>", range(min = 1e-6, max = CLOCK_SECONDS))]
        pub duration: Option<Seconds>,
        /// The one moment to show, as --at takes it. Left out or empty, the scene plays.
        at: Moment,
        /// Whether a PNG, a GIF or an SVG carries the scene that makes it again.
        #[default(true)]
        #[schemars(extend("x-needs" = [Need::Recipe]))]
        pub recipe: bool,
    }

    // These are the keys of [output] that shape every picture of a figure.
    #[derive(Copy, PartialEq)]
    pub struct Canvas {
        /// The whole figure's width on the page in pixels. It is laid out to be read at that size.
        #[schemars(range(min = NARROWEST_PAGE, max = PICTURE_SIDE), extend("x-hint" = NARROW_PAGE))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub page_width: Option<u32>,
        /// Multiplies canvas, lines and text together.
        #[default(1.0)] #[schemars(range(min = 0.01, max = 64))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub scale: f64,
        /// An SVG's words stay editable text, so the viewer needs the font.
        #[schemars(extend("x-needs" = [Need::Svg]))]
        pub live_text: bool,
        /// A large GIF of the real look keeps every tone, at nearly twice the bytes.
        #[schemars(extend("x-needs" = [Need::Gif]))]
        pub exact_gif: bool,
    }

    // These are the keys of [output] that say how a figure plays.
    #[derive(Copy, PartialEq)]
    pub struct Timing {
        /// Frames a second.
        #[default(30.0)] #[schemars(range(min = 1, max = 240), extend("x-ratio" = true))]
        #[schemars(extend("x-needs" = [Need::Frames]))]
        pub fps: f64,
        /// Scene seconds per second played; 0.25 is slow motion.
        #[default(1.0)] #[schemars(range(min = 1e-6, max = 10_000))]
        #[schemars(extend("x-needs" = [Need::Speed]))]
        pub speed: f64,
        /// The time of the first frame.
        #[schemars(with = "f64", range(min = 0, max = CLOCK_SECONDS))]
        #[schemars(extend("x-needs" = [Need::Clock]))]
        pub start: Seconds,
        /// false plays an animation once.
        #[default(true)] #[serde(rename = "loop")]
        #[schemars(extend("x-needs" = [Need::Loop]))]
        pub repeats: bool,
        /// Plays backward, so that the pane assembles.
        #[schemars(extend("x-needs" = [Need::Frames]))]
        pub reverse: bool,
    }

    #[derive(Copy, PartialEq)]
    pub struct Physics {
        /// Metres a second squared, in the radial variants.
        #[default(9.81)] #[schemars(range(min = 0, max = 100))]
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub gravity: f64,
        /// false: glass falls out of the picture, and the sequence ends when it has gone.
        #[default(true)]
        pub floor: bool,
        /// The share of its speed that a shard keeps when it bounces.
        #[default(0.25)] #[schemars(range(min = 0, max = 0.9))]
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub bounce: f64,
        /// The floor's coefficient of friction.
        #[default(0.5)] #[schemars(range(min = 0.05, max = 2))]
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub friction: f64,
    }

    #[derive(PartialEq)]
    pub struct RadialSettings {
        /// Multiplies the number of rays and rings.
        #[default(1.0)] #[schemars(range(min = 0.25, max = 4))]
        #[schemars(extend("x-needs" = [Need::Star]))]
        pub crack_density: f64,
        /// Multiplies how well bonds withstand a hit.
        #[default(1.0)] #[schemars(range(min = 0.01, max = 100))]
        #[schemars(extend("x-needs" = [Need::Bonds]))]
        pub bond_strength: f64,
        /// Seconds that cracks take to run out. Glass lets go once they have.
        #[schemars(with = "f64", range(min = 0, max = 60))]
        pub crack_time: Seconds,
    }

    pub struct TemperedSettings {
        /// The side of a square with a cell's mean area, in metres. Left out: about 2,000 cells.
        #[schemars(range(min = 1e-6, max = PANE_SIDE_MAX))]
        pub fragment_size: Option<Metres>,
    }

    #[derive(PartialEq)]
    pub struct LaminatedSettings {
        /// Multiplies the depth of dents.
        #[default(1.0)] #[schemars(range(min = 0, max = 4))]
        pub dent: f64,
    }

    #[derive(PartialEq)]
    pub struct GridSettings {
        /// The game's frames a second.
        #[default(30.0)] #[schemars(range(min = 1, max = 240))]
        pub frame_rate: f64,
    }

    pub struct SheetSettings {
        /// Variants to compare.
        variant: List,
        /// Yaws to compare.
        yaw: List,
        /// Pitches to compare.
        pitch: List,
        /// Rolls to compare.
        roll: List,
        /// Widths to compare.
        width: List,
        /// Heights to compare.
        height: List,
        /// Strengths of the earliest hit to compare.
        strength: List,
        /// Places of the earliest hit to compare.
        impact: List,
        /// Seeds to compare.
        seed: List,
        /// Lists of any other keys, under their paths.
        vary: Lists,
        /// One time for a still sheet, or several for a film strip.
        at: List,
        /// The columns that a single list wraps into.
        #[schemars(range(min = 1, max = CELLS), extend("x-on-demand" = true))]
        columns: Option<u16>,
        /// One cell's size in pixels.
        #[schemars(extend("default" = DEFAULT_CELL))]
        pub cell: Option<Pixels>,
        /// Your own heading for a listed value or a scene's name.
        labels: Labels,
        /// Keys whose values the top line gives. A batch adds those that it varies.
        caption: List,
        /// The scene's name in the top line. A batch of scenes with no titles sets it.
        #[schemars(extend("x-on-demand" = true))]
        name: Option<String>,
    }
}

/// Refuses a scene with too many hits, keys or notes. `things` is a plural noun.
pub fn check_count(count: usize, things: &str, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::input(format!("the scene has {count} {things}; the limit is {}", grouped(limit))))
}
