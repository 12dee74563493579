//! The flags that override a scene file.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args};

use crate::engine::error::{Error, Result};
use crate::engine::scene::Layer;
use crate::engine::scene_file::{Data, Draft, Key, Value, split_commas};
use crate::engine::units::limits::{STRENGTH_MAX, STRENGTH_MIN};
use crate::shell::input::Source;
use crate::shell::plan::{Axis, CAMERA_SETTINGS, SETTINGS};

const LISTS: &str = "Settings that may be a list a,b,c, a range FROM:TO:STEP, or repeated";
const OTHERS: &str = "Other settings";
pub const OUTPUT: &str = "Size and pace";
pub const LOOK: &str = "Look";

#[derive(Debug, Args)]
pub struct SceneFlags {
    /// radial, tempered, laminated; gta3, re3, vice-city, san-andreas, silentpatch, exact
    #[arg(long, value_name = "NAME", help_heading = LISTS)]
    variant: Vec<String>,
    /// Turn the pane about Z, counter-clockwise seen from above
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = LISTS)]
    yaw: Vec<String>,
    /// Lean the pane's top toward the viewer
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = LISTS)]
    pitch: Vec<String>,
    /// Turn the pane clockwise, seen from the front
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = LISTS)]
    roll: Vec<String>,
    /// The pane's width
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, help_heading = LISTS)]
    width: Vec<String>,
    /// The pane's height
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, help_heading = LISTS)]
    height: Vec<String>,
    #[arg(help = format!("Of the earliest hit: bullet, tap, hit, smash, explosion, or {STRENGTH_MIN} to {STRENGTH_MAX}"))]
    #[arg(long, allow_hyphen_values = true, help_heading = LISTS)]
    strength: Vec<String>,
    /// Picks one of the possible breaks
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = LISTS)]
    seed: Vec<String>,
    /// Where the earliest hit lands, in fractions from the bottom left; repeat it for a list
    #[arg(long, value_name = "U,V", allow_hyphen_values = true, help_heading = LISTS)]
    impact: Vec<String>,
    /// Move the camera round toward +X
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = LISTS)]
    azimuth: Vec<String>,
    /// Raise the camera above the horizon
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, help_heading = LISTS)]
    elevation: Vec<String>,
    /// Magnify the picture
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = LISTS)]
    zoom: Vec<String>,
    /// List any other scene key
    #[arg(long, value_name = "KEY=A,B,C", help_heading = LISTS)]
    vary: Vec<String>,

    /// The picture's size in pixels; in a sheet, one cell's
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, help_heading = OUTPUT)]
    size: Option<String>,
    /// Lay the whole figure out to be read at this width
    #[arg(long, value_name = "PIXELS", allow_hyphen_values = true, help_heading = OUTPUT)]
    page_width: Option<String>,
    /// Multiply canvas, lines and text together
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = OUTPUT)]
    scale: Option<String>,
    /// Frames a second, or a ratio such as 30000/1001
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = OUTPUT)]
    fps: Option<String>,
    /// How much of the scene to render; in a sweep, the length of the loop
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, help_heading = OUTPUT)]
    duration: Option<String>,
    /// Playback speed; 0.25 is slow motion
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = OUTPUT)]
    speed: Option<String>,
    /// Play backward, so that the pane assembles
    #[arg(long, help_heading = OUTPUT)]
    reverse: bool,
    /// A caption above the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    title: Option<String>,
    /// dark, light or transparent
    #[arg(long, value_name = "NAME", help_heading = LOOK)]
    theme: Option<String>,
    /// real, or plain for even, straight outlines
    #[arg(long, value_name = "NAME", help_heading = LOOK)]
    look: Option<String>,
    /// Colour the glass by hit, state, release or fault
    #[arg(long, visible_alias = "color-by", value_name = "NAME", help_heading = LOOK)]
    colour_by: Option<String>,
    #[arg(long, value_name = "A,B", help_heading = LOOK, help = format!("Layers to add: {}", Layer::names().join(", ")))]
    show: Vec<String>,
    /// Layers to take away
    #[arg(long, value_name = "A,B", help_heading = LOOK)]
    hide: Vec<String>,
    /// A PNG, JPEG or WebP to put on the glass
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = LOOK)]
    image: Option<OsString>,
    /// Words to letter on the glass; \n is a line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    text: Option<String>,
    /// A picture behind everything, cropped to cover
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = LOOK)]
    backdrop: Option<OsString>,
    /// A TrueType or OpenType file for all text
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, help_heading = LOOK)]
    font: Option<OsString>,
    /// Add a note that points at a place on the pane; repeat it for several
    #[arg(long, value_name = "U,V,TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    note: Vec<String>,
    /// Your own heading for a listed value or a scene's name; repeat it for several
    #[arg(long, value_name = "VALUE=TEXT", allow_hyphen_values = true, help_heading = LOOK)]
    label: Vec<String>,
    /// Replace the scene's hits; repeat it for several
    #[arg(long, value_name = "U,V[,STRENGTH[,TIME]]", allow_hyphen_values = true, help_heading = OTHERS)]
    hit: Vec<String>,
    /// What strikes the glass, in every hit: ball, brick, bullet or none
    #[arg(long, value_name = "NAME", help_heading = OTHERS)]
    projectile: Option<String>,
    /// Set any scene key, as in camera.azimuth=25 or hit.0.time=0
    #[arg(long, value_name = "KEY=VALUE", help_heading = OTHERS)]
    set: Vec<String>,
}

