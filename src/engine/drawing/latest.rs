//! What one frame leaves for the next to reuse.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A slot for the work of the frame that finished last. Frames are made side by side, so that may
/// be any of them, and no byte of output may depend on which.
#[derive(Default)]
pub struct Latest<T>(Mutex<Arc<T>>);

impl<T> Latest<T> {
    pub fn get(&self) -> Arc<T> {
        Arc::clone(&self.lock())
    }

    pub fn set(&self, new: Arc<T>) {
        let old = std::mem::replace(&mut *self.lock(), new);
        // Freeing it takes a while, so that waits until the lock has been let go.
        drop(old);
    }

    fn lock(&self) -> MutexGuard<'_, Arc<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
