//! Running one program from start to finish, inside the launcher. The rules
//! here are the same on every system.

use std::fs::File;
use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::capture::{Capture, Sink, Sinks, Spool};
use crate::platform::{Ended, InstructionCounter, Spawner, Usage, WaitOutcome, Watched};
use crate::protocol::{Outcome, Request, Setup};
use crate::{Content, Execution, InputOutput, Limits, Start, Termination};

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);

/// The most that the gap between two samples counts for. A longer one means
/// that the whole machine or job was suspended, which is not the program's
/// doing.
const LONGEST_GAP: Duration = TICK.saturating_mul(5);

/// A program may be idle for its time limit, and for as long again up to this.
const MOST_EXTRA_IDLE: Duration = Duration::from_secs(1);

/// Elapsed time may be this many times the limit on idle time. That stops a
/// program that wakes often and does almost nothing.
const ELAPSED_PER_IDLE: u32 = 30;

/// The limit on elapsed time is never under this, however short the others are.
const LEAST_ELAPSED_LIMIT: Duration = Duration::from_secs(30);

/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 16 << 10;

/// The JVM's heap is the size of the memory limit, so the JVM may reach that
/// first. It then crashes with this.
const JVM_HEAP_FULL: &str = "java.lang.OutOfMemoryError";

/// Why the supervisor stopped watching a program.
pub(crate) enum Stop {
    Exited,
    Exceeded(Termination),
    Cancelled,
}

/// Runs the program of `setup`, and leaves none of its processes. `None` if
/// the launcher should exit.
pub(crate) fn run(
    spawner: &Spawner,
    setup: &Setup,
    request: &Request,
) -> io::Result<Option<Outcome>> {
    let mut input = input(setup)?;
    let mut command = command(setup, &input)?;
    let counter = request.counts_instructions.then(InstructionCounter::start);
    let mut tree = spawner.spawn(&mut command, setup.stack_bytes, sinks(setup, request)?)?;
    let stop = watch(&mut tree, request);
    // The processes are ended even if watching them has failed.
    let ended = tree.end()?;
    let mut outcome = outcome(stop?, ended, &mut input, request)?;
    if let Some(Outcome { execution, .. }) = &mut outcome {
        execution.instructions = counter.flatten().and_then(InstructionCounter::finish);
    }
    Ok(outcome)
}

/// This and [`sinks`] wrap their errors, since `NotFound` would mean a missing
/// command.
pub(crate) fn input(setup: &Setup) -> io::Result<File> {
    File::open(&setup.input).map_err(io::Error::other)
}

pub(crate) fn sinks(setup: &Setup, request: &Request) -> io::Result<Sinks> {
    let output = File::options().write(true).open(&setup.output);
    Ok(Sinks {
        output: Spool::new(output.map_err(io::Error::other)?, request.most_output_bytes),
        errors: Capture::new(request.error_bytes_kept, ERROR_TAIL),
    })
}

/// `None` if the run was cancelled.
pub(crate) fn outcome(
    stop: Stop,
    ended: Ended,
    input: &mut File,
    request: &Request,
) -> io::Result<Option<Outcome>> {
    let Some(termination) = termination(stop, &ended, &request.limits) else {
        return Ok(None);
    };
    let execution = Execution {
        start: Start::default(),
        termination,
        output: Content::default(),
        errors: ended.errors.text(),
        time: ended.time,
        memory: ended.memory,
        instructions: None,
        io: InputOutput {
            // The program's descriptor shares its position with this one.
            has_read_input: input.stream_position()? > 0,
            error_bytes: ended.errors.total(),
            system_time: ended.system_time,
        },
    };
    Ok(Some(Outcome {
        execution,
        output_bytes: ended.output.finish().map_err(|error| error.to_string()),
        has_new_server: false,
    }))
}

