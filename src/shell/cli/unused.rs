//! Flags that can have no effect on what a command makes, which the user is told of.

use clap::{ArgAction, CommandFactory};
use indexmap::IndexMap;

use super::args::Cli;
use crate::engine::error::Origin;
use crate::engine::scene::{Glass, Need, ProjectileKind, Scene, Strength, Variant};
use crate::engine::scene_file::Key;
use crate::shell::output::formats::{GIF, SVG};
use crate::shell::output::{Content, Format};
use crate::shell::plan::{Request, Task};

/// Whether `scene` meets a need of the glass. It meets no other.
pub fn is_met_by_glass(need: Need, scene: &Scene) -> bool {
    let settings = &scene.simulation;
    let is = |glass: Glass| settings.variant == Variant::Radial(glass);
    match need {
        Need::Grid => settings.is_grid(),
        Need::Radial => !settings.is_grid(),
        Need::Star => is(Glass::Annealed) || is(Glass::Laminated),
        // Tempered glass lets go by its own rule at the first hit.
        Need::Bonds => is(Glass::Annealed) || (is(Glass::Tempered) && settings.hits.len() > 1),
        Need::Tempered => is(Glass::Tempered),
        Need::Laminated => is(Glass::Laminated),
        Need::Bullet => settings.hits.iter().any(|hit| {
            hit.strength == Strength::Bullet
                || settings.approach(hit).projectile == Some(ProjectileKind::Bullet)
        }),
        Need::Corners => scene.written.pane.corners.is_some(),
        Need::Backdrop => scene.cell.backdrop.is_some() && scene.cell.image.is_none(),
        _ => false,
    }
}

pub fn is_met_by_task(need: Need, task: &Task) -> bool {
    let figure = &task.figure;
    let mut scenes = figure.cells.iter().map(|cell| &*cell.scene);
    let has_streaks = scenes.clone().any(|scene| !scene.is_plain());
    let is_met_by = |format: &Format| {
        let content = format.content;
        let is_drawn = content.is_picture() || content == Content::Page;
        // A page plays on from the moment that it opens at.
        let has_clock = figure.follows_clock() || content == Content::Page;
        match need {
            Need::Cells => figure.only_cell().is_none(),
            // A scene file keeps every other key for whatever is made from it later.
            _ if content == Content::Recipe => true,
            Need::Picture => is_drawn,
            Need::Shapes => is_drawn || content == Content::Solid,
            Need::Camera => is_drawn || content == Content::State,
            Need::Frames => !figure.is_still() && content != Content::Page,
            Need::Clock => has_clock,
            Need::Speed => has_clock || (figure.is_still() && is_drawn && has_streaks),
            Need::Loop => !figure.is_still() && format.speed_limit.is_some(),
            Need::Svg => format.is(&SVG),
            Need::Gif => format.is(&GIF),
            Need::Recipe => task.recipe.is_some() && format.carries_recipe(),
            _ => false,
        }
    };
    scenes.any(|scene| is_met_by_glass(need, scene))
        || task.destinations.iter().any(|destination| is_met_by(destination.format))
}

/// A warning for each flag that has set only keys with a need that is not met. A scene file may
/// hold keys for other commands, so its own are passed over.
pub fn warnings(request: &Request, is_met: impl Fn(Need) -> bool) -> Vec<String> {
    let listed = request.lists.iter().map(|list| (list.key.path.clone(), &list.items[0].value));
    let swept = request.spans.iter().map(|span| (span.key.path.clone(), &span.from));
    let mut unmet: IndexMap<&str, Option<Need>> = IndexMap::new();
    for (path, value) in request.sources[0].draft.values().chain(listed).chain(swept) {
        let (Origin::Flag(flag), Ok(key)) = (&value.origin, Key::known(&path)) else { continue };
        let need = key.needs().into_iter().find(|&need| !is_met(need));
        let so_far = unmet.entry(flag).or_insert(need);
        *so_far = need.and(*so_far);
    }
    let warning = |(flag, need): (&str, Option<Need>)| {
        Some(format!("{flag} has no effect: {}", need?.reason()))
    };
    unmet.into_iter().filter_map(warning).collect()
}

/// A warning for each value of a flag that takes one, which a later and different value has
/// replaced.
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
