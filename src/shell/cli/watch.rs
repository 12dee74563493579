//! Waiting for a file to be saved.
//!
//! Looking at a few paths several times a second works on every file system, and with editors
//! that save by renaming, where a watch on the file itself would be lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(60);

/// `None` while the file is absent.
type Fingerprint = Option<(u64, Option<SystemTime>, Option<SystemTime>)>;

#[derive(Default)]
pub struct Watcher(BTreeMap<PathBuf, Fingerprint>);

impl Watcher {
    pub fn add(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| fingerprint(path));
        }
    }

    /// Returns once a file has changed and then stayed as it is for a moment.
    pub fn wait(mut self) {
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
