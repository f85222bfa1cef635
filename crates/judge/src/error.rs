//! The error type of this crate.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::Language;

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
    #[error(
        "{path} is in {language}, which is not supported; use source ({}) or \
         an executable",
        Language::all_extensions()
    )]
    UnsupportedLanguage {
        path: String,
        language: &'static str,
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
    System(#[from] io::Error),
}

impl Error {
    pub(crate) fn unusable(path: &Path, cause: impl Display) -> Self {
        Self::Unusable {
            path: path.display().to_string(),
            cause: cause.to_string(),
        }
    }

    pub(crate) fn refused(path: &Path, cause: impl Display) -> Self {
        Self::Refused {
            path: path.display().to_string(),
            cause: cause.to_string(),
        }
    }
}
