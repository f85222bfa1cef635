//! All the code that depends on the operating system, and the only `unsafe` in `jailbreak`.

#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

pub use current::allow_many_open_files;
pub(crate) use current::{Supervisor, becomes_readable, is_executable, spawn_in_own_group};

#[cfg(unix)]
use self::unix as current;
#[cfg(not(unix))]
use self::unsupported as current;
