//! `--watch`: running a job again whenever one of its files is saved.
//!
//! Looking at a few paths several times a second works on every file system, and with editors
//! that save by renaming, where a watch on the file itself would be lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::console::Console;
use super::typed::is_standard_stream;
use crate::engine::error::{Error, ErrorKind, Result};
use crate::shell::plan::Request;

const INTERVAL: Duration = Duration::from_millis(20);

/// Goes on after an error, until it is interrupted. `scenes` are the files that `read` reads first.
pub fn repeat(
    scenes: &[PathBuf],
    read: impl Fn() -> Result<Request>,
    make: impl Fn(&Request) -> Result<()>,
    console: &Console,
) -> Result<()> {
    if scenes.iter().any(|scene| is_standard_stream(scene))
        || (scenes.is_empty() && read()?.inputs().is_empty())
    {
        return Err(Error::input("--watch needs a scene file or an image to watch")
            .hint("`glassshatter new` writes a scene to start from"));
    }
    loop {
        // Each file is looked at before it is read, so that a save during the render is not missed.
        let mut watcher = Watcher::default();
        watcher.add(scenes.to_vec());
        let outcome = read().and_then(|request| {
            watcher.add(request.inputs());
            make(&request)
        });
        match outcome {
            Err(error)
                if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::ClosedPipe) =>
            {
                return Err(error);
            }
            Err(error) => console.error(&error),
            Ok(()) => {}
        }
        console.say("watching for changes; Ctrl-C stops");
        watcher.wait();
    }
}

/// A file's length and its times of change and of creation, or `None` while it is absent.
type Fingerprint = Option<(u64, Option<SystemTime>, Option<SystemTime>)>;

#[derive(Default)]
struct Watcher(BTreeMap<PathBuf, Fingerprint>);

impl Watcher {
    fn add(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| fingerprint(path));
        }
    }

    /// Returns once a file has changed and then stayed as it is for a moment.
    fn wait(mut self) {
        let mut has_changed = false;
        loop {
            sleep(INTERVAL);
            let mut is_changing = false;
            for (path, before) in &mut self.0 {
                is_changing |= std::mem::replace(before, fingerprint(path)) != *before;
            }
            if has_changed && !is_changing {
                return;
            }
            has_changed |= is_changing;
        }
    }
}

fn fingerprint(path: &Path) -> Fingerprint {
    fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok(), file.created().ok()))
}
