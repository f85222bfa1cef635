//! Making a failing input small, while it stays legal and keeps failing in the same way.

mod passes;
mod reducer;

use std::time::{Duration, Instant};

use self::reducer::{Halt, Reducer};
use crate::{Failure, RunOptions, Solution, Stop, TestFile, Verdict};

/// The share of the time limit after which a run counts as a hang while shrinking.
pub(crate) const HANG_TIME_FACTOR: f64 = 0.04;

/// A small failing input.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The input, with answers that the reference solver has confirmed.
    pub input: TestFile,
    /// How it fails.
    pub failure: Failure,
    /// How often it was run again at the end.
    pub reruns: u32,
    /// How many of those runs failed.
    pub failed_reruns: u32,
    /// Whether shrinking came to its end, as opposed to the time running out.
    pub is_complete: bool,
}

/// Shrinks for up to `time`, and then makes sure that the result fails under the real limits.
pub fn shrink(
    solution: &mut dyn Solution,
    input: TestFile,
    failure: Failure,
    time: Duration,
) -> Result<Counterexample, Stop> {
    let is_slow = failure.kind == Verdict::TimeLimit;
    let mut reducer = Reducer::new(solution, input, failure, Instant::now() + time);
    // Waiting out the whole limit for every proposal would allow only a handful of them.
    reducer.time_factor = if is_slow { HANG_TIME_FACTOR } else { 1.0 };
    let is_complete =
        match if is_slow { passes::run_on_slow(&mut reducer) } else { passes::run_all(&mut reducer) } {
            Ok(()) => true,
            Err(Halt::OutOfTime) => false,
            Err(Halt::Stopped(stop)) => return Err(stop),
        };

    // The last step is usually sound. If it is not, as when a program is slow rather than hung, bisect the earlier ones.
    let history = reducer.history;
    let last = history.len() - 1;
    let (mut low, mut high, mut step) = (0, last, last);
    let mut firm = None;
    while low < high {
        // A little more than the limit, so that the result does not pass on a slightly faster day.
        let result = rerun(solution, &history[step], if is_slow { 1.25 } else { 1.0 })?;
        if result.failed_reruns == result.reruns {
            (low, firm) = (step, Some(result));
        } else {
            high = step - 1;
        }
        step = (low + high).div_ceil(2);
    }
    let shrunk = match firm {
        Some(shrunk) => Counterexample { is_complete, ..shrunk },
        None => least_flaky(solution, &history, is_complete)?,
    };
    shrunk.input.confirm()?;
    Ok(shrunk)
}

/// No shrunk step fails every time. A small input that fails now and then is still of more use than a large one.
fn least_flaky(
    solution: &mut dyn Solution,
    history: &[(TestFile, Failure)],
    is_complete: bool,
) -> Result<Counterexample, Stop> {
    let original = rerun(solution, &history[0], 1.0)?;
    match history {
        [_, .., last] if original.failed_reruns < original.reruns && last.1.kind != Verdict::TimeLimit => {
            let small = rerun(solution, last, 1.0)?;
            Ok(if small.failed_reruns > 0 { Counterexample { is_complete, ..small } } else { original })
        }
        _ => Ok(Counterexample { is_complete, ..original }),
    }
}

/// Runs up to ten times, as far as half a second allows.
fn rerun(
    solution: &mut dyn Solution,
    (input, failure): &(TestFile, Failure),
    time_factor: f64,
) -> Result<Counterexample, Stop> {
    let mut result = Counterexample {
        input: input.clone(),
        failure: failure.clone(),
        reruns: 0,
        failed_reruns: 0,
        is_complete: false,
    };
    let start = Instant::now();
    while result.reruns == 0 || (result.reruns < 10 && start.elapsed() < Duration::from_millis(500)) {
        result.reruns += 1;
        if let Some(again) = solution
            .check(input, RunOptions { time_factor, ..RunOptions::default() })?
            .filter(|again| again.kind == failure.kind)
        {
            (result.failure, result.failed_reruns) = (again, result.failed_reruns + 1);
        }
    }
    Ok(result)
}
