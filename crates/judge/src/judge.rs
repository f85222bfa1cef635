//! Running a program through the launcher, and telling its own failures from
//! those of the machine.

use std::io::Read;

use crate::connection::Connection;
use crate::order::Order;
use crate::protocol::{Request, SpawnError};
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
        let mut request = Request {
            command: program.command_under(limits, stack),
            environment: program.environment.clone(),
            folder: program.folder.as_ref().map(|folder| folder.path().into()),
            input: launcher.input_path().into(),
            output: launcher.output_path().into(),
            most_output_bytes: program.output_megabytes << 20,
            limits: *limits,
            error_bytes_kept: program.error_bytes_kept,
            counts_instructions: program.counts_instructions,
            stack_bytes: stack.process_bytes(),
            order: None,
        };
        add_arguments_and_variables(&mut request, program)?;
        let reply = launcher.ask(&request, cancelled)?;
        let launcher = self.launcher.insert(launcher);

        for file in &program.watched {
            file.check()?;
        }
        let outcome = reply.map_err(|error| cannot_start(&request, error))?;
        let output_bytes = outcome.output_bytes.map_err(Error::Obstacle)?;
        let execution = Execution {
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

/// A server gets them in its order, and any other program when it starts.
fn add_arguments_and_variables(request: &mut Request, program: &Executable) -> Result<(), Error> {
    if let Some(serving) = program.serving {
        let order = Order::new(serving, &program.variables, &program.arguments);
        let reason = "a server takes only arguments in ASCII";
        request.order = Some(order.ok_or_else(|| Error::Obstacle(reason.into()))?);
    } else {
        request.command.extend_from_slice(&program.arguments);
        for (name, value) in &program.variables {
            request.environment.push((name.into(), value.into()));
        }
    }
    Ok(())
}

fn cannot_start(request: &Request, error: SpawnError) -> Error {
    let name = request.command.first().cloned().unwrap_or_default();
    let name = name.to_string_lossy().into_owned();
    match error {
        SpawnError::NotFound => Error::NotFound(name),
        SpawnError::Other(cause) => Error::Unusable {
            path: name,
            cause: format!("cannot start it: {cause}"),
        },
    }
}
