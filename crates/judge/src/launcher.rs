//! The launcher process, which runs a program for each request of its judge.

use std::io;
use std::process::ExitCode;

use crate::platform::Spawner;
use crate::protocol::{ARGUMENT, Message, Outcome, Reply, Request, Setup, SpawnError, send};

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
    let mut run = runner(&spawner);
    let mut latest_setup = None;
    for line in io::stdin().lines() {
        let message: Message<Setup, Request> = serde_json::from_str(&line?)?;
        latest_setup = message.setup.or(latest_setup);
        let setup = latest_setup.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        let reply: Reply = match run(setup, &message.request) {
            Ok(Some(outcome)) => Ok(outcome),
            Ok(None) => break,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(SpawnError::NotFound),
            Err(error) => Err(SpawnError::Other(error.to_string())),
        };
        send(io::stdout(), &reply)?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn runner(spawner: &Spawner) -> impl FnMut(&Setup, &Request) -> io::Result<Option<Outcome>> {
    let mut residence = crate::residence::Residence::default();
    move |setup, request| residence.run(spawner, setup, request)
}

/// No program has a server here.
#[cfg(not(target_os = "linux"))]
fn runner(spawner: &Spawner) -> impl FnMut(&Setup, &Request) -> io::Result<Option<Outcome>> {
    |setup, request| crate::supervisor::run(spawner, setup, request)
}
