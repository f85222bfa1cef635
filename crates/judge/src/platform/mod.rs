//! All the code that depends on the operating system, and the only `unsafe` in `jailbreak`.

#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

pub(crate) use current::{Supervisor, becomes_readable, is_executable, spawn_in_own_group};
pub use current::{allow_many_open_files, is_hangup_ignored};

#[cfg(unix)]
use self::unix as current;
#[cfg(not(unix))]
use self::unsupported as current;
