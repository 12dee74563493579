//! Running ffmpeg, and never leaving it running.

use std::io;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::engine::error::{Error, Result};
use crate::shell::interrupt::{self, Guard};

pub fn check_ffmpeg() -> Result<()> {
    Ffmpeg::start(["-version"], Stdio::null())?.wait().map(drop).map_err(cannot_start)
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

pub struct Ffmpeg {
    /// `None` once it is closed.
    pub input: Option<ChildStdin>,
    child: Arc<Mutex<Child>>,
    _guard: Guard,
}

impl Ffmpeg {
    pub fn start(
        arguments: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
        log: Stdio,
    ) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log);
        interrupt::whole(|| {
            let mut child = command.spawn().map_err(cannot_start)?;
            let (input, child) = (child.stdin.take(), Arc::new(Mutex::new(child)));
            let running = Arc::clone(&child);
            Ok(Self { input, child, _guard: Guard::new(move || stop(&running)) })
        })
    }

    /// Closes its input. It is only looked in on, so that a signal can still stop it.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.input = None;
        loop {
            if let Some(status) =
                self.child.lock().unwrap_or_else(PoisonError::into_inner).try_wait()?
            {
                return Ok(status);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        stop(&self.child);
    }
}

fn stop(child: &Mutex<Child>) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // Both fail only when it has ended already.
    let _ = child.kill();
    let _ = child.wait();
}
