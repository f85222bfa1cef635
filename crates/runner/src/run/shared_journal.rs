//! Sharing the journal between the workers and the thread that waits for them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use jailbreak_harness::Error;

use super::journal::Journal;

/// The journal, until the run is over and it is taken to be closed. A worker
/// that is still going after that gets [`Error::Cancelled`].
pub(super) struct SharedJournal(Mutex<Option<Journal>>);

impl SharedJournal {
    pub fn new(journal: Journal) -> Self {
        Self(Mutex::new(Some(journal)))
    }

    /// Runs `work` while no other thread can use the journal.
    pub fn with<T>(&self, work: impl FnOnce(&mut Journal) -> Result<T>) -> Result<T> {
        let mut guard = self.lock();
        work(guard.as_mut().ok_or(Error::Cancelled)?)
    }

    pub fn take(&self) -> Result<Journal> {
        Ok(self.lock().take().ok_or(Error::Cancelled)?)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Journal>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
