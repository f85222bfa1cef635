//! The launcher's side: a line of JSON in for each run, and a line out.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::{Deserialize, Serialize};

use crate::platform::Spawner;
use crate::{Execution, Limits, supervisor};

pub(crate) const ARGUMENT: &str = "--internal-launcher";

/// Paths are `OsString`s because serde refuses a `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub folder: Option<OsString>,
    pub input: OsString,
    pub limits: Limits,
    pub stack_megabytes: u64,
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

/// If a [`Judge`](crate::Judge) started this process, serves it until it closes
/// the pipe, and returns the exit code.
pub fn serve_if_launcher() -> Option<ExitCode> {
    (std::env::args_os().nth(1)? == ARGUMENT)
        .then(|| serve().map_or(ExitCode::from(2), |()| ExitCode::SUCCESS))
}

fn serve() -> io::Result<()> {
    let spawner = Spawner::new()?;
    for line in io::stdin().lines() {
        let reply: Reply = match supervisor::run(&spawner, &serde_json::from_str(&line?)?) {
            Ok(Some(execution)) => Ok(execution),
            Ok(None) => break,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(SpawnError::NotFound),
            Err(error) => Err(SpawnError::Other(error.to_string())),
        };
        send(io::stdout(), &reply)?;
    }
    Ok(())
}
