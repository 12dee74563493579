//! The frames of a sweep's way there, kept to be shown again on its way back.

use std::collections::BTreeMap;

use super::figure::Figure;
use super::memory;
use crate::engine::raster::Frame;

/// Past this many bytes, the frames nearest the start are dropped, and drawn again.
const MOST_BYTES: usize = 256_000_000;

#[derive(Default)]
pub struct WayBack(BTreeMap<usize, Frame>);

impl WayBack {
    pub fn has(&self, figure: &Figure, index: usize) -> bool {
        figure.stop(index).is_some_and(|stop| self.0.contains_key(&stop))
    }

    pub fn take(&mut self, figure: &Figure, index: usize) -> Option<Frame> {
        self.0.remove(&figure.stop(index)?)
    }

    pub fn keep(&mut self, figure: &Figure, index: usize, frame: &Frame) {
        if figure.stop(index) == Some(index) {
            self.0.insert(index, frame.clone());
        }
    }

    pub fn trim(&mut self, figure: &Figure) {
        while self.0.len() * memory::of_frame(&figure.composition) > MOST_BYTES {
            self.0.pop_first();
        }
    }
}
