//! Running one program from start to finish, inside the launcher. The rules
//! here are the same on every system.

use std::fs::File;
use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::capture::{Capture, Captures};
use crate::platform::{Ended, ProcessTree, Spawner, WaitOutcome};
use crate::protocol::Request;
use crate::{Execution, InputOutput, Limits, Termination};

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);

/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 1 << 14;

enum Watched {
    Exited,
    Exceeded(Termination),
    Cancelled,
}

/// `None` if the launcher should exit.
pub(crate) fn run(spawner: &Spawner, request: &Request) -> io::Result<Option<Execution>> {
    let limits = &request.limits;
    let (name, arguments) = request
        .command
        .split_first()
        .ok_or(io::ErrorKind::NotFound)?;
    let mut command = Command::new(name);
    command
        .args(arguments)
        .envs(request.environment.iter().cloned());
    // The program's descriptor shares its position with this one.
    let mut input = File::open(&request.input).map_err(io::Error::other)?;
    command
        .stdin(input.try_clone()?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    let captures = Captures {
        output: Capture::new(Limits::OUTPUT, 0),
        errors: Capture::new(request.error_bytes_kept, ERROR_TAIL),
    };
    let mut tree = spawner.spawn(&mut command, request.stack_bytes, captures)?;
    let watched = watch(&mut tree, limits);
    let ended = tree.end()?;

    let termination = match watched? {
        Watched::Cancelled => return Ok(None),
        Watched::Exceeded(Termination::Idle) | Watched::Exited if ended.time > limits.time => {
            Termination::TimeLimit
        }
        Watched::Exceeded(termination) => termination,
        Watched::Exited => termination_of(&ended, limits),
    };
    let Ended {
        time,
        system_time,
        memory,
        output,
        errors,
        ..
    } = ended;
    let io = InputOutput {
        has_read_input: input.stream_position()? > 0,
        error_bytes: errors.total,
        system_time,
    };
    Ok(Some(Execution {
        termination,
        output: output.text(),
        errors: errors.text(),
        time,
        memory,
        io,
    }))
}

fn watch(tree: &mut ProcessTree<'_>, limits: &Limits) -> io::Result<Watched> {
    // The limit on idle time counts only sleep, so a busy machine cannot make a
    // right program fail. Elapsed time may be 30 times that, which stops a
    // program that wakes often and does almost nothing.
    let most_idle = limits.time + limits.time.min(Duration::from_secs(1));
    let (mut idle, mut elapsed) = (Duration::ZERO, Duration::ZERO);
    let (mut last_sample, mut last_time) = (Instant::now(), Duration::ZERO);
    loop {
        match tree.wait(TICK)? {
            WaitOutcome::Cancelled => return Ok(Watched::Cancelled),
            WaitOutcome::Exited => return Ok(Watched::Exited),
            WaitOutcome::Running => {}
        }
        if tree.output_bytes() > Limits::OUTPUT as u64 {
            return Ok(Watched::Exceeded(Termination::OutputLimit));
        }
        if last_sample.elapsed() < TICK {
            continue;
        }
        // A long gap means that the whole machine or job was suspended, which
        // is not the program's doing.
        let (usage, step) = (
            tree.usage(limits.bytes())?,
            last_sample.elapsed().min(5 * TICK),
        );
        elapsed += step;
        if !usage.is_busy && usage.time == last_time {
            idle += step;
        }
        (last_sample, last_time) = (Instant::now(), usage.time);
        if usage.memory > limits.bytes() {
            return Ok(Watched::Exceeded(Termination::MemoryLimit));
        } else if usage.time > limits.time {
            return Ok(Watched::Exceeded(Termination::TimeLimit));
        } else if idle > most_idle || elapsed > 30 * most_idle.max(Duration::from_secs(1)) {
            return Ok(Watched::Exceeded(Termination::Idle));
        }
    }
}

/// For a program that ended by itself within its time.
fn termination_of(ended: &Ended, limits: &Limits) -> Termination {
    let is_heap_full =
        || ended.crash.is_some() && ended.errors.text().contains("java.lang.OutOfMemoryError");
    if ended.memory > limits.bytes() || is_heap_full() {
        Termination::MemoryLimit
    } else if ended.output.total > Limits::OUTPUT as u64 {
        Termination::OutputLimit
    } else {
        ended
            .crash
            .clone()
            .map_or(Termination::Finished, Termination::Crashed)
    }
}
