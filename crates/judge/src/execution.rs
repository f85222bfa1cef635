//! What a program is allowed, and what it did.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, user and system, of the program and its children.
    pub time: Duration,
    /// Resident memory in megabytes of 2^20 bytes. The stack may take all of it.
    pub megabytes: u64,
}

impl Limits {
    /// Bytes of standard output. Standard error has no limit.
    pub const OUTPUT: usize = 1 << 20;

    pub(crate) fn bytes(&self) -> u64 {
        self.megabytes.saturating_mul(1 << 20)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    /// It exited with status 0 within its limits.
    Finished,
    /// It died of the named signal, or exited with another status.
    Crashed(String),
    TimeLimit,
    /// It slept or waited for too long without using the CPU.
    Idle,
    MemoryLimit,
    OutputLimit,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Execution {
    pub termination: Termination,
    pub output: String,
    /// Standard error, without its middle if it is long.
    pub errors: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident bytes. It is never under the launcher's own few megabytes.
    pub memory: u64,
}
