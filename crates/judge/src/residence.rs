//! Keeping a program's server from one run to the next, inside the launcher.

use std::fs::File;
use std::io::{self, Seek};

use crate::Start;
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
        let most_runs = order.serving.most_runs;
        let suitable = self
            .0
            .take_if(|resident| resident.setup == *setup && resident.runs < most_runs);
        self.vacate();

        let sinks = supervisor::sinks(setup, request)?;
        let line = order.line.as_bytes();
        let (mut run, mut input, earlier_runs) = if let Some(mut resident) = suitable {
            resident.input.rewind()?;
            let run = resident.server.order(spawner, line, sinks);
            (run, resident.input, resident.runs)
        } else {
            let input = supervisor::input(setup)?;
            let mut command = supervisor::command(setup, &input)?;
            let run = ServerRun::start(spawner, &mut command, setup.stack_bytes, line, sinks)?;
            (run, input, 0)
        };
        let stop = supervisor::watch(&mut run, request);
        let (ended, server) = run.end()?;

        let start = match earlier_runs {
            0 => Start::WarmingUp,
            _ => Start::Warm,
        };
        let outcome = stop.and_then(|stop| supervisor::outcome(stop, ended, &mut input, request));
        self.0 = server.map(|server| Resident {
            server,
            setup: setup.clone(),
            input,
            runs: earlier_runs + 1,
        });
        Ok(outcome?.map(|mut outcome| {
            outcome.execution.start = start;
            outcome
        }))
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
