//! What every system reports about a program's processes.

use std::io;
use std::time::Duration;

use crate::Crash;
use crate::capture::{Capture, Spool};

/// A running program.
pub(crate) trait Watched {
    /// Returns after `timeout` at the latest, and soon after the program ends.
    fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome>;

    fn output_bytes(&self) -> u64;

    /// Memory may be overstated, but never from under `memory_limit` to over
    /// it.
    fn usage(&mut self, memory_limit: u64) -> io::Result<Usage>;
}

/// How things stand after waiting for a program.
pub(crate) enum WaitOutcome {
    Running,
    /// The first process has ended. Its children may not have.
    Exited,
    /// The launcher's parent has gone, or the launcher has been asked to end.
    Cancelled,
}

/// What all the processes of a program are using together.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// CPU time so far.
    pub time: Duration,
    /// Resident bytes now.
    pub memory: u64,
    /// Some thread is running, or is waiting only for a processor or the disk.
    pub is_busy: bool,
}

/// A program of which no process is left.
pub(crate) struct Ended {
    /// `None` if it exited with 0.
    pub crash: Option<Crash>,
    /// CPU time, of which `system_time` is a part.
    pub time: Duration,
    pub system_time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    pub output: Spool,
    pub errors: Capture,
}
