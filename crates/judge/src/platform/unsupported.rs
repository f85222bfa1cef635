//! Systems on which programs cannot be run. The commands that run none still work there.

use std::io;
use std::path::Path;
use std::process::{Child, ChildStdout, Command};
use std::time::Duration;

use crate::Execution;
use crate::launcher::Request;

fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "this needs Linux or another Unix; on Windows, use WSL"))
}

pub(crate) struct Supervisor;

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        unsupported()
    }

    pub fn run(&mut self, _: &Request) -> io::Result<Option<Execution>> {
        unsupported()
    }
}

pub(crate) fn spawn_in_own_group(_: &mut Command) -> io::Result<Child> {
    unsupported()
}

pub(crate) fn becomes_readable(_: &ChildStdout, _: Duration) -> io::Result<bool> {
    unsupported()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file()
}

/// Elapsed time stands in for it here.
pub fn thread_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

pub fn is_hangup_ignored() -> bool {
    false
}
