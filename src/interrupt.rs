//! Ctrl-C: stop at once, unless half-written files must be cleared away first.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::error::{Error, Result};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
static GUARDS: AtomicUsize = AtomicUsize::new(0);

/// Asks all work to stop. Returns whether the process can simply exit.
pub fn request() -> bool {
    IS_REQUESTED.store(true, SeqCst);
    GUARDS.load(SeqCst) == 0
}

pub fn check() -> Result<()> {
    if IS_REQUESTED.load(SeqCst) { Err(Error::interrupted()) } else { Ok(()) }
}

/// While one exists, an interrupt waits for [`check`] to unwind the work.
#[derive(Debug)]
pub struct Guard(());

impl Guard {
    pub fn new() -> Result<Self> {
        GUARDS.fetch_add(1, SeqCst);
        let guard = Self(());
        check().map(|()| guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}
