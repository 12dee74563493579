//! Every key of a scene file, once. Reading, the hints and the JSON Schema all come from here.
//!
//! The doc comment on a field is what users read in the schema and in `--help`, and `-h` has its
//! first sentence. A field may also declare its flag (`x-flag`), what follows its number in a
//! heading (`x-unit`), and what it needs in order to have an effect (`x-needs`).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::flag::FlagGroup as Group;
use super::names::{
    ColourBy, FileFormat, Fit, Layer, Look, Pace, ProjectileSetting, Side, Theme, Variant,
};
use super::needs::Need;
use super::values::{
    Direction, FileName, Fractions, Labels, List, Lists, Pixels, Place, Shape, ShardChoice,
    StrengthSetting, Vertex,
};
use super::when::When;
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
        #[schemars(extend("x-flag" = Group::Break.list("variant", "NAME").common(), "x-bare" = true))]
        pub variant: Variant,
        /// Picks one of the possible breaks.
        #[default(1)] #[schemars(range(max = u64::MAX))]
        #[schemars(extend("x-flag" = Group::Break.list("seed", "N").common()))]
        pub seed: u64,
        /// A caption above the picture.
        #[schemars(extend("x-needs" = [Need::Camera]))]
        #[schemars(extend("x-flag" = Group::Look.flag("title", "TEXT"), "x-bare" = true))]
        pub title: Option<String>,
        /// Describes the figure to a reader who cannot see it. Left out, it is worked out.
        pub alt: Option<String>,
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
        /// One setting to drag there and back while time stands still, as in yaw = "-60:60".
        pub sweep: Lists,
    }

    pub struct PaneSettings {
        /// The pane's width in metres.
        #[schemars(range(min = PANE_SIDE_MIN, max = PANE_SIDE_MAX))]
        #[schemars(extend("default" = DEFAULT_WIDTH, "x-too-large" = NOT_PIXELS))]
        #[schemars(extend("x-flag" = Group::Break.list("width", "METRES")))]
        pub width: Option<Metres>,
        /// The pane's height in metres.
        #[schemars(range(min = PANE_SIDE_MIN, max = PANE_SIDE_MAX))]
        #[schemars(extend("default" = DEFAULT_HEIGHT, "x-too-large" = NOT_PIXELS))]
        #[schemars(extend("x-flag" = Group::Break.list("height", "METRES")))]
        pub height: Option<Metres>,
        /// The glass's thickness in metres. Left out, it follows the pane's size.
        #[schemars(range(min = 1e-5, max = 1))]
        pub thickness: Option<Metres>,
        /// Turns the pane about Z. Positive is counter-clockwise seen from above.
        #[schemars(extend("x-flag" = Group::Break.list("yaw", "DEGREES").common()))]
        pub yaw: Degrees,
        /// Leans the pane about X. Positive brings its top toward the viewer.
        #[schemars(extend("x-flag" = Group::Break.list("pitch", "DEGREES")))]
        pub pitch: Degrees,
        /// Turns the pane about Y. Positive is clockwise seen from the front.
        #[schemars(extend("x-flag" = Group::Break.list("roll", "DEGREES")))]
        pub roll: Degrees,
        /// The height of the lowest corner in metres. Left out: 0.3, or 0.8 in the grid variants.
        #[schemars(range(min = 0, max = 1000))]
        pub sill: Option<Metres>,
        /// A wall and a sill, which stop glass. Left out: where the pane is framed, upright and has
        /// a floor.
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
        /// A PNG, JPEG or WebP on the glass. A scene's paths start at its own folder.
        #[schemars(extend("x-flag" = Group::Look.flag("image", "FILE")))]
        pub image: Option<FileName>,
        /// Words that are lettered on the glass in style.font, as large as fits.
        #[schemars(extend("x-needs" = [Need::Shapes]))]
        pub text: Option<String>,
        /// false: there is no frame, so the first hit drops all the glass.
        #[default(true)]
        pub framed: bool,
    }

    pub struct HitSettings {
        /// Seconds. Left out: 0.2 for the first hit, or 1.2 with pane.text, then one second after
        /// the hit above.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        #[schemars(extend("x-unit" = " s"))]
        pub time: Option<Seconds>,
        /// Where the hit lands, in fractions of width and height from the bottom left.
        #[default(Fractions([0.5, 0.5]))]
        #[schemars(extend("x-flag" = Group::Break.list("impact", "U,V")))]
        pub at: Fractions,
        #[schemars(extend("x-flag" = Group::Break.list("strength", "STRENGTH").common(), "x-bare" = true))]
        pub strength: StrengthSetting,
        /// In place of at: the id of the shard to strike, wherever it is.
        #[schemars(with = "Option<u32>", range(max = u32::MAX))]
        pub shard: Option<ShardId>,
        /// Metres a second, away from the front. Left out, it follows strength.
        #[schemars(range(min = -1000, max = 1000))]
        #[schemars(extend("x-unit" = " m/s"))]
        pub push: Option<f64>,
        /// A bullet's diameter in metres. Left out, it follows the pane's size.
        #[schemars(range(min = 1e-4, max = 1))]
        #[schemars(extend("x-needs" = [Need::Radial, Need::Bullet]))]
        pub calibre: Option<Metres>,
        /// What strikes the glass. Left out, it follows strength.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub projectile: Option<ProjectileSetting>,
        /// The side that it comes from. Left out: as push says, or else behind a framed pane over a
        /// floor, and otherwise in front.
        #[schemars(extend("x-needs" = [Need::Radial]))]
        pub from: Option<Side>,
        /// Its heading in degrees off square, toward the pane's right and upward. Left out: [-42,
        /// -6] for a throw at a framed pane over a floor.
        #[schemars(extend("x-unit" = "°", "x-needs" = [Need::Radial]))]
        pub direction: Option<Direction>,
    }

    pub struct NoteSettings {
        /// What the note says.
        pub text: Option<String>,
        /// The point of the pane that it points at, in fractions from the bottom left.
        pub at: Option<Fractions>,
        /// In place of at: a shard, as camera.shard takes it, which it follows and highlights.
        pub shard: Option<ShardChoice>,
        /// When it appears, as --at takes it.
        pub from: Option<When>,
        /// The last time at which it shows.
        pub until: Option<When>,
        /// Where the middle of its text stands, in fractions of the picture from the bottom left.
        pub place: Option<Place>,
    }

    #[derive(Copy, PartialEq)]
    pub struct CameraSettings {
        /// What the camera frames. scene is the pane and the floor; pane is square on and fills the
        /// picture; floor is the pile from above; plan is a game's window and box from above.
        #[default(Fit::Scene)]
        #[schemars(extend("x-flag" = Group::Camera.flag("fit", "NAME")))]
        pub fit: Fit,
        /// Moves the camera round toward +X, in degrees.
        #[schemars(extend("default" = 0, "x-flag" = Group::Camera.list("azimuth", "DEGREES")))]
        pub azimuth: Option<Degrees>,
        /// Raises the camera above the horizon. Left out, it is higher for a sheet or a diagram of
        /// the games' glass, and for a shard.
        #[schemars(range(min = -90, max = 90), extend("default" = DEFAULT_ELEVATION))]
        #[schemars(extend("x-flag" = Group::Camera.list("elevation", "DEGREES")))]
        pub elevation: Option<Degrees>,
        /// Magnifies the picture.
        #[default(1.0)] #[schemars(range(min = 0.001, max = 10_000))]
        #[schemars(extend("x-flag" = Group::Camera.list("zoom", "FACTOR"), "x-unit" = "×"))]
        pub zoom: f64,
        /// A point of the pane to centre on.
        pub target: Option<Fractions>,
        /// Turns the camera with the pane's yaw.
        pub follow: bool,
        /// A shard to follow closely. It is the largest that snaps or splits, the one at [u, v] at
        /// the hit, or an id.
        #[schemars(extend("x-flag" = Group::Camera.flag("shard", "SHARD")))]
        pub shard: Option<ShardChoice>,
    }

    pub struct Keyframe {
        /// On the scene's clock, as --at takes it.
        pub time: Option<When>,
        /// Multiplies output.speed. Time cannot stop by it, so use hold for that.
        #[schemars(range(min = 1e-6, max = 10_000))]
        #[schemars(extend("x-unit" = "×", "x-needs" = [Need::Speed]))]
        pub speed: Option<f64>,
        /// Seconds of playback for which time stands still here.
        #[schemars(with = "Option<f64>", range(min = 0, max = CLOCK_SECONDS))]
        #[schemars(extend("x-unit" = " s", "x-needs" = [Need::Clock]))]
        pub hold: Option<Seconds>,
        /// Any of the camera's azimuth, elevation, zoom and target.
        #[schemars(extend("x-needs" = [Need::Camera]))]
        pub camera: KeyframeCamera,
    }

    #[derive(PartialEq)]
    pub struct KeyframeCamera {
        /// Degrees; positive moves the camera toward +X.
        pub azimuth: Option<Degrees>,
        /// Degrees above the horizon.
        #[schemars(range(min = -90, max = 90))]
        pub elevation: Option<Degrees>,
        /// Magnification.
        #[schemars(range(min = 0.001, max = 10_000))]
        #[schemars(extend("x-unit" = "×"))]
        pub zoom: Option<f64>,
        /// A point of the pane to centre on.
        pub target: Option<Fractions>,
    }

    pub struct StyleSettings {
        #[serde(flatten)]
        pub figure: FigureStyle,
        #[serde(flatten)]
        pub cell: CellStyle,
        /// A PNG, JPEG or WebP behind everything, cropped to cover.
        #[schemars(extend("x-flag" = Group::Look.flag("backdrop", "FILE"), "x-needs" = [Need::Picture]))]
        pub backdrop: Option<FileName>,
        /// A TrueType or OpenType file for all text.
        #[schemars(extend("x-flag" = Group::Look.flag("font", "FILE"), "x-needs" = [Need::Shapes]))]
        pub font: Option<FileName>,
    }

    // These are the keys of [style] that all the cells of a figure share.
    #[derive(Copy, PartialEq)]
    pub struct FigureStyle {
        /// The ink and background colours.
        #[default(Theme::Dark)]
        #[schemars(extend("x-needs" = [Need::Picture]))]
        #[schemars(extend("x-flag" = Group::Look.list("theme", "NAME").common(), "x-edition" = true))]
        pub theme: Theme,
        /// The lines' colour, in place of the theme's.
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub ink: Option<Rgb>,
        /// The background's colour, in place of the theme's.
        #[schemars(extend("x-needs" = [Need::Picture]))]
        pub background: Option<Rgb>,
        /// Multiplies the size of text.
        #[default(1.0)] #[schemars(range(min = 0.25, max = 8))]
        #[schemars(extend("x-unit" = "×", "x-needs" = [Need::Camera]))]
        pub text_size: f64,
    }

    // These are the keys of [style] that may differ from cell to cell.
    pub struct CellStyle {
        /// How glass is drawn. plain gives each shard's straight outline in one even line, and
        /// diagram adds the two accents and leaves out the scenery.
        #[default(Look::Real)]
        #[schemars(extend("x-flag" = Group::Look.flag("look", "NAME"), "x-needs" = [Need::Shapes]))]
        pub look: Look,
        /// The width of a crack in pixels.
        #[default(1.25)] #[schemars(range(min = 0.05, max = 100))]
        #[schemars(extend("x-unit" = " px", "x-needs" = [Need::Picture]))]
        pub line_width: f64,
        /// What the glass's colour tells: its hit, its state, its release, or the game's fault.
        #[default(ColourBy::None)]
        #[schemars(extend("x-flag" = Group::Look.flag("colour-by", "NAME"), "x-needs" = [Need::Picture]))]
        pub colour_by: ColourBy,
        /// How far each shard shifts the backdrop; 1 is plain to see.
        #[schemars(range(min = 0, max = 10))]
        #[schemars(extend("x-needs" = [Need::Picture, Need::Backdrop]))]
        pub refraction: f64,
        /// Layers to add.
        #[schemars(extend("x-flag" = Group::Look.flag("show", "A,B"), "x-needs" = [Need::Shapes]))]
        pub show: Vec<Layer>,
        /// Layers to take away.
        #[schemars(extend("x-flag" = Group::Look.flag("hide", "A,B"), "x-needs" = [Need::Shapes]))]
        pub hide: Vec<Layer>,
    }

    pub struct OutputSettings {
        /// The picture's size in pixels. In a sheet, the flag gives one cell's.
        #[default(Pixels([1280, 720]))]
        #[schemars(extend("x-flag" = Group::Look.flag("size", "WxH").common(), "x-needs" = [Need::Camera]))]
        pub size: Pixels,
        #[serde(flatten)]
        pub canvas: Canvas,
        #[serde(flatten)]
        pub timing: Timing,
        /// How much of the scene's clock to play. Left out: until all is still, plus half a second.
        /// In a sweep and a transition, the flag gives the playing time.
        #[schemars(with = "Option<f64>", range(min = 1e-6, max = CLOCK_SECONDS))]
        #[schemars(extend("x-flag" = Group::Time.flag("duration", "SECONDS"), "x-unit" = " s"))]
        pub duration: Option<Seconds>,
        /// Shows one moment: seconds, 250ms, hit, hit+0.05 or end. In a sheet, several make a film
        /// strip.
        #[schemars(extend("x-flag" = Group::Time.list("at", "TIME").common()))]
        pub at: Option<When>,
        /// What {ext} stands for, and what is written with no -o.
        pub format: Option<FileFormat>,
        /// Whether a PNG, a GIF or an SVG carries the scene that makes it again.
        #[default(true)]
        #[schemars(extend("x-needs" = [Need::Recipe]))]
        pub recipe: bool,
    }

    // These are the keys of [output] that shape every picture of a figure.
    #[derive(Copy, PartialEq)]
    pub struct Canvas {
        /// Lays the whole figure out to be read at this width.
        #[schemars(range(min = NARROWEST_PAGE, max = PICTURE_SIDE), extend("x-hint" = NARROW_PAGE))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        #[schemars(extend("x-flag" = Group::Look.list("page-width", "PIXELS").common(), "x-edition" = true, "x-unit" = " px"))]
        pub page_width: Option<u32>,
        /// Multiplies canvas, lines and text together.
        #[default(1.0)] #[schemars(range(min = 0.01, max = 64))]
        #[schemars(extend("x-needs" = [Need::Camera]))]
        #[schemars(extend("x-flag" = Group::Look.flag("scale", "FACTOR"), "x-unit" = "×"))]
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
        /// Frames a second. A flag may give a ratio, such as 30000/1001.
        #[default(30.0)] #[schemars(range(min = 1, max = 240), extend("x-ratio" = true))]
        #[schemars(extend("x-needs" = [Need::Frames]))]
        #[schemars(extend("x-flag" = Group::Time.flag("fps", "N"), "x-unit" = " fps"))]
        pub fps: f64,
        /// Scene seconds per second played; 0.25 is slow motion.
        #[schemars(range(min = 1e-6, max = 10_000), extend("default" = 1, "x-needs" = [Need::Speed]))]
        #[schemars(extend("x-flag" = Group::Time.flag("speed", "FACTOR"), "x-unit" = "×"))]
        pub speed: Option<f64>,
        /// Seconds of playback. Alone, it plays the whole break faster or slower to fit.
        #[schemars(with = "Option<f64>", range(min = 1e-6, max = CLOCK_SECONDS), extend("x-needs" = [Need::Frames]))]
        #[schemars(extend("x-flag" = Group::Time.flag("length", "SECONDS").common(), "x-unit" = " s"))]
        pub length: Option<Seconds>,
        /// explain holds the first cracks and slows the fall. Left out: explain for an animated
        /// sheet of the games' glass, and otherwise real.
        #[schemars(extend("x-flag" = Group::Time.flag("pace", "NAME"), "x-needs" = [Need::Clock]))]
        pub pace: Option<Pace>,
        /// The time of the first frame, as --at takes it.
        #[schemars(extend("x-flag" = Group::Time.flag("start", "TIME"), "default" = 0, "x-needs" = [Need::Clock]))]
        pub start: Option<When>,
        /// false plays an animation once.
        #[default(true)] #[serde(rename = "loop")]
        #[schemars(extend("x-needs" = [Need::Loop]))]
        pub repeats: bool,
        /// Plays backward, so that the pane assembles.
        #[schemars(extend("x-flag" = Group::Time.flag("reverse", ""), "x-needs" = [Need::Frames]))]
        pub reverse: bool,
    }

    #[derive(Copy, PartialEq)]
    pub struct Physics {
        /// Metres a second squared, in the radial variants.
        #[default(9.81)] #[schemars(range(min = 0, max = 100))]
        #[schemars(extend("x-unit" = " m/s²", "x-needs" = [Need::Radial]))]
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
        #[schemars(extend("x-unit" = "×", "x-needs" = [Need::Star]))]
        pub crack_density: f64,
        /// Multiplies how well bonds withstand a hit.
        #[default(1.0)] #[schemars(range(min = 0.01, max = 100))]
        #[schemars(extend("x-unit" = "×", "x-needs" = [Need::Bonds]))]
        pub bond_strength: f64,
        /// Seconds that cracks take to run out. Glass lets go once they have.
        #[schemars(with = "f64", range(min = 0, max = 60))]
        #[schemars(extend("x-unit" = " s"))]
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
        #[schemars(extend("x-unit" = "×"))]
        pub dent: f64,
    }

    #[derive(PartialEq)]
    pub struct GridSettings {
        /// The game's frames a second.
        #[default(30.0)] #[schemars(range(min = 1, max = 240))]
        #[schemars(extend("x-unit" = " fps"))]
        pub frame_rate: f64,
    }

    pub struct SheetSettings {
        /// Variants to compare.
        #[schemars(extend("x-lists" = "variant"))]
        variant: List,
        /// Yaws to compare.
        #[schemars(extend("x-lists" = "pane.yaw"))]
        yaw: List,
        /// Pitches to compare.
        #[schemars(extend("x-lists" = "pane.pitch"))]
        pitch: List,
        /// Rolls to compare.
        #[schemars(extend("x-lists" = "pane.roll"))]
        roll: List,
        /// Widths to compare.
        #[schemars(extend("x-lists" = "pane.width"))]
        width: List,
        /// Heights to compare.
        #[schemars(extend("x-lists" = "pane.height"))]
        height: List,
        /// Strengths of the earliest hit to compare.
        #[schemars(extend("x-lists" = "hit.strength"))]
        strength: List,
        /// Places of the earliest hit to compare.
        #[schemars(extend("x-lists" = "hit.at"))]
        impact: List,
        /// Seeds to compare.
        #[schemars(extend("x-lists" = "seed"))]
        seed: List,
        /// Lists of any other keys, under their paths.
        vary: Lists,
        /// One time for a still sheet, or several for a film strip.
        #[schemars(extend("x-lists" = "output.at"))]
        at: List,
        /// A film strip of so many moments. They run from the hit to the end, closest where most
        /// changes.
        #[schemars(range(min = 2, max = CELLS), extend("x-on-demand" = true))]
        #[schemars(extend("x-flag" = Group::Sheet.flag("strip", "N")))]
        strip: Option<u16>,
        /// The columns that a single list wraps into, or on a page two lists.
        #[schemars(range(min = 1, max = CELLS), extend("x-on-demand" = true))]
        #[schemars(extend("x-flag" = Group::Sheet.flag("columns", "N")))]
        columns: Option<u16>,
        /// One cell's size in pixels.
        #[schemars(extend("default" = DEFAULT_CELL))]
        #[schemars(extend("x-flag" = Group::Look.flag("size", "WxH")))]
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

impl OutputSettings {
    pub fn has_own_size(&self) -> bool {
        self.size != Self::default().size
    }
}

impl Settings {
    /// Every time that may be given by name, apart from the one moment to show.
    pub fn times_mut(&mut self) -> impl Iterator<Item = &mut When> {
        let of_keys = self.key.iter_mut().map(|key| &mut key.time);
        let of_notes = self.note.iter_mut().flat_map(|note| [&mut note.from, &mut note.until]);
        of_keys.chain(of_notes).chain([&mut self.output.timing.start]).flatten()
    }
}

impl PaneSettings {
    pub fn has_text(&self) -> bool {
        self.text.as_ref().is_some_and(|text| !text.trim().is_empty())
    }
}

impl Timing {
    pub fn speed(&self) -> f64 {
        self.speed.unwrap_or(1.0)
    }
}

/// Refuses a scene with too many hits, keys or notes. `things` is a plural noun.
pub fn check_count(count: usize, things: &str, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::input(format!("the scene has {count} {things}; the limit is {}", grouped(limit))))
}
