//! Running ffmpeg, telling whether it has failed, and never leaving it running.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::engine::error::{Error, Result};
use crate::shell::interrupt;
use crate::shell::interrupt::Guard;

/// No more than this is kept of what ffmpeg says.
const MOST_LOG_BYTES: u64 = 2000;

pub struct Ffmpeg {
    /// The pipe to ffmpeg is `None` once it has been closed.
    input: Option<ChildStdin>,
    has_refused_input: bool,
    /// A thread reads what it says. A full pipe would stall it, and a file on a full disk would
    /// lose the words.
    log: Option<JoinHandle<String>>,
    child: Arc<Mutex<Child>>,
    _guard: Guard,
}

impl Ffmpeg {
    /// Starts ffmpeg, and tells it to say nothing but errors.
    pub fn start(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error"]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // ffmpeg answers Ctrl-C even where that is being ignored, so it is kept out of the
        // terminal's reach.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        interrupt::deferred(|| {
            let mut child = command.spawn().map_err(cannot_start)?;
            let input = child.stdin.take();
            let errors = child.stderr.take();
            let child = Arc::new(Mutex::new(child));
            let running = Arc::clone(&child);
            let guard = Guard::new(move || stop(&running));
            let mut ffmpeg =
                Self { input, has_refused_input: false, log: None, child, _guard: guard };
            if let Some(errors) = errors {
                let reader = thread::Builder::new().spawn(|| read_log(errors));
                ffmpeg.log = Some(reader.map_err(cannot_start)?);
            }
            Ok(ffmpeg)
        })
    }

    /// Returns whether it took the bytes. If it did not, [`Self::finish`] says why.
    pub fn feed(&mut self, bytes: &[u8]) -> bool {
        let is_taken = self.input.as_mut().is_some_and(|input| input.write_all(bytes).is_ok());
        self.has_refused_input |= !is_taken;
        is_taken
    }

    /// Closes its input and waits for it to end.
    ///
    /// When its last write fails, as on a full disk, ffmpeg says so and still exits with 0. So any
    /// error that it reports is a failure, whatever its status.
    pub fn finish(&mut self) -> io::Result<()> {
        let (status, said) = self.wait()?;
        if !status.success() || self.has_refused_input {
            return Err(io::Error::other(format!("ffmpeg stopped ({status}) {said}").trim_end()));
        }
        if said.is_empty() {
            return Ok(());
        }
        let usual = Self::usual_words()?;
        let errors = Vec::from_iter(said.lines().filter(|line| !usual.contains(line)));
        if errors.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("ffmpeg failed: {}", errors.join("\n"))))
    }

    /// What is said at every start, such as the system's complaints about a library.
    fn usual_words() -> io::Result<String> {
        let mut ffmpeg = Self::start(["-version"]).map_err(io::Error::other)?;
        Ok(ffmpeg.wait()?.1)
    }

    /// Waits for ffmpeg to end. It polls and does not hold the lock meanwhile, so that a signal can
    /// still stop ffmpeg.
    fn wait(&mut self) -> io::Result<(ExitStatus, String)> {
        self.input = None;
        loop {
            let status = self.child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()?;
            if let Some(status) = status {
                let said = self.log.take().and_then(|log| log.join().ok());
                return Ok((status, said.unwrap_or_default()));
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        stop(&self.child);
    }
}

fn cannot_start(cause: io::Error) -> Error {
    let cause = if cause.kind() == io::ErrorKind::NotFound {
        "it is not on PATH".into()
    } else {
        cause.to_string()
    };
    Error::failure(format!("video needs ffmpeg, which could not be started: {cause}"))
        .hint("install ffmpeg, or write .gif or .png, which need nothing")
}

fn read_log(mut errors: ChildStderr) -> String {
    let mut start = Vec::new();
    // A pipe fails only when ffmpeg has gone, and its exit status then tells the rest.
    let _ = errors.by_ref().take(MOST_LOG_BYTES).read_to_end(&mut start);
    let _ = io::copy(&mut errors, &mut io::sink());
    String::from_utf8_lossy(&start).trim().into()
}

fn stop(child: &Mutex<Child>) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // Both fail only when it has ended already.
    let _ = child.kill();
    let _ = child.wait();
}
