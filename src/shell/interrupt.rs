//! Ctrl-C, and the other signals that end a run: clear away what is half made, and exit.
//!
//! A thread of its own does that, so it needs nothing of work that is busy or blocked.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::{consts as signals, flag, low_level};

use crate::engine::error::{Error, Result};

const POLL: Duration = Duration::from_millis(10);
/// The cleanup gets this long before a second signal cuts it short, because `timeout` and a closing
/// terminal both send two at once.
const GRACE: Duration = Duration::from_millis(400);

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { holds: 0, made: 0, cleanups: BTreeMap::new() });

struct Unfinished {
    /// How many calls of [`deferred`] are under way.
    holds: usize,
    /// How many guards have been made, which gives each its id.
    made: u64,
    /// They are kept by id, and so in the order in which their things were made.
    cleanups: BTreeMap<u64, Box<dyn Fn() + Send>>,
}

fn unfinished() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a signal exits with `status`.
pub fn listen(status: i32) -> io::Result<()> {
    let is_unseen = Arc::new(AtomicBool::new(false));
    let flags = [Arc::clone(&IS_REQUESTED), Arc::clone(&is_unseen)];
    let next_signal = move || {
        while !is_unseen.swap(false, SeqCst) {
            sleep(POLL);
        }
    };
    thread::Builder::new().spawn(move || {
        next_signal();
        // The lock is kept to the end, so nothing more is made or put in place.
        let unfinished = once_nothing_is_held();
        // Without this thread, a second signal only waits for the cleanup to end.
        let _ = thread::Builder::new().spawn(move || {
            sleep(GRACE);
            next_signal();
            low_level::exit(status)
        });
        unfinished.cleanups.values().rev().for_each(|cleanup| cleanup());
        low_level::exit(status)
    })?;
    for signal in ending_signals() {
        flags.iter().try_for_each(|is_set| flag::register(signal, Arc::clone(is_set)).map(drop))?;
    }
    // With any handler, a write past the limit on file size fails, where it would have killed the program.
    #[cfg(unix)]
    flag::register(signals::SIGXFSZ, Arc::default())?;
    Ok(())
}

fn ending_signals() -> Vec<i32> {
    let mut endings = vec![signals::SIGINT, signals::SIGTERM];
    #[cfg(unix)]
    {
        use signals::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};
        endings.extend([SIGQUIT, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2]);
        if !is_under_nohup(SIGHUP) {
            endings.push(SIGHUP);
        }
    }
    endings
}

/// Linux says which signals are ignored. Elsewhere the sign is that `nohup` leaves no terminal to write to.
#[cfg(unix)]
fn is_under_nohup(hangup: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or(!io::stderr().is_terminal(), |ignored| ignored >> (hangup - 1) & 1 == 1)
}

/// No signal, however often it comes, cuts short the work that [`deferred`] runs.
fn once_nothing_is_held() -> MutexGuard<'static, Unfinished> {
    loop {
        let unfinished = unfinished();
        if unfinished.holds == 0 {
            return unfinished;
        }
        drop(unfinished);
        sleep(POLL);
    }
}

/// Fails once a signal has come. It is for work that the signal may have caused to fail, or that
/// must not start after one.
pub fn check() -> Result<()> {
    if IS_REQUESTED.load(SeqCst) { Err(Error::interrupted()) } else { Ok(()) }
}

/// Runs `work`, which must be brief, to its end before a signal is answered.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    unfinished().holds += 1;
    let outcome = work();
    unfinished().holds -= 1;
    outcome
}

/// While it exists, a signal runs its cleanup. Make it in the same [`deferred`] as the thing to be cleared.
#[derive(Debug)]
pub struct Guard(u64);

impl Guard {
    pub fn new(cleanup: impl Fn() + Send + 'static) -> Self {
        let mut unfinished = unfinished();
        unfinished.made += 1;
        let id = unfinished.made;
        unfinished.cleanups.insert(id, Box::new(cleanup));
        Self(id)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        unfinished().cleanups.remove(&self.0);
    }
}
