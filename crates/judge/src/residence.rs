//! Keeping a program's server from one run to the next, inside the launcher.

use std::fs::File;
use std::io::{self, Seek};

use crate::order::Order;
use crate::platform::{Server, ServerRun, Spawner};
use crate::protocol::{Outcome, Request, Setup};
use crate::supervisor;

/// Holds at most one server, since a program is measured as all that descends
/// from the launcher.
#[derive(Default)]
pub(crate) struct Residence(Option<Resident>);

struct Resident {
    server: Server,
    setup: Setup,
    /// It shares its position with the server's standard input.
    input: File,
    runs: u32,
}

impl Residence {
    /// As [`supervisor::run`], but it leaves a server running.
    pub fn run(
        &mut self,
        spawner: &Spawner,
        setup: &Setup,
        request: &Request,
    ) -> io::Result<Option<Outcome>> {
        if let Some(order) = &request.order {
            self.serve(spawner, setup, request, order)
        } else {
            self.vacate();
            supervisor::run(spawner, setup, request)
        }
    }

    fn serve(
        &mut self,
        spawner: &Spawner,
        setup: &Setup,
        request: &Request,
        order: &Order,
    ) -> io::Result<Option<Outcome>> {
        let (mut run, mut input, earlier_runs) = self.begin(spawner, setup, request, order)?;
        let stop = supervisor::watch(&mut run, request);
        let (ended, server) = run.end()?;

        let outcome = stop.and_then(|stop| supervisor::outcome(stop, ended, &mut input, request));
        self.0 = server.map(|server| Resident {
            server,
            setup: setup.clone(),
            input,
            runs: earlier_runs + 1,
        });
        Ok(outcome?.map(|outcome| Outcome {
            has_new_server: earlier_runs == 0,
            ..outcome
        }))
    }

    /// Gives the `order` to the resident if that suits, and else to a new server.
    /// Returns the run, the server's input and the number of its earlier runs.
    fn begin<'a>(
        &mut self,
        spawner: &'a Spawner,
        setup: &Setup,
        request: &Request,
        order: &Order,
    ) -> io::Result<(ServerRun<'a>, File, u32)> {
        let most_runs = order.serving.most_runs;
        let suitable = self
            .0
            .take_if(|resident| resident.setup == *setup && resident.runs < most_runs);
        self.vacate();

        let sinks = supervisor::sinks(setup, request)?;
        let line = order.line.as_bytes();
        if let Some(mut resident) = suitable {
            resident.input.rewind()?;
            let run = resident.server.order(spawner, line, sinks);
            return Ok((run, resident.input, resident.runs));
        }
        let input = supervisor::input(setup)?;
        let mut command = supervisor::command(setup, &input)?;
        let run = ServerRun::start(spawner, &mut command, setup.stack_bytes, line, sinks)?;
        Ok((run, input, 0))
    }

    fn vacate(&mut self) {
        if let Some(resident) = self.0.take() {
            resident.server.stop();
        }
    }
}

impl Drop for Residence {
    fn drop(&mut self) {
        self.vacate();
    }
}
