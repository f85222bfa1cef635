//! How a command ends, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use jailbreak_harness::text::one_line;

use crate::cli::terminal;

/// The exit status of a check that found a failure.
const FOUND_FAILURE: u8 = 1;

/// The exit status of a command that could not check or decide.
const COULD_NOT_DECIDE: u8 = 2;

/// How a command that did its job ends.
pub enum Exit {
    Success,
    Finding,
    /// It found nothing, but for each of these reasons that is not a pass.
    Undecided(Vec<String>),
}

impl Exit {
    pub fn finding_if(condition: bool) -> Self {
        if condition {
            Self::Finding
        } else {
            Self::Success
        }
    }

    /// Turns success into [`Self::Undecided`] if there are any `doubts`. A
    /// finding stands, and the doubts are then printed as warnings.
    pub fn unless(self, doubts: impl IntoIterator<Item = String>) -> Self {
        let doubts: Vec<String> = doubts.into_iter().map(|doubt| one_line(&doubt)).collect();
        if matches!(self, Self::Success) && !doubts.is_empty() {
            return Self::Undecided(doubts);
        }
        terminal::warn_each(doubts);
        self
    }
}

/// Prints the error or the doubts of a command, and returns its exit status.
pub fn conclude(result: Result<Exit>) -> ExitCode {
    match result {
        Ok(Exit::Success) => ExitCode::SUCCESS,
        Ok(Exit::Finding) => FOUND_FAILURE.into(),
        Ok(Exit::Undecided(doubts)) => {
            for doubt in doubts {
                terminal::error(&anyhow!("cannot decide: {doubt}"));
            }
            COULD_NOT_DECIDE.into()
        }
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error);
            COULD_NOT_DECIDE.into()
        }
    }
}

/// Whether the reader of the output has left, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
