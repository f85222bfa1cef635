//! Taking a run from start to end, while watching for an interrupt.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::{Context, Result};

use super::completed::CompletedRun;
use super::job::Job;
use super::shared_journal::SharedJournal;
use super::startup::StartupMeter;
use super::turns::Turns;
use super::workload::Workload;
use super::{cases, follow_up, inputs, start};
use crate::interrupt;

/// How often the waiting thread reports progress and looks for an interrupt.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// How many polls the workers get after an interrupt. That is long enough for
/// them to end any program.
const POLLS_AFTER_INTERRUPT: u32 = 6;

/// Runs `job` and writes its files. `progress` is told, many times a second,
/// how many cases are done and how many there are.
pub fn run(job: &Arc<Job>, progress: &dyn Fn(u64, u64)) -> Result<CompletedRun> {
    let started = Instant::now();
    // A program that cannot start fails here, before the folder is touched.
    let startup = StartupMeter::open(job)?;
    let (journal, first_case) = start::open_journal(job)?;
    let _saving = interrupt::Saving::start();
    let shared = Arc::new(SharedJournal::new(journal));

    supervise(job, startup, first_case, &shared, progress)?;

    let mut journal = shared.take()?;
    journal.manifest.seconds += started.elapsed().as_secs_f64();
    journal.close()
}

/// Returns when the measuring is over, or soon after an interrupt.
///
/// A solver cannot be stopped in the middle of a map, and a huge map takes
/// minutes. So the work is on a thread that an interrupted run can leave
/// behind.
fn supervise(
    job: &Arc<Job>,
    startup: StartupMeter,
    first_case: u64,
    journal: &Arc<SharedJournal>,
    progress: &dyn Fn(u64, u64),
) -> Result<()> {
    let (sender, receiver) = mpsc::channel();
    let measuring = thread::Builder::new()
        .spawn({
            let job = Arc::clone(job);
            let journal = Arc::clone(journal);
            move || _ = sender.send(measure(&job, &startup, first_case, &journal))
        })
        .context("cannot start a thread")?;

    let mut polls_left = POLLS_AFTER_INTERRUPT;
    loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(Err(error)) if !interrupt::is_raised() => {
                return Err(error.context("the run stopped; --resume continues it"));
            }
            // The channel is disconnected if the thread has panicked.
            Ok(_) | Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) if polls_left == 0 => return Ok(()),
            Err(RecvTimeoutError::Timeout) if interrupt::is_raised() => polls_left -= 1,
            Err(RecvTimeoutError::Timeout) => journal.with(|journal| {
                progress(journal.summary.cases, journal.manifest.cases);
                Ok(())
            })?,
        }
    }
    if let Err(payload) = measuring.join() {
        panic::resume_unwind(payload);
    }
    Ok(())
}

fn measure(
    job: &Job,
    startup: &StartupMeter,
    first_case: u64,
    journal: &SharedJournal,
) -> Result<()> {
    if journal.with(|journal| Ok(journal.is_followed_up))? {
        // It was resumed, and had already finished.
        return Ok(());
    }
    journal.record_startup(startup)?;
    let turns = Turns::new(job, startup);
    match &job.workload {
        Workload::Maps(source) => cases::measure_from(job, source, &turns, first_case, journal)?,
        Workload::Inputs(source) => {
            inputs::measure_from(job, &**source, &turns, first_case, journal)?;
        }
    }
    interrupt::CANCEL.check()?;
    follow_up::measure(job, &turns, journal)
}
