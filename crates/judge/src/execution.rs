//! What a program is allowed, and what it did.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Content;

/// The time and memory that one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, user and system, of the program and its children.
    pub time: Duration,
    /// Resident memory in megabytes of 2^20 bytes. The stack may take all of
    /// it.
    pub megabytes: u64,
}

impl Limits {
    /// Megabytes of standard output, unless a program is [allowed
    /// more](crate::Executable::with_output_limit). Standard error has no
    /// limit.
    pub const OUTPUT_MEGABYTES: u64 = 1;

    pub(crate) fn bytes(&self) -> u64 {
        self.megabytes.saturating_mul(1 << 20)
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    /// It exited with status 0 within its limits.
    Finished,
    Crashed(Crash),
    TimeLimit,
    /// It slept or waited for too long without using the CPU.
    Idle,
    MemoryLimit,
    OutputLimit,
}

/// How a process ended, if not with status 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    Status(i32),
    /// On Unix, this is also how a stack overflow ends.
    SegmentationFault,
    /// The system itself reports this, as Windows does.
    StackOverflow,
    /// Any other signal or exception that the process brought on itself.
    Fault(String),
    /// A signal that comes from outside the process: from a limit of the
    /// system, or from a user.
    Killed(String),
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "exit status {status}"),
            Self::SegmentationFault => f.write_str("SIGSEGV"),
            Self::StackOverflow => f.write_str("stack overflow"),
            Self::Fault(name) | Self::Killed(name) => f.write_str(name),
        }
    }
}

/// How a run began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// As on a judge. Only then do its time and its memory count.
    #[default]
    Cold,
    /// In a program's warm form, as the first run of a new server.
    WarmingUp,
    Warm,
}

/// One run of a program: how it ended, what it printed and what it used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    #[serde(skip)]
    pub start: Start,
    pub termination: Termination,
    #[serde(skip)]
    pub output: Content,
    /// Standard error, without its middle if it is long.
    pub errors: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident bytes. It is never under the launcher's own few megabytes.
    pub memory: u64,
    /// Those executed in user mode, if they were counted.
    pub instructions: Option<u64>,
    pub io: InputOutput,
}

/// How a program used its standard streams.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct InputOutput {
    /// Whether it read from the descriptor that it was given. Opening
    /// `/dev/stdin` or mapping the file does not count.
    pub has_read_input: bool,
    /// All that it wrote to standard error.
    pub error_bytes: u64,
    /// The part of its CPU time that it spent in system calls.
    pub system_time: Duration,
}
