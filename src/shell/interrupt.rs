//! Ctrl-C, or a request to terminate: stop at once, unless half-written files must be cleared away first.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::engine::error::{Error, Result};

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether there is no [`Guard`], in a form that a signal handler can read.
static IS_UNGUARDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static GUARDS: Mutex<isize> = Mutex::new(0);

/// From now on a signal exits with `status`, or is left for [`check`] to find.
pub fn listen(status: i32) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, status, Arc::clone(&IS_UNGUARDED))?;
        flag::register(signal, Arc::clone(&IS_REQUESTED))?;
    }
    Ok(())
}

pub fn check() -> Result<()> {
    if IS_REQUESTED.load(SeqCst) { Err(Error::interrupted()) } else { Ok(()) }
}

/// While one exists, an interrupt waits for [`check`] to unwind the work.
#[derive(Debug)]
pub struct Guard(());

impl Guard {
    pub fn new() -> Result<Self> {
        check()?;
        count_guards(1);
        Ok(Self(()))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        count_guards(-1);
    }
}

fn count_guards(change: isize) {
    let mut guards = GUARDS.lock().unwrap_or_else(PoisonError::into_inner);
    *guards += change;
    IS_UNGUARDED.store(*guards == 0, SeqCst);
}
