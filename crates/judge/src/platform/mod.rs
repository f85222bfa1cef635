//! All the code that depends on the operating system, and the only `unsafe` in
//! `jailbreak`.
//!
//! Each system has a `Spawner`, which starts a program, and a `ProcessTree`,
//! which is that program with its children. These only measure and kill.
//! [`crate::supervisor`] applies the limits.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

pub(crate) use current::{
    ProcessTree, Spawner, is_executable, largest_address_space_megabytes, make_private,
    private_folder_builder, spawn_in_own_group,
};
pub use current::{largest_stack_megabytes, thread_time};
#[cfg(unix)]
pub use unix::is_hangup_ignored;

#[cfg(unix)]
use self::unix as current;
#[cfg(windows)]
use self::windows as current;
use crate::Crash;
use crate::capture::Capture;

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
    pub time: Duration,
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
    pub output: Capture,
    pub errors: Capture,
}
