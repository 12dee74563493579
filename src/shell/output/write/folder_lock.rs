//! Letting one run at a time move its frames into a folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use same_file::Handle;

use super::staged::TEMPORARY_PREFIX;
use crate::shell::interrupt;

const RETRY_AFTER: Duration = Duration::from_millis(5);

/// Waits for the folder's lock, and runs `work` under it. A signal ends the wait, but not the work.
pub fn while_locked<T>(folder: &Path, mut work: impl FnMut() -> T) -> io::Result<T> {
    let path = folder.join(format!("{TEMPORARY_PREFIX}lock"));
    loop {
        let outcome = interrupt::deferred(|| {
            let Some(_lock) = try_lock(&path)? else { return io::Result::Ok(None) };
            let outcome = work();
            // A lock file that stays behind holds nobody up, so failing to remove it is no error.
            let _ = fs::remove_file(&path);
            Ok(Some(outcome))
        })?;
        match outcome {
            Some(outcome) => return Ok(outcome),
            None => sleep(RETRY_AFTER),
        }
    }
}

/// The system lets go of the lock when the handle is dropped, or when the process dies.
fn try_lock(path: &Path) -> io::Result<Option<Handle>> {
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    // Any other error means a file system that has no locks, which must still take frames.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(None);
    }
    // The run before may have removed the file since it was opened, and a lock on that stops
    // nobody.
    let locked = Handle::from_file(file)?;
    let is_current = Handle::from_path(path).is_ok_and(|current| current == locked);
    Ok(is_current.then_some(locked))
}
