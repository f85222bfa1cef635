//! The launcher process, which runs a program for each request of its judge.

use std::io;
use std::process::ExitCode;

use crate::platform::Spawner;
use crate::protocol::{ARGUMENT, Reply, SpawnError, send};
use crate::supervisor;

/// The exit status of a launcher that could not serve its judge.
const FAILED: u8 = 2;

/// If a [`Judge`](crate::Judge) started this process, serves it until it closes
/// the pipe, and returns the exit code.
pub fn serve_if_launcher() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != ARGUMENT {
        return None;
    }
    match serve() {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::from(FAILED)),
    }
}

fn serve() -> io::Result<()> {
    let spawner = Spawner::new()?;
    for line in io::stdin().lines() {
        let request = serde_json::from_str(&line?)?;
        let reply: Reply = match supervisor::run(&spawner, &request) {
            Ok(Some(outcome)) => Ok(outcome),
            Ok(None) => break,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(SpawnError::NotFound),
            Err(error) => Err(SpawnError::Other(error.to_string())),
        };
        send(io::stdout(), &reply)?;
    }
    Ok(())
}
