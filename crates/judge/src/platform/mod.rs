//! All the code that depends on the operating system, and the only `unsafe` in
//! `jailbreak`.
//!
//! Each system has a `Spawner`, which starts a program, and a `ProcessTree`,
//! which is that program with its children. These only measure and kill.
//! [`crate::supervisor`] applies the limits.

mod instructions;
mod observation;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use current::thread_time;
pub(crate) use current::{
    Spawner, hard_stack_limit_bytes, is_executable, largest_address_space_megabytes, make_private,
    private_folder_builder, spawn_in_own_group,
};
pub(crate) use instructions::InstructionCounter;
pub(crate) use observation::{Ended, Usage, WaitOutcome, Watched};
#[cfg(unix)]
pub use unix::is_hangup_ignored;
#[cfg(target_os = "linux")]
pub(crate) use unix::{Server, ServerRun};

#[cfg(unix)]
use self::unix as current;
#[cfg(windows)]
use self::windows as current;
