//! Hearing how a run is going.

use std::time::Duration;

use crate::engine::units::Size;
use crate::shell::output::Destination;

pub trait Reporter: Sync {
    /// A cell counts once in each frame.
    fn cells_done(&self, count: usize);
    fn warn(&self, message: &str);
    fn wrote(&self, written: &Written<'_>);
}

pub struct Written<'a> {
    pub destination: &'a Destination,
    pub frames: usize,
    pub size: Size,
    pub bytes: u64,
    pub took: Duration,
}
