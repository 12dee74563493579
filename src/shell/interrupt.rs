//! Ctrl-C, and the other signals that end a run: clear away what is half made, and then die by the
//! signal.
//!
//! A shell stops a loop or a script only when its child has died by Ctrl-C, and not when it has
//! exited with some status. A thread of its own does the work, so it needs nothing of threads that
//! are busy or blocked.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::{consts as signals, flag, low_level};

use crate::engine::error::{Error, Result};

const POLL: Duration = Duration::from_millis(10);
/// The cleanup gets this long before a second signal cuts it short, because `timeout` and a closing
/// terminal both send two at once.
const GRACE: Duration = Duration::from_millis(400);

/// This is the number of the latest signal, or 0 before any has come.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { holds: 0, made: 0, cleanups: BTreeMap::new() });

struct Unfinished {
    /// How many calls of [`deferred`] are under way.
    holds: usize,
    /// How many guards have been made, which gives each its id.
    made: u64,
    /// Cleanups are kept by id, and so in the order in which their things were made.
    cleanups: BTreeMap<u64, Box<dyn Fn() + Send>>,
}

fn unfinished() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a signal is answered as described above.
pub fn listen() -> io::Result<()> {
    let is_unseen = Arc::new(AtomicBool::new(false));
    let unseen_flag = Arc::clone(&is_unseen);
    let next_signal = move || {
        while !is_unseen.swap(false, SeqCst) {
            sleep(POLL);
        }
    };
    thread::Builder::new().spawn(move || {
        next_signal();
        let signal = SIGNAL.load(SeqCst) as i32;
        // The lock is kept to the end, so nothing more is made or put in place.
        let unfinished = once_nothing_is_held();
        // Without this thread, a second signal only waits for the cleanup to end.
        let _ = thread::Builder::new().spawn(move || {
            sleep(GRACE);
            next_signal();
            die_by(signal)
        });
        unfinished.cleanups.values().rev().for_each(|cleanup| cleanup());
        die_by(signal)
    })?;
    for signal in ending_signals() {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
        flag::register(signal, Arc::clone(&unseen_flag))?;
    }
    // With any handler, a write past the limit on file size fails, where it would have killed the
    // program.
    #[cfg(unix)]
    flag::register(signals::SIGXFSZ, Arc::default())?;
    Ok(())
}

fn die_by(signal: i32) -> ! {
    #[cfg(unix)]
    let _ = low_level::emulate_default_handler(signal);
    // Windows has no death by signal, so it gets the status that a shell would show for one.
    low_level::exit(128 + signal)
}

/// Never returns once a signal has come, so that the program ends by that and in no other way.
pub fn yield_to_signal() {
    while check().is_err() {
        sleep(POLL);
    }
}

#[cfg(not(unix))]
fn ending_signals() -> Vec<i32> {
    vec![signals::SIGINT, signals::SIGTERM]
}

/// A signal that the program was started to ignore, as by `nohup` or `trap ""`, stays ignored.
#[cfg(unix)]
fn ending_signals() -> Vec<i32> {
    use signals::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_ignored = |signal: i32| match ignored {
        Some(bits) => bits >> (signal - 1) & 1 == 1,
        // Only Linux says which are. Elsewhere, the sign of `nohup` is that it leaves no terminal
        // to write to.
        None => signal == SIGHUP && !io::IsTerminal::is_terminal(&io::stderr()),
    };
    let endings = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2];
    endings.into_iter().filter(|&signal| !is_ignored(signal)).collect()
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
    if SIGNAL.load(SeqCst) != 0 { Err(Error::interrupted()) } else { Ok(()) }
}

/// Runs `work`, which must be brief, to its end before a signal is answered.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    unfinished().holds += 1;
    let outcome = work();
    unfinished().holds -= 1;
    outcome
}

/// While it exists, a signal runs its cleanup. Make it in the same [`deferred`] as the thing to be
/// cleared.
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