pub(crate) fn command(setup: &Setup, input: &File) -> io::Result<Command> {
    let Some((name, arguments)) = setup.command.split_first() else {
        return Err(io::ErrorKind::NotFound.into());
    };
    let mut command = Command::new(name);
    command
        .args(arguments)
        .envs(setup.environment.iter().cloned())
        .stdin(input.try_clone()?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(folder) = &setup.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

/// Collects output and samples usage until there is a reason to stop.
pub(crate) fn watch(tree: &mut impl Watched, request: &Request) -> io::Result<Stop> {
    let limits = &request.limits;
    let mut meter = Meter::default();
    let mut last_sample = Instant::now();
    loop {
        match tree.wait(TICK)? {
            WaitOutcome::Cancelled => return Ok(Stop::Cancelled),
            WaitOutcome::Exited => return Ok(Stop::Exited),
            WaitOutcome::Running => {}
        }
        if tree.output_bytes() > request.most_output_bytes {
            return Ok(Stop::Exceeded(Termination::OutputLimit));
        }
        if last_sample.elapsed() < TICK {
            continue;
        }
        let usage = tree.usage(limits.bytes())?;
        meter.record(usage, last_sample.elapsed());
        last_sample = Instant::now();
        if let Some(termination) = meter.exceeded(limits) {
            return Ok(Stop::Exceeded(termination));
        }
    }
}

/// What the samples of a running program add up to.
#[derive(Default)]
struct Meter {
    latest: Usage,
    elapsed: Duration,
    /// The part of `elapsed` in which the program slept. Waiting for a
    /// processor does not count, so a busy machine cannot make a right program
    /// fail.
    idle: Duration,
}

impl Meter {
    /// Adds a sample that was taken `gap` after the one before.
    fn record(&mut self, usage: Usage, gap: Duration) {
        let gap = gap.min(LONGEST_GAP);
        self.elapsed += gap;
        if !usage.is_busy && usage.time == self.latest.time {
            self.idle += gap;
        }
        self.latest = usage;
    }

    fn exceeded(&self, limits: &Limits) -> Option<Termination> {
        let idle_limit = limits.time + limits.time.min(MOST_EXTRA_IDLE);
        let elapsed_limit = (ELAPSED_PER_IDLE * idle_limit).max(LEAST_ELAPSED_LIMIT);
        if self.latest.memory > limits.bytes() {
            Some(Termination::MemoryLimit)
        } else if self.latest.time > limits.time {
            Some(Termination::TimeLimit)
        } else if self.idle > idle_limit || self.elapsed > elapsed_limit {
            Some(Termination::Idle)
        } else {
            None
        }
    }
}

/// How a run ended, or `None` if it was cancelled. The final totals count too,
/// since a program may exceed a limit after the last sample.
fn termination(stop: Stop, ended: &Ended, limits: &Limits) -> Option<Termination> {
    let is_over_time = ended.time > limits.time;
    match stop {
        Stop::Cancelled => None,
        Stop::Exited | Stop::Exceeded(Termination::Idle) if is_over_time => {
            Some(Termination::TimeLimit)
        }
        Stop::Exited => Some(termination_in_time(ended, limits)),
        Stop::Exceeded(termination) => Some(termination),
    }
}

/// For a program that ended by itself within its time.
fn termination_in_time(ended: &Ended, limits: &Limits) -> Termination {
    if ended.memory > limits.bytes() || has_filled_jvm_heap(ended) {
        Termination::MemoryLimit
    } else if ended.output.has_overflowed() {
        Termination::OutputLimit
    } else if let Some(crash) = &ended.crash {
        Termination::Crashed(crash.clone())
    } else {
        Termination::Finished
    }
}

fn has_filled_jvm_heap(ended: &Ended) -> bool {
    ended.crash.is_some() && ended.errors.text().contains(JVM_HEAP_FULL)
}

/// These check the rules that a real process would reach only slowly or by
/// chance. `tests/supervisor/` runs real processes.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Crash;

    const LIMITS: Limits = Limits {
        time: Duration::from_secs(1),
        megabytes: 1,
    };

    /// Records `usage` at every tick until a limit is exceeded, and gives the
    /// whole seconds that the samples cover by then.
    fn seconds_until_idle(usage: impl Fn(u64) -> Usage) -> u64 {
        let mut meter = Meter::default();
        let last_tick = (0..10_000).find(|&tick| {
            meter.record(usage(tick), TICK);
            meter.exceeded(&LIMITS).is_some()
        });
        assert_eq!(meter.exceeded(&LIMITS), Some(Termination::Idle));
        (TICK * last_tick.unwrap() as u32).as_secs()
    }

    /// A program that exited with 0, and used and printed nothing.
    fn ended() -> Ended {
        Ended {
            crash: None,
            time: Duration::ZERO,
            system_time: Duration::ZERO,
            memory: 0,
            output: Spool::new(tempfile::tempfile().unwrap(), 1),
            errors: Capture::new(100, 0),
        }
    }

    fn after_exit(ended: &Ended) -> Termination {
        termination(Stop::Exited, ended, &LIMITS).unwrap()
    }

    #[test]
    fn a_program_may_sleep_for_a_second_more_than_its_time_limit() {
        assert_eq!(seconds_until_idle(|_| Usage::default()), 2);
    }

    #[test]
    fn waiting_for_a_processor_counts_only_as_elapsed_time() {
        let seconds = seconds_until_idle(|_| Usage {
            is_busy: true,
            ..Usage::default()
        });
        assert_eq!(seconds, 60);
    }

    #[test]
    fn a_program_that_wakes_often_is_stopped_by_elapsed_time() {
        let seconds = seconds_until_idle(|tick| Usage {
            time: Duration::from_micros(tick),
            ..Usage::default()
        });
        assert_eq!(seconds, 60);
    }

    #[test]
    fn a_suspended_machine_does_not_make_a_program_idle() {
        let mut meter = Meter::default();
        meter.record(Usage::default(), Duration::from_secs(3600));
        assert_eq!(meter.exceeded(&LIMITS), None);
    }

    #[test]
    fn time_that_no_sample_showed_still_counts() {
        let mut slow = ended();
        slow.time = LIMITS.time;
        assert_eq!(after_exit(&slow), Termination::Finished);
        slow.time += TICK;
        assert_eq!(after_exit(&slow), Termination::TimeLimit);
        let when_idle = termination(Stop::Exceeded(Termination::Idle), &slow, &LIMITS);
        assert_eq!(when_idle, Some(Termination::TimeLimit));
    }

    #[test]
    fn memory_that_no_sample_showed_still_counts() {
        let mut large = ended();
        large.memory = LIMITS.bytes();
        assert_eq!(after_exit(&large), Termination::Finished);
        large.memory += 1;
        assert_eq!(after_exit(&large), Termination::MemoryLimit);
    }

    #[test]
    fn output_that_was_read_after_the_exit_still_counts() {
        let mut verbose = ended();
        verbose.output.push(b"12");
        assert_eq!(after_exit(&verbose), Termination::OutputLimit);
    }

    #[test]
    fn a_full_jvm_heap_is_the_memory_limit_if_the_program_crashes() {
        let mut java = ended();
        java.errors
            .push(b"java.lang.OutOfMemoryError: Java heap space");
        assert_eq!(after_exit(&java), Termination::Finished);
        java.crash = Some(Crash::Status(1));
        assert_eq!(after_exit(&java), Termination::MemoryLimit);
    }
}
