//! Linux and macOS. Other Unix systems show no [`descendants`], so there a program is stopped by elapsed time alone,
//! and its limits are checked when it has ended.

mod descendants;
#[cfg(target_os = "macos")]
mod macos;
mod process;
#[cfg(not(target_os = "macos"))]
mod procfs;
mod streams;
mod syscalls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

pub(crate) use self::process::{ProcessTree, Spawner};
pub use self::syscalls::is_hangup_ignored;

pub(crate) fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The hard limit on the stack, if there is one. On macOS it is just under 64.
pub fn largest_stack_megabytes() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Stack).maximum.map(|bytes| bytes >> 20)
}

/// The CPU time that the calling thread has used.
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
