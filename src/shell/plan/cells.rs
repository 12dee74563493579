//! From a subject to its figure: a scene for each cell, and the settings that they must all share.

use rayon::prelude::*;

use super::combinations::{applied, combinations};
use super::figure::{Cell, Figure, Sweep};
use super::headings::{check_lists, headings};
use super::simulations::Simulations;
use super::strip;
use super::subjects::Subject;
use crate::engine::error::{Error, Result};
use crate::engine::scene::{Scene, When};
use crate::engine::scene_file::{Comparison, Draft, Key, List};
use crate::shell::input::scene_of;

/// Makes the subject's figure. A strip's moments are picked here, and are written into the subject
/// so that its recipe has them.
pub fn figure_of(subject: &mut Subject, simulations: &Simulations) -> Result<Figure> {
    check_lists(&subject.sources, &subject.comparison)?;
    if let Some(count) = subject.comparison.strip {
        let scenes = scenes_of(drafts(subject)?)?;
        subject.comparison.moments = Some(strip::moments(&scenes, count, simulations)?);
    }
    let Subject { sources, comparison, labels, .. } = &*subject;
    let drafts = drafts(subject)?;
    let sweep = comparison.span.clone().map(|span| Sweep { span, drafts: drafts.clone() });
    let scenes = match &sweep {
        Some(sweep) => sweep.samples()?,
        None => scenes_of(drafts)?.into_iter().map(|scene| vec![scene]).collect(),
    };
    let first = &scenes[0][0];
    // The first scene says whether the figure is a still, and at what moment, unless that is
    // listed.
    let shared_moment = first.written.output.at.or(sweep.as_ref().map(|_| When::Hit));
    check_shared(&scenes, shared_moment.is_none(), comparison)?;
    let headings =
        comparison.is_sheet.then(|| headings(sources, comparison, labels, first)).transpose()?;
    let cell = |samples: &Vec<Scene>| {
        let when =
            if comparison.moments.is_some() { samples[0].written.output.at } else { shared_moment };
        Cell::new(samples[0].clone(), when)
    };
    Figure::new(
        scenes.iter().map(cell).collect(),
        headings,
        sweep.map(|sweep| (sweep, &scenes[..])),
    )
}

/// Returns each cell's draft, row by row.
fn drafts(Subject { sources, comparison, .. }: &Subject) -> Result<Vec<Draft>> {
    let lists = Vec::from_iter(comparison.all_lists().cloned());
    let mut drafts = Vec::new();
    for source in sources {
        for combination in combinations(&lists, "cells")? {
            drafts.push(applied(&source.draft, &combination)?);
        }
    }
    Ok(drafts)
}

/// Finding a scene's end or its chosen shard takes a whole simulation, so the drafts share the
/// cores.
fn scenes_of(drafts: Vec<Draft>) -> Result<Vec<Scene>> {
    let scenes: Vec<Result<Scene>> = drafts.into_par_iter().map(scene_of).collect();
    // The error that is reported must be the first cell's, whichever thread was first.
    scenes.into_iter().collect()
}

/// Scenes that differ in the figure's own settings cannot be one figure.
fn check_shared(scenes: &[Vec<Scene>], does_play: bool, comparison: &Comparison) -> Result<()> {
    let first = &scenes[0][0].figure;
    let mut differences = scenes
        .iter()
        .flatten()
        .filter_map(|other| first.first_difference(&other.figure, does_play));
    differences.next().map_or(Ok(()), |key| Err(cannot_share(&key, comparison)))
}

/// Blames the list or the span that has made the key at `path` differ, or else the scene files.
fn cannot_share(path: &str, comparison: &Comparison) -> Error {
    // A keyframe's time and its hold change the speed ramp just as its speed does.
    let is_ramp = path == "key.speed";
    let is_to_blame = |key: &Key| {
        key.covers(path) || (is_ramp && (key.covers("key.time") || key.covers("key.hold")))
    };
    let reason = if is_ramp {
        "its cells share one speed ramp"
    } else {
        "its cells share their colours and lettering"
    };
    if let Some(list) = comparison.lists.iter().find(|List { key, .. }| is_to_blame(key)) {
        return list.cannot_vary(reason);
    }
    if let Some(span) = comparison.span.as_ref().filter(|span| is_to_blame(&span.key)) {
        return span.cannot_vary(reason);
    }
    let hint = if is_ramp {
        "pick moments with --at, which no speed changes".into()
    } else {
        format!("give them all one value with --set {path}=VALUE")
    };
    Error::input(format!("the scenes differ in {path}, which the cells of one picture share"))
        .hint(hint)
        .hint("or write a picture of each, as in -o '{name}.png'")
}
