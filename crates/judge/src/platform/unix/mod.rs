//! Unix. Only Linux has been tested; elsewhere there is no [`descendants`] to watch, so a program is stopped by elapsed
//! time alone and its limits are checked when it has ended.

mod descendants;
mod process;
mod streams;
mod syscalls;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(crate) use self::process::Supervisor;
pub use self::syscalls::is_hangup_ignored;

pub(crate) fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

pub(crate) fn becomes_readable(stream: &impl AsFd, timeout: Duration) -> io::Result<bool> {
    Ok(poll(&mut [PollFd::new(stream, PollFlags::IN)], timeout)? > 0)
}

/// A signal only ends the wait early.
fn poll(streams: &mut [PollFd<'_>], timeout: Duration) -> io::Result<usize> {
    match rustix::event::poll(streams, Timespec::try_from(timeout).ok().as_ref()) {
        Err(rustix::io::Errno::INTR) => Ok(0),
        other => Ok(other?),
    }
}

pub(crate) fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The CPU time that the calling thread has used.
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Sets a limit of this process, which its children inherit, to `value` or as near as is allowed.
fn set_soft_limit(resource: Resource, value: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    Ok(setrlimit(resource, Rlimit { current: Some(maximum.map_or(value, |most| most.min(value))), maximum })?)
}
