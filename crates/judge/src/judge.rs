//! Running a program through the launcher, and telling its own failures from
//! those of the machine.

use std::io::Read;

use crate::connection::Connection;
use crate::order::Order;
use crate::protocol::{Request, Setup, SpawnError};
use crate::stack::StackSize;
use crate::{Error, Executable, Execution, Limits, obstacle};

/// Runs programs one at a time. Use one for each thread.
#[derive(Debug, Default)]
pub struct Judge {
    /// It is started when first needed.
    launcher: Option<Connection>,
}

impl Judge {
    /// Runs `program` on `input`. When this returns, for any reason, the
    /// program and all its children are gone. Only a [server](Executable::is_server)
    /// stays, until this judge runs something else or is dropped.
    ///
    /// It is an error if the machine, and not the program, makes the run fail.
    /// `cancelled` is asked every few milliseconds.
    pub fn run(
        &mut self,
        program: &Executable,
        input: impl Read,
        limits: &Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Execution, Error> {
        if cancelled() {
            return Err(Error::Cancelled);
        }
        // The launcher is put back only when it has replied. An early return
        // drops it, which ends the program.
        let mut launcher = self.launcher.take().map_or_else(Connection::start, Ok)?;
        launcher.write_input(input)?;
        let stack = StackSize::new(limits, program.stack);
        let setup = setup(program, limits, stack, &launcher);
        let request = Request {
            most_output_bytes: program.output_megabytes << 20,
            limits: *limits,
            error_bytes_kept: program.error_bytes_kept,
            counts_instructions: program.counts_instructions,
            order: order(program)?,
        };
        let reply = launcher.ask(&setup, &request, cancelled)?;
        let launcher = self.launcher.insert(launcher);

        for file in &program.watched {
            file.check()?;
        }
        let outcome = reply.map_err(|error| cannot_start(&setup, error))?;
        let output_bytes = outcome.output_bytes.map_err(Error::Obstacle)?;
        let execution = Execution {
            start: program.start(outcome.has_new_server),
            output: launcher.read_output(output_bytes)?,
            ..outcome.execution
        };
        let source = program.source.as_deref().or(program.compiles.as_deref());
        match obstacle::in_run(&execution, source, limits, stack) {
            Some(reason) => Err(Error::Obstacle(reason)),
            None => Ok(execution),
        }
    }
}

fn setup(program: &Executable, limits: &Limits, stack: StackSize, launcher: &Connection) -> Setup {
    let mut command = program.command_under(limits, stack);
    let mut environment = program.environment.clone();
    // A server gets these in its order.
    if !program.is_server() {
        command.extend_from_slice(&program.arguments);
        for (name, value) in &program.variables {
            environment.push((name.into(), value.into()));
        }
    }
    Setup {
        command,
        environment,
        folder: program.folder.as_ref().map(|folder| folder.path().into()),
        input: launcher.input_path().into(),
        output: launcher.output_path().into(),
        stack_bytes: stack.process_bytes(),
    }
}

/// `None` unless `program` is a server.
fn order(program: &Executable) -> Result<Option<Order>, Error> {
    let Some(serving) = program.serving else {
        return Ok(None);
    };
    match Order::new(serving, &program.variables, &program.arguments) {
        None => Err(Error::Obstacle(
            "a server takes only ASCII arguments".into(),
        )),
        order => Ok(order),
    }
}

fn cannot_start(setup: &Setup, error: SpawnError) -> Error {
    let name = setup.command.first().cloned().unwrap_or_default();
    let name = name.to_string_lossy().into_owned();
    match error {
        SpawnError::NotFound => Error::NotFound(name),
        SpawnError::Other(cause) => Error::Unusable {
            path: name,
            cause: format!("cannot start it: {cause}"),
        },
    }
}
