//! Linux and macOS. Other Unix systems show no [`descendants`], so there a
//! program is stopped by elapsed time alone, and its limits are checked when it
//! has ended.

mod descendants;
#[cfg(target_os = "macos")]
mod macos;
mod process;
#[cfg(not(target_os = "macos"))]
mod procfs;
#[cfg(target_os = "linux")]
mod server;
mod streams;
mod syscalls;

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

pub(crate) use self::process::{Spawner, spawn_in_own_group};
#[cfg(target_os = "linux")]
pub(crate) use self::server::{Server, ServerRun};
pub use self::syscalls::is_hangup_ignored;

pub(crate) fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

const OWNER_ONLY: u32 = 0o700;

pub(crate) fn private_folder_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(OWNER_ONLY);
    builder
}

/// Opens a folder to this user and closes it to all others. Fails if it belongs
/// to another user.
pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    if folder.metadata()?.uid() != rustix::process::geteuid().as_raw() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))
}

/// The limit that `ulimit -v` sets, if there is one.
pub(crate) fn largest_address_space_megabytes() -> Option<u64> {
    getrlimit(Resource::As).current.map(|bytes| bytes >> 20)
}

/// The limit that `ulimit -Hs` sets, if there is one.
pub(crate) fn hard_stack_limit_bytes() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// The CPU time that the calling thread has used.
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime)
        .try_into()
        .unwrap_or_default()
}
