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
mod default_limits;
mod error_report;
mod executable;
mod execution;
mod fingerprint;
mod judge;
mod language;
mod launcher;
mod obstacle;
mod platform;
pub mod scratch;
mod source;
mod supervisor;

pub use cache::Cache;
pub use default_limits::DefaultLimits;
pub use error_report::{ErrorKind, ErrorReport};
pub use executable::{Executable, Instrumentation};
pub use execution::{Crash, Execution, InputOutput, Limits, Termination};
pub use fingerprint::{Fingerprint, is_ordinary_file};
pub use judge::Judge;
pub use language::{LANGUAGES, Language};
pub use launcher::serve_if_launcher;
pub use obstacle::AMPLE_STACK;
#[cfg(unix)]
pub use platform::is_hangup_ignored;
pub use platform::{largest_stack_megabytes, thread_time};
pub use source::{SourceFile, SourceLine};

/// Why a program could not be built or run at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read, or is neither source nor executable.
    #[error("{path}: {cause}")]
    Unusable {
        /// As the user gave it.
        path: String,
        cause: String,
    },
    /// Any judge would refuse the source, although no compiler has listed
    /// errors in it.
    #[error("{path}: {cause}")]
    Refused {
        /// As the user gave it.
        path: String,
        cause: String,
    },
    /// The machine, its tools or the limits would make any program fail.
    #[error("no verdict is possible here: {0}")]
    Obstacle(String),
    /// There is no such compiler, interpreter or command.
    #[error("cannot find `{0}`; install it, or put it on the PATH")]
    NotFound(String),
    #[error("cannot find `{tool}`; install {toolchain}, or put it on the PATH")]
    NoToolchain {
        tool: &'static str,
        toolchain: &'static str,
    },
    #[error("{path} does not compile:\n{messages}")]
    Compile {
        /// As the user gave it.
        path: String,
        messages: String,
        /// The lines of the source that have errors, as far as the compiler
        /// listed them.
        lines: Vec<usize>,
    },
    #[error("{0} changed while it was in use, so the results would be of two versions")]
    Changed(String),
    #[error("cancelled")]
    Cancelled,
    #[error("cannot run programs: {0}")]
    System(#[from] std::io::Error),
}

impl Error {
    fn unusable(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Unusable {
            path: path.display().to_string(),
            cause: cause.to_string(),
        }
    }

    fn refused(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Refused {
            path: path.display().to_string(),
            cause: cause.to_string(),
        }
    }
}
