//! What a judge and its launcher say to each other: a line of JSON in for each
//! run, and a line out.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::{Execution, Limits};

/// The argument that makes the current executable a launcher.
pub(crate) const ARGUMENT: &str = "--internal-launcher";

/// What a judge sends for each run.
#[derive(Serialize, Deserialize)]
pub(crate) struct Message<S, R> {
    /// `None` if it is that of the run before, as it usually is. It takes longer to
    /// send than all the rest.
    pub setup: Option<S>,
    pub request: R,
}

/// The process to start. Paths are `OsString`s because serde refuses a `PathBuf`
/// that is not UTF-8.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<OsString>,
    /// The file that is its standard input.
    pub input: OsString,
    /// The file that its standard output is written to, from the start.
    pub output: OsString,
    pub stack_bytes: u64,
}

/// What may differ between the runs of one server.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub most_output_bytes: u64,
    pub limits: Limits,
    /// How much of the start of standard error is kept, besides its end.
    pub error_bytes_kept: usize,
    pub counts_instructions: bool,
    /// If the process is a server, what it is to do.
    pub order: Option<Order>,
}

pub(crate) type Reply = Result<Outcome, SpawnError>;

/// What came of a program that did start.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// Without its output, which is in the request's file.
    pub execution: Execution,
    /// The length of the output, or why it could not be written.
    pub output_bytes: Result<u64, String>,
    /// Whether a server had to be started for it.
    pub has_new_server: bool,
}

/// Why the launcher could not run a program.
#[derive(Serialize, Deserialize)]
pub(crate) enum SpawnError {
    NotFound,
    Other(String),
}

/// Writes `message` as one line.
pub(crate) fn send(mut out: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}
