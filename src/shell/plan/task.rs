//! A figure that has been checked, with the places that it is written to and how to go through it.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::figure::Figure;
use super::subjects::PlaceInBatch;
use crate::shell::output::{Content, Destination, Recipe};

#[derive(Clone)]
pub struct Task {
    pub figure: Figure,
    pub destinations: Vec<Destination>,
    /// Only a figure of one scene has a recipe.
    pub recipe: Option<Arc<Recipe>>,
    pub place: PlaceInBatch,
    /// This many frames are in the whole sequence.
    pub length: usize,
    /// These are the frames to write. There are none if no destination needs frames.
    pub frames: Range<usize>,
    /// Whether `--frames` was given, so that other runs may be writing to the same folder.
    pub is_partial: bool,
    /// These are the warnings that were found without drawing anything.
    pub warnings: Vec<String>,
}

impl Task {
    pub fn needs(&self, content: Content) -> bool {
        self.destinations.iter().any(|destination| destination.format.content == content)
    }

    /// The moment that a frame shows. Moments are numbered forward in time, or along a sweep's way
    /// there, so playing in reverse and a sweep's way back only put them in another order.
    pub fn moment_of(&self, frame: usize) -> usize {
        let forward =
            if self.figure.settings.timing.reverse { self.length - 1 - frame } else { frame };
        if self.figure.sweep.is_some() { forward.min(self.length - forward) } else { forward }
    }

    /// Whether its frames show one moment after another, each once.
    pub fn plays_forward(&self) -> bool {
        !self.figure.settings.timing.reverse && self.figure.sweep.is_none()
    }

    /// How far along its span a sweep is at a moment. It eases at both ends.
    pub fn position_of(&self, moment: usize) -> f64 {
        0.5 - 0.5 * libm::cos(TAU * moment as f64 / self.length as f64)
    }
}
