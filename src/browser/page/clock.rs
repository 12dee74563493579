//! One break as the reader plays it: the moment on show, and when there is no more to see.

use crate::engine::ending::{latest_end, natural_end};
use crate::engine::picture::Composition;
use crate::engine::scene::Scene;
use crate::engine::sim::{Dents, Simulation, Snapshot};
use crate::engine::units::{Seconds, limits};

/// All is still about this long after a hit. It sets the scrubber's length until the true one is
/// known.
const LIKELY_AFTERMATH: Seconds = Seconds(2.5);
/// With no gravity glass would drift for ever, so the page stops this long after the last hit.
const DRIFT: Seconds = Seconds(4.0);
/// A note still shows at its last time, so the page plays this much further.
const AFTER_A_NOTE: Seconds = Seconds(0.001);
/// The end is looked for in steps of this length.
const STRIDE: Seconds = Seconds(0.25);
/// A frame that has lost more than this share of its glass is empty.
const EMPTY: f64 = 0.95;

pub struct Clock {
    pub simulation: Simulation,
    pub snapshot: Snapshot,
    /// The end is known once the simulation has come far enough to tell.
    end: Option<Seconds>,
    /// This many seconds have been played, unless the clock has just been moved. In a hold the time
    /// alone cannot tell.
    played: Option<f64>,
    /// Whether it has played to its end, and whether it has then gone back to rest on its first
    /// cracks.
    pub is_over: bool,
    pub is_looking_back: bool,
}

impl Clock {
    pub fn new(scene: &Scene, time: Seconds) -> Self {
        let mut simulation = Simulation::new(scene);
        let snapshot = simulation.at(time);
        let is_over = scene.simulation.hits.is_empty()
            && scene.cell.camera_moves.still_since() == Seconds(0.0)
            && scene.cell.notes.is_empty();
        Self {
            simulation,
            snapshot,
            end: is_over.then_some(time),
            played: None,
            is_over,
            is_looking_back: false,
        }
    }

    pub fn now(&self) -> Seconds {
        self.snapshot.time
    }

    /// The end, or a guess at it.
    pub fn end(&self, scene: &Scene) -> Seconds {
        self.end.unwrap_or(scene.simulation.last_cracked() + LIKELY_AFTERMATH).max(self.now())
    }

    /// Goes on from a hit that has just been added to the simulation.
    pub fn resume_at(&mut self, time: Seconds) {
        self.end = None;
        self.show(time, Dents::Settled);
    }

    pub fn seek(&mut self, time: Seconds, scene: &Scene, composition: &Composition) {
        self.simulation.advance(time);
        self.knows_end(scene, composition);
        self.show(time, Dents::AsTheyAre);
    }

    fn show(&mut self, time: Seconds, dents: Dents) {
        self.snapshot = self.simulation.snapshot(time, dents);
        self.played = None;
        self.is_looking_back = false;
        self.is_over = self.end.is_some_and(|end| self.now() >= end);
    }

    /// Simulates as far as it takes to know the end. What is on show stays.
    pub fn find_end(&mut self, scene: &Scene, composition: &Composition) {
        while !self.knows_end(scene, composition) {
            self.simulation.advance(self.simulation.time() + STRIDE);
        }
    }

    pub fn seek_end(&mut self, scene: &Scene, composition: &Composition) {
        self.find_end(scene, composition);
        self.show(self.end.unwrap_or_default(), Dents::AsTheyAre);
    }

    /// Plays on for `seconds`, at the scene's own speed.
    ///
    /// A dent's swing moves every crack in every frame, which a browser cannot draw in time. So
    /// while it plays, a dent is shown at its final depth.
    pub fn play(&mut self, seconds: f64, scene: &Scene, composition: &Composition) {
        if self.is_over {
            return;
        }
        let playback = &scene.figure.playback;
        let played = self.played.unwrap_or_else(|| playback.played_by(self.now())) + seconds;
        let time = playback.time_after(played);
        self.show(self.end.map_or(time, |end| time.min(end)), Dents::Settled);
        self.played = Some(played);
        self.knows_end(scene, composition);
        if self.end.is_some_and(|end| self.now() >= end) {
            if self.has_nothing_to_show(scene) {
                self.show(scene.simulation.first_cracked(), Dents::AsTheyAre);
                self.is_looking_back = true;
            }
            self.is_over = true;
        }
    }

    /// Whether no glass is left to see, in which case its first cracks are the better picture to
    /// rest on. With a later hit it stays at its end, since a click at those cracks would undo that
    /// hit.
    fn has_nothing_to_show(&self, scene: &Scene) -> bool {
        let settings = &scene.simulation;
        let leaves_a_pile = settings.physics.floor && !settings.is_grid();
        let is_empty = self.snapshot.shards.is_empty() || self.snapshot.fallen_share() > EMPTY;
        let has_one_blow = settings.is_grid() || settings.hits.len() == 1;
        is_empty && !leaves_a_pile && has_one_blow && scene.cell.backdrop.is_none()
    }

    /// Notes the end, if the simulation has come far enough to tell. A reader can wait, so the page
    /// also plays on until its last note has come or gone.
    fn knows_end(&mut self, scene: &Scene, composition: &Composition) -> bool {
        if self.end.is_some() {
            return true;
        }
        let settings = &scene.simulation;
        let mut end =
            natural_end(scene, &mut self.simulation, |time| composition.camera(scene, time));
        if settings.physics.gravity == 0.0 && !settings.is_grid() {
            let drifted = (settings.last_cracked() + DRIFT)
                .max(scene.cell.camera_moves.still_since())
                .min(latest_end(scene));
            end = end.or((self.simulation.time() >= drifted).then_some(drifted));
        }
        let changes = scene.cell.notes.iter().flat_map(|note| [note.from, note.until]);
        let within_clock = changes.filter(|time| time.0 < limits::CLOCK_SECONDS);
        self.end =
            end.map(|end| within_clock.map(|time| time + AFTER_A_NOTE).fold(end, Seconds::max));
        self.end.is_some()
    }
}
