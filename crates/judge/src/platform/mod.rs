//! All the code that depends on the operating system, and the only `unsafe` in `jailbreak`.

#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

pub(crate) use current::{Supervisor, becomes_readable, is_executable, spawn_in_own_group};
pub use current::{is_hangup_ignored, thread_time};

#[cfg(unix)]
use self::unix as current;
#[cfg(not(unix))]
use self::unsupported as current;
