//! Why a program is too slow on a large input. It is timed on other inputs,
//! from the smallest up.

use std::time::Duration;

use jailbreak_harness::text::{counted, duration};
use jailbreak_harness::{Result, Test, Verdict};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;

/// A run is stopped after this long, even if the time limit is higher.
const LONGEST_RUN: Duration = Duration::from_secs(3);

/// Sizes must differ by this factor for their times to be compared.
const LEAST_SIZE_RATIO: f64 = 2.0;

/// Sorting and cache misses can account for a smaller exponent than this.
const LEAST_EXPONENT: f64 = 1.5;

/// No run counts as shorter than this, since clocks are coarse.
const RESOLUTION: Duration = Duration::from_millis(if cfg!(windows) { 32 } else { 4 });

const REMEDY: &str = "use an algorithm of lower complexity: look for nested loops over the \
                      input, and for copies or searches inside a loop";

/// One run on an input of known size.
#[derive(Clone, Copy)]
struct Timing {
    size: usize,
    time: Duration,
    was_stopped: bool,
}

pub(super) fn cause<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let timings = measure(experiments)?;
    let unit = experiments.problem().terms().unit;
    let failure = Timing {
        size: experiments.failure.test.size(),
        time: experiments.failure.run.time,
        was_stopped: true,
    };
    let Some(&quickest) = timings.iter().find(|timing| !timing.was_stopped) else {
        return Ok(None);
    };
    // One input alone could be a hang, so another must be slow too.
    let slowest = *timings
        .iter()
        .max_by_key(|timing| timing.time)
        .unwrap_or(&quickest);
    let is_quick_on_as_much = timings.iter().any(|timing| {
        timing.size >= failure.size && !timing.was_stopped && timing.time < failure.time / 2
    });

    if !is_quick_on_as_much {
        // A run that was stopped understates the growth, so earlier ones may
        // show it better.
        let steep = timings.iter().rev().find_map(|&end| {
            let start = steepest_start(&timings, end, quickest.time)?;
            Some((start, end))
        });
        if let Some((start, end)) = steep {
            let summary = "takes time that grows faster than its input";
            let evidence = describe(&[start, end, failure], unit);
            return Ok(Some(Cause::new(
                GeneralCause::Superlinear,
                summary,
                evidence,
                REMEDY,
            )));
        }
        if slowest.was_stopped && quickest.is_far_smaller_than(slowest) {
            let summary = "is too slow on large inputs";
            let evidence = describe(&[quickest, slowest, failure], unit);
            return Ok(Some(Cause::new(
                GeneralCause::SlowOnLargeInputs,
                summary,
                evidence,
                REMEDY,
            )));
        }
    }
    let largest = timings.iter().rfind(|timing| !timing.was_stopped);
    experiments.observe(describe(&[*largest.unwrap_or(&quickest), failure], unit));
    Ok(None)
}

/// In order of size, up to the first run that has to be stopped.
fn measure<P: Diagnosable>(experiments: &mut Experiments<'_, P>) -> Result<Vec<Timing>> {
    let others = experiments.other_tests()?.iter();
    let mut tests: Vec<P::Test> = others.map(|other| other.file.clone()).collect();
    tests.sort_by_key(Test::size);
    // The failing run was stopped at the limit.
    let time_factor = LONGEST_RUN.div_duration_f64(experiments.failure.run.time);
    let options = experiments.options().with_time_factor(time_factor.min(1.0));

    let mut timings = Vec::new();
    for test in tests {
        let Some(run) = experiments.run_with(&test, options)? else {
            break;
        };
        let was_stopped = run.verdict == Verdict::TimeLimit;
        if run.finished() || was_stopped {
            timings.push(Timing {
                size: test.size(),
                time: run.time,
                was_stopped,
            });
        }
        if was_stopped {
            break;
        }
    }
    Ok(timings)
}

/// The largest of `timings` from which the time up to `end` clearly grows
/// faster than the size. Only `end` is relieved of the `startup`, so the growth
/// is never overstated.
fn steepest_start(timings: &[Timing], end: Timing, startup: Duration) -> Option<Timing> {
    let work = end.time.saturating_sub(startup);
    timings.iter().copied().rfind(|start| {
        let size_ratio = end.size as f64 / start.size as f64;
        let time_ratio = work.div_duration_f64(start.time.max(RESOLUTION));
        start.is_far_smaller_than(end) && time_ratio >= size_ratio.powf(LEAST_EXPONENT)
    })
}

impl Timing {
    fn is_far_smaller_than(self, other: Self) -> bool {
        LEAST_SIZE_RATIO * self.size as f64 <= other.size as f64
    }
}

fn describe(timings: &[Timing], unit: &str) -> String {
    let mut timings = timings.to_vec();
    timings.sort_by_key(|timing| timing.size);
    let mut phrases = Vec::new();
    for timing in timings {
        let over = if timing.was_stopped { "over " } else { "" };
        let size = counted(timing.size, unit);
        phrases.push(format!("{over}{} on {size}", duration(timing.time)));
    }
    format!("it takes {}", phrases.join("; "))
}
