//! Sharing the journal between the workers and the thread that waits for them.

use anyhow::Result;
use jailbreak_harness::{Error, Lock, Test};
use jailbreak_report::saved::{TimingRow, saved_input};

use super::journal::Journal;
use super::startup::StartupMeter;

/// The journal, until the run is over and it is taken to be closed. A worker
/// that is still going after that gets [`Error::Cancelled`].
pub(super) struct SharedJournal(Lock<Option<Journal>>);

impl SharedJournal {
    pub fn new(journal: Journal) -> Self {
        Self(Lock::new(Some(journal)))
    }

    /// Runs `work` while no other thread can use the journal.
    pub fn with<T>(&self, work: impl FnOnce(&mut Journal) -> Result<T>) -> Result<T> {
        let mut guard = self.0.lock();
        work(guard.as_mut().ok_or(Error::Cancelled)?)
    }

    /// Puts the costs so far in the manifest.
    pub fn record_startup(&self, meter: &StartupMeter) -> Result<()> {
        self.with(|journal| {
            journal.manifest.startup_nanoseconds = meter.costs();
            Ok(())
        })
    }

    /// Saves the `input` of `row` in a `subfolder` of the run.
    pub fn save_input(&self, subfolder: &str, row: &TimingRow, input: &dyn Test) -> Result<()> {
        let name = saved_input(subfolder, row);
        self.with(|journal| journal.folder.write_test(name, input))?;
        Ok(())
    }

    pub fn take(&self) -> Result<Journal> {
        Ok(self.0.lock().take().ok_or(Error::Cancelled)?)
    }
}