pub fn flag(name: &str, text: &str) -> Value {
    Value::typed(text, &format!("--{name} {text}"))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl SceneFlags {
    /// The settings that may be lists, in the order that they were named.
    pub fn axes(&self, matches: &ArgMatches) -> Result<Vec<Axis>> {
        let place = |name: &str| matches.index_of(name);
        let mut axes = Vec::new();
        for (name, path) in SETTINGS.into_iter().chain(CAMERA_SETTINGS) {
            let key = Key::known(path)?;
            let texts: Vec<&String> = matches.get_many(name).into_iter().flatten().collect();
            let values = Vec::from_iter(texts.iter().map(|text| flag(name, text)));
            let axis = match &values[..] {
                [] => continue,
                // A place has a comma of its own, so each flag is one value.
                _ if name == "impact" => Axis { key, values, is_span: false },
                [list] => Axis::read(key, list)?,
                lists => Axis::joined(key, lists)?,
            };
            axes.push((place(name), axis));
        }
        for (text, place) in self.vary.iter().zip(matches.indices_of("vary").into_iter().flatten())
        {
            let (key, list) = assignment("vary", text)?;
            if let Some((_, given)) = axes.iter().find(|(_, axis)| axis.key == key) {
                return Err(given.listed_twice(&list));
            }
            axes.push((Some(place), Axis::read(key, &list)?));
        }
        axes.sort_by_key(|(place, _)| *place);
        Ok(axes.into_iter().map(|(_, axis)| axis).collect())
    }

    /// Reads each scene, or takes the defaults for none, and applies the flags that are not lists.
    pub fn sources(&self, paths: &[PathBuf]) -> Result<Vec<Source>> {
        if paths.iter().filter(|path| is_standard_stream(path)).count() > 1 {
            return Err(
                Error::input("standard input can be read only once").hint("give - one time")
            );
        }
        let read = |path: &PathBuf| {
            if is_standard_stream(path) {
                Source::read(io::stdin(), "<stdin>")
            } else {
                Source::open(path)
            }
        };
        let mut sources: Vec<Source> = paths.iter().map(read).collect::<Result<_>>()?;
        if sources.is_empty() {
            sources.push(Source::read(io::empty(), "<scene>")?);
        }
        sources.iter_mut().try_for_each(|source| self.apply(&mut source.draft))?;
        Ok(sources)
    }

    pub fn apply(&self, draft: &mut Draft) -> Result<()> {
        if !self.hit.is_empty() {
            draft.set_path("hit", flag("hit", "[]"))?;
        }
        for (index, text) in self.hit.iter().enumerate() {
            add_hit(draft, index, text)?;
        }
        self.note.iter().try_for_each(|text| add_note(draft, text))?;
        for text in &self.set {
            let (key, value) = assignment("set", text)?;
            draft.set(&key, value)?;
        }
        if let Some(name) = &self.projectile {
            set_projectile(draft, name)?;
        }
        let joined = |lists: &[String]| (!lists.is_empty()).then(|| lists.join(","));
        let flags = [
            ("size", &self.size, "output.size"),
            ("size", &self.size, "sheet.cell"),
            ("page-width", &self.page_width, "output.page_width"),
            ("colour-by", &self.colour_by, "style.colour_by"),
            ("scale", &self.scale, "output.scale"),
            ("fps", &self.fps, "output.fps"),
            ("duration", &self.duration, "output.duration"),
            ("speed", &self.speed, "output.speed"),
            ("reverse", &self.reverse.then(|| "true".into()), "output.reverse"),
            ("theme", &self.theme, "style.theme"),
            ("look", &self.look, "style.look"),
            ("show", &joined(&self.show), "style.show"),
            ("hide", &joined(&self.hide), "style.hide"),
        ];
        for (name, text, key) in flags {
            if let Some(text) = text {
                draft.set_path(key, flag(name, text))?;
            }
        }
        for (name, path, key) in [
            ("image", &self.image, "pane.image"),
            ("backdrop", &self.backdrop, "style.backdrop"),
            ("font", &self.font, "style.font"),
        ] {
            if let Some(path) = path {
                draft.set_path(key, file_name(&format!("--{name} "), path))?;
            }
        }
        if let Some(text) = &self.text {
            draft
                .set_path("pane.text", verbatim(&flag("text", text), &text.replace("\\n", "\n")))?;
        }
        if let Some(title) = &self.title {
            draft.set_path("title", verbatim(&flag("title", title), title))?;
        }
        self.label.iter().try_for_each(|text| add_label(draft, text))
    }
}

/// `flag` is what stood before it.
pub fn file_name(flag: &str, path: &OsStr) -> Value {
    Value {
        data: Data::FileName(path.into()),
        ..Value::typed("", &format!("{flag}{}", path.display()))
    }
}

/// A part of a flag that is taken as it stands, quotes and spaces included.
fn verbatim(whole: &Value, text: &str) -> Value {
    Value { data: Data::Text(text.into()), origin: whole.origin.clone() }
}

fn assignment(name: &str, text: &str) -> Result<(Key, Value)> {
    let whole = flag(name, text);
    let (key, value) = text.split_once('=').ok_or_else(|| {
        whole.error("expected KEY=VALUE").hint(format!("for example, --{name} camera.azimuth=25"))
    })?;
    Ok((Key::root().find(key, &whole.origin)?, whole.retyped(value)))
}

fn add_hit(draft: &mut Draft, index: usize, text: &str) -> Result<()> {
    let whole = flag("hit", text);
    let parts = split_commas(text);
    if !(2..=4).contains(&parts.len()) {
        return Err(whole
            .error("expected U,V[,STRENGTH[,TIME]]")
            .hint("for example, --hit 0.3,0.6,smash,1.5"));
    }
    draft.set_path(&format!("hit.{index}.at"), whole.retyped(&parts[..2].join(",")))?;
    let others = parts[2..].iter().zip(["strength", "time"]);
    for (part, name) in others.filter(|(part, _)| !part.is_empty()) {
        draft.set_path(&format!("hit.{index}.{name}"), whole.retyped(part))?;
    }
    Ok(())
}

/// Nothing can be thrown at a shard, so hits on those are passed over.
fn set_projectile(draft: &mut Draft, name: &str) -> Result<()> {
    for index in 0..draft.count("hit") {
        if !draft.written().contains_key(&format!("hit.{index}.shard")) {
            draft.set_path(&format!("hit.{index}.projectile"), flag("projectile", name))?;
        }
    }
    draft.remove("hit.projectile");
    Ok(())
}

fn add_note(draft: &mut Draft, text: &str) -> Result<()> {
    let whole = flag("note", text);
    let index = draft.count("note");
    let [u, v, words] = text.splitn(3, ',').collect::<Vec<_>>()[..] else {
        return Err(whole
            .error("expected U,V,TEXT")
            .hint("for example, --note '0.3,0.6,first shot'"));
    };
    draft.set_path(&format!("note.{index}.at"), whole.retyped(&format!("{u},{v}")))?;
    draft.set_path(&format!("note.{index}.text"), verbatim(&whole, words))
}

fn add_label(draft: &mut Draft, text: &str) -> Result<()> {
    let whole = flag("label", text);
    let (name, words) = text.split_once('=').ok_or_else(|| {
        whole.error("expected VALUE=TEXT").hint("for example, --label 'gta3=GTA III (2001)'")
    })?;
    draft.set_path(&format!("sheet.labels.{}", name.trim()), verbatim(&whole, words))
}
