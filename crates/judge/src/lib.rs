//! Builds someone's program and runs it under limits of time, memory and
//! output. It knows nothing of maps.
//!
//! This is **not a sandbox**: a program can do whatever its user can.
//!
//! A [`Judge`] starts programs through a small helper process, the *launcher*,
//! for two reasons. A child's peak memory includes that of the process that
//! started it, so that one must be small. And the launcher notices when its
//! parent dies, however it dies, and ends whatever is still running. The
//! launcher is the current executable, which must call [`serve_if_launcher`]
//! first thing.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod build;
mod cache;
mod capture;
mod connection;
mod content;
mod default_limits;
mod error;
mod error_report;
mod executable;
mod execution;
mod fingerprint;
mod instrumentation;
mod judge;
mod language;
mod launcher;
mod obstacle;
mod order;
mod platform;
mod program_folder;
mod protocol;
#[cfg(target_os = "linux")]
mod residence;
mod runtime;
pub mod scratch;
mod source;
mod stack;
mod supervisor;
mod warm;

pub use build::PrecompiledHeaders;
pub use cache::Cache;
pub use content::{Content, ContentReader};
pub use default_limits::DefaultLimits;
pub use error::Error;
pub use error_report::{ErrorKind, ErrorReport};
pub use executable::Executable;
pub use execution::{Crash, Execution, InputOutput, Limits, Start, Termination};
pub use fingerprint::{Fingerprint, is_ordinary_file};
pub use instrumentation::Instrumentation;
pub use judge::Judge;
pub use language::{LANGUAGES, Language, build_settings};
pub use launcher::serve_if_launcher;
#[cfg(unix)]
pub use platform::is_hangup_ignored;
pub use platform::thread_time;
pub use program_folder::{FolderContents, ProgramFolder};
pub use source::{SourceFile, SourceLine};
pub use stack::{AMPLE_STACK, Stack, largest_stack_megabytes};
