//! Windows, where a program and its children are a job object.

mod process;
mod streams;
mod syscalls;

use std::fs::DirBuilder;
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub(crate) use self::process::Spawner;

/// A new group, and every process that it starts, ignores Ctrl-C.
pub(crate) fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["exe", "com", "bat", "cmd"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The temporary folder and the cache are in the user's profile, whose access
/// rights a new folder inherits.
pub(crate) fn private_folder_builder() -> DirBuilder {
    DirBuilder::new()
}

/// Only checks that the folder exists, for the same reason.
pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    folder.metadata().map(drop)
}

pub(crate) fn largest_address_space_megabytes() -> Option<u64> {
    None
}

/// The system sets no limit: each executable has its own size.
pub(crate) fn hard_stack_limit_bytes() -> Option<u64> {
    None
}

/// Elapsed time. A thread's CPU time advances in steps of 16 ms here, which is
/// longer than most solves.
pub fn thread_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
