//! Flags that can have no effect on what a command makes, which the user is told of.

use clap::{ArgAction, CommandFactory};
use indexmap::IndexMap;

use super::args::Cli;
use crate::engine::error::Origin;
use crate::engine::scene::{Glass, Scene, Variant};
use crate::engine::scene_file::Draft;
use crate::shell::plan::Axis;

/// Scene keys that a command makes no use of, and why.
#[derive(Clone, Copy)]
pub struct Unused {
    /// A table's name stands for all its keys.
    keys: &'static [&'static str],
    reason: &'static str,
}

pub const OUTSIDE_A_SHEET: Unused =
    Unused { keys: &["sheet"], reason: "only a sheet or a sweep has cells and headings" };
pub const IN_A_SWEEP: Unused = Unused {
    keys: &["output.speed", "output.start"],
    reason: "a sweep holds time still, and --duration sets its pace",
};
pub const IN_A_STILL: Unused = Unused {
    keys: &["output.fps", "output.reverse", "output.loop"],
    reason: "this is one moment, which does not play",
};
/// The speed sets the length of streaks, even in a still.
pub const IN_A_STILL_WITHOUT_STREAKS: Unused =
    Unused { keys: &["output.speed"], reason: IN_A_STILL.reason };
pub const WITHOUT_A_BACKDROP: Unused = Unused {
    keys: &["style.refraction"],
    reason: "it shifts a backdrop behind clear glass, so it needs --backdrop and no --image",
};
pub const WITHOUT_A_RECIPE: Unused = Unused {
    keys: &["output.recipe"],
    reason: "only a .png, .apng, .gif or .svg of one scene carries a recipe, and never a sweep or a transition",
};
pub const WITHOUT_A_PICTURE: Unused = Unused {
    keys: &[
        "style.theme",
        "style.ink",
        "style.background",
        "style.line_width",
        "style.colour_by",
        "style.backdrop",
        "style.show",
        "style.hide",
        "note",
        "title",
        "pane.text",
        "style.refraction",
        "output.recipe",
    ],
    reason: "inspect draws no picture",
};

impl Unused {
    /// The tables of the kinds of glass that none of `scenes` has.
    pub fn other_variants<'a>(scenes: impl Iterator<Item = &'a Scene>) -> Vec<Self> {
        let variants = Vec::from_iter(scenes.map(|scene| scene.simulation.variant));
        let tables: [(&'static [&str], bool); 4] = [
            (&["tempered"], variants.contains(&Variant::Radial(Glass::Tempered))),
            (&["laminated"], variants.contains(&Variant::Radial(Glass::Laminated))),
            (&["radial"], variants.iter().any(|variant| variant.grid().is_none())),
            (&["grid"], variants.iter().any(|variant| variant.grid().is_some())),
        ];
        let absent = tables.into_iter().filter(|(_, is_used)| !is_used);
        absent.map(|(keys, _)| Self { keys, reason: "it is for another variant" }).collect()
    }

    fn covers(&self, path: &str) -> bool {
        self.keys.iter().any(|key| path == *key || path.starts_with(&format!("{key}.")))
    }
}

/// A warning for each flag that has set nothing but `unused` keys. A scene file may hold keys for
/// other commands, so its own are passed over.
pub fn warnings(draft: &Draft, axes: &[Axis], unused: &[Unused]) -> Vec<String> {
    let written = draft.written().iter().map(|(path, value)| (path, &value.origin));
    let listed = axes.iter().map(|axis| (&axis.key.path, &axis.values[0].origin));
    let mut reasons: IndexMap<&str, Option<&str>> = IndexMap::new();
    for (path, origin) in written.chain(listed) {
        let Origin::Flag(flag) = origin else { continue };
        let reason = unused.iter().find(|unused| unused.covers(path)).map(|unused| unused.reason);
        let so_far = reasons.entry(flag).or_insert(reason);
        *so_far = so_far.and(reason);
    }
    let warning =
        |(flag, reason): (&str, Option<&str>)| Some(format!("{flag} has no effect: {}", reason?));
    reasons.into_iter().filter_map(warning).collect()
}

/// A warning for each value of a flag that takes one, which a later and different value has replaced.
///
/// clap keeps only the last, so the command line is read again with every such flag as a list.
pub fn replaced_values(name: &str) -> Vec<String> {
    let Some(command) = Cli::command().find_subcommand(name).cloned() else { return Vec::new() };
    let takes_one = |flag: &&clap::Arg| {
        flag.get_long().is_some() && matches!(flag.get_action(), ArgAction::Set)
    };
    let flags = Vec::from_iter(command.get_arguments().filter(takes_one));
    let mut program = Cli::command();
    for flag in &flags {
        let as_list = |flag: clap::Arg| flag.action(ArgAction::Append);
        program = program.mut_subcommand(name, |command| command.mut_arg(flag.get_id(), as_list));
    }
    let Ok(matches) = program.try_get_matches() else { return Vec::new() };
    let mut warnings = Vec::new();
    for flag in flags {
        let values =
            matches.subcommand().and_then(|(_, given)| given.get_raw(flag.get_id().as_str()));
        let mut values = Vec::from_iter(values.into_iter().flatten());
        let (Some(last), Some(long)) = (values.pop(), flag.get_long()) else { continue };
        for value in values.into_iter().filter(|value| *value != last) {
            let value = value.display();
            let last = last.display();
            warnings.push(format!("--{long} {value} has no effect: --{long} {last} replaces it"));
        }
    }
    warnings
}
