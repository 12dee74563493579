//! How fast a page plays its break.

use std::sync::Arc;

use crate::engine::ending::{find_end, last_motion};
use crate::engine::scene::{Pace, Playback, READING_TIME, Scene, Story};
use crate::engine::sim::Simulation;

/// Returns `scene` at the explaining pace, if it asks for that or is a game's break that its author
/// has not timed.
pub fn paced(mut scene: Scene) -> Scene {
    let timing = scene.figure.timing;
    let usual =
        if scene.explains_a_game() && scene.is_untimed() { Pace::Explain } else { Pace::Real };
    let Some(first_hit) = scene.simulation.hits.first().map(|hit| hit.time) else { return scene };
    if timing.pace.unwrap_or(usual) == Pace::Explain {
        let mut simulation = Simulation::new(&scene);
        let end = find_end(&scene, &mut simulation, &|_| {});
        let story = Story {
            first_hit,
            cracked: scene.simulation.first_cracked(),
            last_motion: last_motion(&scene, end, simulation.events()),
            reading_time: scene.cell.text.is_some().then_some(READING_TIME),
        };
        let start = timing.start.map(|_| scene.figure.playback.start);
        scene.figure.playback = Arc::new(Playback::explaining(story, start, timing.speed()));
    }
    scene
}
