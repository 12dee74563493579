//! What a task's outputs are given before their first frame: a poster, meshes or a page, as they
//! need.

use std::sync::Arc;

use super::moments::Moments;
use super::page;
use super::reporter::Warnings;
use crate::engine::error::Result;
use crate::engine::raster::{Frame, UncachedPainter};
use crate::engine::scene::{Scene, When};
use crate::engine::sim::Simulation;
use crate::engine::solid::{Baked, Baker};
use crate::engine::units::Seconds;
use crate::shell::output::{Content, Sequence};
use crate::shell::plan::{Cell, Simulations, Task, memory, warnings};

/// Meshes are sampled at the simulation's own step, so that no bounce falls between two samples.
const BAKING_STEP: Seconds = Seconds(1.0 / 240.0);

pub fn of(task: &Task, simulations: &Simulations, warnings: &mut Warnings) -> Result<Sequence> {
    let figure = &task.figure;
    let composition = &figure.composition;
    let mut sequence = Sequence {
        size: composition.size(),
        ramp: composition.ramp,
        is_full_colour: composition.is_full_colour,
        tints: composition.tints.clone(),
        pictures: figure.pictures(),
        has_live_text: figure.settings.canvas.live_text,
        needs_every_tone: figure.settings.canvas.exact_gif
            || figure.cells.iter().all(|cell| cell.scene.is_plain()),
        frames: task.length,
        is_partial: task.is_partial,
        fps: figure.settings.timing.fps,
        repeats: figure.settings.timing.repeats,
        poster: None,
        baked: None,
        page: None,
        recipe: task.recipe.clone(),
    };
    if task.destinations.iter().any(|each| each.format.needs_poster(composition.is_full_colour)) {
        sequence.poster = poster(task, simulations)?;
    }
    if let Some(cell) = figure.only_cell() {
        if task.needs(Content::Solid) {
            sequence.baked = Some(Arc::new(baked(task, cell, simulations, warnings)));
        }
        if task.needs(Content::Page) {
            sequence.page = Some(Arc::new(page::content(task, cell, simulations, warnings)?));
        }
    }
    Ok(sequence)
}

fn poster(task: &Task, simulations: &Simulations) -> Result<Option<Frame>> {
    let mut painter = None;
    for cells in memory::parts(&task.figure) {
        for moment in Moments::poster(task, cells, simulations)? {
            let part = moment.draw(&task.figure);
            painter.get_or_insert_with(|| UncachedPainter::new(&part)).add(&part);
        }
    }
    Ok(painter.map(UncachedPainter::finish))
}

fn baked(
    task: &Task,
    Cell { scene, when }: &Cell,
    simulations: &Simulations,
    warnings: &mut Warnings,
) -> Baked {
    let mut simulation = Simulation::new(scene);
    let mut baker = Baker::new(scene);
    if let Some(when) = *when {
        let snapshot = simulations.snapshot(&mut simulation, scene, when);
        warnings.extend(warnings::of_moment(scene, when, &mut simulation));
        baker.add(0.0, &snapshot);
        return baker.finish();
    }
    let settings = &task.figure.settings;
    let end = task.figure.time_of(task.length - 1);
    let playback = &settings.playback;
    let mut time = playback.start;
    loop {
        let snapshot = simulations.snapshot(&mut simulation, scene, When::At(time));
        baker.add(playback.played_by(time), &snapshot);
        if playback.played_through(time) > playback.played_by(time) + 1e-9 {
            baker.add(playback.played_through(time), &snapshot);
        }
        if time.has_reached(end) {
            break;
        }
        // While all rests, nothing happens before the next hit or its projectile.
        let holds = playback.hold_times().filter(|&hold| hold > time);
        let next = holds.chain(next_hit_or_crack(scene, time)).fold(end, Seconds::min);
        let moves_at =
            if simulation.is_moving() { Some(time) } else { simulation.next_projectile_move() };
        time = moves_at.map_or(next, |moves_at| moves_at.max(time + BAKING_STEP).min(next));
    }
    warnings.extend(warnings::of_simulation(scene, &simulation));
    let mut baked = baker.finish();
    if settings.timing.reverse {
        baked.reverse();
    }
    baked
}

/// The next time after `now` at which a hit lands or its cracks have run out.
fn next_hit_or_crack(scene: &Scene, now: Seconds) -> Option<Seconds> {
    let settings = &scene.simulation;
    let times = settings.hits.iter().flat_map(|hit| [hit.time, hit.time + settings.crack_time()]);
    times.filter(|&time| !now.has_reached(time)).reduce(Seconds::min)
}
