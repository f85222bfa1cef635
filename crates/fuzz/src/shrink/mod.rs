//! Making a failing input small, while it stays legal and keeps its verdict.

mod reducer;

use std::time::Duration;

use jailbreak_harness::{Budget, Cancel, Result, Run, RunOptions, Solution, TestFile, Verdict};

use self::reducer::Step;

/// The share of the time limit after which a run counts as a hang while
/// shrinking.
const HANG_TIME_FACTOR: f64 = 0.04;

/// A slow input must exceed the limit by this factor, so that it still fails
/// when the machine is slightly faster.
const MARGIN: f64 = 1.25;

#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The input, with confirmed answers.
    pub input: TestFile,
    pub run: Run,
    /// How often it was run again at the end.
    pub reruns: u32,
    pub failed_reruns: u32,
    /// Whether shrinking ended before its budget did.
    pub is_complete: bool,
}

impl Counterexample {
    /// Whether it fails only some of the time.
    pub fn is_flaky(&self) -> bool {
        self.failed_reruns < self.reruns
    }
}

/// Shrinks `input`, on which `run` failed, and then makes sure that the result
/// fails under the real limits.
pub fn shrink(
    solution: &dyn Solution,
    input: &TestFile,
    run: &Run,
    mut budget: Budget<'_>,
    cancel: Cancel<'_>,
) -> Result<Counterexample> {
    let is_slow = run.verdict == Verdict::TimeLimit;
    // Waiting out the whole limit for every candidate would allow only a
    // handful of them.
    let time_factor = if is_slow { HANG_TIME_FACTOR } else { 1.0 };
    let reduce = |history: &mut Vec<Step>, is_cases_only: bool, budget: Budget<'_>| {
        let work = |cancel: Cancel<'_>| {
            reducer::reduce(
                solution,
                RunOptions {
                    time_factor,
                    ..cancel.into()
                },
                history,
                is_cases_only,
            )
        };
        cancel
            .until(|| budget.is_spent(), work)
            .map(|ended| ended.is_some())
    };
    let mut history = vec![(input.clone(), run.clone())];
    let mut is_complete = reduce(&mut history, is_slow, budget)?;
    if is_slow && is_complete {
        // A hang shrinks like any failure, but a program that is merely slow
        // needs its cells. The run that tells them apart can outlast the whole
        // budget, so it is not charged to it.
        let left = budget.length.saturating_sub(budget.elapsed());
        let slowest = history[history.len() - 1].0.clone();
        let whole_run = solution.run(&slowest, cancel.into())?;
        if whole_run.passed() {
            history.extend(repeated(
                solution,
                (&slowest, &whole_run),
                (input, run),
                cancel,
            )?);
        } else {
            budget = budget.restart(left);
            is_complete = reduce(&mut history, false, budget)?;
        }
    }

    // Up to ten runs, as far as half a second allows.
    let rerun = |(input, run): &Step, time_factor: f64| -> Result<Counterexample> {
        let mut result = Counterexample {
            input: input.clone(),
            run: run.clone(),
            reruns: 0,
            failed_reruns: 0,
            is_complete,
        };
        let budget = budget.restart(Duration::from_millis(500));
        while result.reruns == 0 || (result.reruns < 10 && !budget.is_spent()) {
            result.reruns += 1;
            let again = solution.run(
                input,
                RunOptions {
                    time_factor,
                    ..cancel.into()
                },
            )?;
            if again.verdict == run.verdict {
                (result.run, result.failed_reruns) = (again, result.failed_reruns + 1);
            }
        }
        Ok(result)
    };
    let counterexample = smallest_reliable(&history, is_slow, rerun)?;
    counterexample.input.confirm()?;
    Ok(counterexample)
}

/// A file of just enough copies of the `slowest` cases to exceed the time
/// limit, if that is smaller than `original`.
fn repeated(
    solution: &dyn Solution,
    (slowest, passed): (&TestFile, &Run),
    (original, failed): (&TestFile, &Run),
    cancel: Cancel<'_>,
) -> Result<Option<Step>> {
    let (mut cases, mut time) = (slowest.maps.len(), passed.time);
    loop {
        // The estimate is low if much of the time is start-up, and then the
        // next one is better.
        let factor = (1.1 * MARGIN * failed.time.div_duration_f64(time)).clamp(1.2, 1000.0);
        cases = (cases as f64 * factor).ceil() as usize;
        let input = TestFile::new(
            slowest
                .maps
                .iter()
                .cycle()
                .take(cases.min(original.maps.len()))
                .cloned()
                .collect(),
        );
        if cases > original.maps.len() || input.area() >= original.area() {
            return Ok(None);
        }
        let run = solution.run(
            &input,
            RunOptions {
                time_factor: MARGIN,
                ..cancel.into()
            },
        )?;
        if run.verdict == Verdict::TimeLimit {
            return Ok(Some((input, run)));
        }
        time = run.time;
    }
}

/// The last step usually fails every time. If not, as when a program is slow
/// and not hung, this bisects the others.
fn smallest_reliable(
    history: &[Step],
    is_slow: bool,
    rerun: impl Fn(&Step, f64) -> Result<Counterexample>,
) -> Result<Counterexample> {
    let last = history.len() - 1;
    let (mut low, mut high, mut step, mut reliable) = (0, last, last, None);
    while low < high {
        let result = rerun(&history[step], if is_slow { MARGIN } else { 1.0 })?;
        if result.is_flaky() {
            high = step - 1;
        } else {
            (low, reliable) = (step, Some(result));
        }
        step = (low + high).div_ceil(2);
    }
    let best = reliable.map_or_else(|| rerun(&history[0], 1.0), Ok)?;
    if best.is_flaky() && last > 0 && !is_slow {
        // A small flaky input is of more use than a large one.
        return Ok(Some(rerun(&history[last], 1.0)?)
            .filter(|small| small.failed_reruns > 0)
            .unwrap_or(best));
    }
    Ok(best)
}
