//! What a judge and its launcher say to each other: a line of JSON in for each
//! run, and a line out.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::{Execution, Limits};

pub(crate) const ARGUMENT: &str = "--internal-launcher";

/// Paths are `OsString`s because serde refuses a `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub folder: Option<OsString>,
    pub input: OsString,
    pub limits: Limits,
    pub stack_bytes: u64,
    pub error_bytes_kept: usize,
}

pub(crate) type Reply = Result<Execution, SpawnError>;

#[derive(Serialize, Deserialize)]
pub(crate) enum SpawnError {
    NotFound,
    Other(String),
}

pub(crate) fn send(mut out: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}
