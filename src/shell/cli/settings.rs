//! The flags that override a scene file. Those that are spelt out here do more than set one key.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::key_flags::{KeyFlags, heading};
use super::typed::{assignment, flag, is_standard_stream, verbatim};
use crate::engine::error::{Error, Result};
use crate::engine::scene::FlagGroup::{Break, Look, Sheet};
use crate::engine::scene_file::{Draft, split_commas};
use crate::shell::input::Source;
use crate::shell::plan::{Command, Request};

#[derive(Debug, Args)]
pub struct SceneFlags {
    #[command(flatten)]
    keys: KeyFlags,
    /// Replaces the scene's hits. Repeat it for several
    #[arg(long, value_name = "U,V[,STRENGTH[,TIME]]", allow_hyphen_values = true, help_heading = heading(Break), hide_short_help = true)]
    hit: Vec<String>,
    /// What strikes the glass, in every hit: ball, brick, bullet or none
    #[arg(long, value_name = "NAME", help_heading = heading(Break), hide_short_help = true)]
    projectile: Option<String>,
    /// Words to letter on the glass; \n is a line break
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = heading(Look), hide_short_help = true)]
    text: Option<String>,
    /// Adds a note that points at a place on the pane. Repeat it for several
    #[arg(long, value_name = "U,V,TEXT", allow_hyphen_values = true, help_heading = heading(Look), hide_short_help = true)]
    note: Vec<String>,
    /// Your own heading for a listed value or a scene's name. Repeat it for several
    #[arg(long, value_name = "VALUE=TEXT", allow_hyphen_values = true, help_heading = heading(Sheet), hide_short_help = true)]
    label: Vec<String>,
    /// Set any scene key, as in camera.azimuth=25. KEY= alone clears it
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl SceneFlags {
    /// A request with these flags' lists, which says nothing yet of what is to be written.
    pub fn request(&self, command: Command, sources: Vec<Source>) -> Result<Request> {
        let mut request = Request { at: self.keys.moments(), ..Request::new(command, sources) };
        self.keys.lists()?.into_iter().for_each(|list| request.add(list));
        Ok(request)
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
                Source::open(path).map_err(|error| with_way_to_a_scene(error, path))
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
            // Text may be empty, and anything else that is given no value goes back to having none.
            if value.spelling().trim().is_empty() && !key.is_free_text() {
                draft.clear(&key);
            } else {
                draft.set(&key, value)?;
            }
        }
        if let Some(name) = &self.projectile {
            set_projectile(draft, name)?;
        }
        self.keys.apply(draft)?;
        if let Some(text) = &self.text {
            draft
                .set_path("pane.text", verbatim(&flag("text", text), &text.replace("\\n", "\n")))?;
        }
        self.label.iter().try_for_each(|text| add_label(draft, text))
    }
}

/// Adds a hint about `new` to `error`, if that is because the scene at `path` does not exist.
fn with_way_to_a_scene(error: Error, path: &Path) -> Error {
    let is_missing = path.extension().is_some_and(|own| own == "toml")
        && path.try_exists().is_ok_and(|exists| !exists);
    if is_missing {
        error.hint(format!("`glassshatter new {}` writes one to start from", path.display()))
    } else {
        error
    }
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

/// Gives every hit this projectile. Nothing can be thrown at a shard, so hits on those are passed
/// over.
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
