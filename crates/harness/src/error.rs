//! Why there is no verdict.

use jailbreak_judge::Content;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Testing could not go on. A solution that fails is no error: it gets a
/// [`Verdict`](crate::Verdict).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The [`Cancel`](crate::Cancel) token was set.
    #[error("interrupted")]
    Cancelled,
    /// A program could not be built or started.
    #[error(transparent)]
    Judge(jailbreak_judge::Error),
    #[error("{}", .0.message)]
    Problem(Box<BrokenProblem>),
    /// The machine, or `jailbreak` itself, has failed.
    #[error("{0}")]
    System(String),
}

/// A part of a user's problem, such as its generator, is at fault. Nothing can
/// then be said of a solution.
#[derive(Clone, Debug)]
pub struct BrokenProblem {
    /// It names the part's file.
    pub message: String,
    /// The input on which the part went wrong, if there is one.
    pub input: Option<Content>,
}

impl Error {
    /// Blames a part of the problem, which `message` names.
    pub fn broken(message: impl Into<String>) -> Self {
        Self::Problem(Box::new(BrokenProblem {
            message: message.into(),
            input: None,
        }))
    }

    /// As [`Self::broken`], for a part that went wrong on `input`.
    pub fn broken_on(input: &Content, message: impl Into<String>) -> Self {
        Self::Problem(Box::new(BrokenProblem {
            message: message.into(),
            input: Some(input.clone()),
        }))
    }

    /// An error with the same message, and the same input if it has one.
    #[must_use]
    pub fn duplicate(&self) -> Self {
        match self {
            Self::Problem(broken) => Self::Problem(broken.clone()),
            other => Self::broken(other.to_string()),
        }
    }

    /// The lines that a compiler found errors in, if that is what this is.
    pub fn lines_in_error(&self) -> &[usize] {
        if let Self::Judge(jailbreak_judge::Error::Compile { lines, .. }) = self {
            lines
        } else {
            &[]
        }
    }

    pub fn is_missing_toolchain(&self) -> bool {
        matches!(
            self,
            Self::Judge(jailbreak_judge::Error::NoToolchain { .. })
        )
    }

    /// Whether a program cannot be built here only because of its language.
    pub fn is_about_language(&self) -> bool {
        self.is_missing_toolchain()
            || matches!(
                self,
                Self::Judge(jailbreak_judge::Error::UnsupportedLanguage { .. })
            )
    }

    /// Whether the program's own source is at fault.
    pub fn is_compile_error(&self) -> bool {
        matches!(
            self,
            Self::Judge(
                jailbreak_judge::Error::Compile { .. } | jailbreak_judge::Error::Refused { .. }
            )
        )
    }
}

impl From<jailbreak_judge::Error> for Error {
    fn from(error: jailbreak_judge::Error) -> Self {
        if matches!(error, jailbreak_judge::Error::Cancelled) {
            Self::Cancelled
        } else {
            Self::Judge(error)
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::System(format!("cannot use the file of a test: {error}"))
    }
}

impl From<rayon::ThreadPoolBuildError> for Error {
    fn from(error: rayon::ThreadPoolBuildError) -> Self {
        Self::System(format!("cannot start a thread: {error}"))
    }
}
