//! Suggesting a time limit from the times of the right programs.

use std::time::Duration;

use jailbreak_harness::text::duration;

use super::table::VerdictTable;

/// A too-slow program is safely over a limit if it takes this many times as
/// long. The ICPC format asks the same.
pub const SAFETY_FACTOR: f64 = 1.5;

/// The limit is at least this many times the slowest right program's time.
const HEADROOM_FACTOR: f64 = 2.0;

/// The limit is a whole number of steps of this many seconds.
const STEP_SECONDS: f64 = 0.5;

/// The time of one run. These are ordered by time, and then by name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TimedRun<'a> {
    time: Duration,
    program: &'a str,
}

impl VerdictTable {
    /// Twice the slowest right program's time, rounded up to half a second.
    pub fn suggested_time_limit(&self) -> Option<Duration> {
        let slowest = self.slowest_right_run()?;
        Some(limit_allowing(slowest.time))
    }

    /// Sentences on the time limit.
    pub fn advice(&self) -> Vec<String> {
        let Some(slowest) = self.slowest_right_run() else {
            let sentence = "No program is right, so no time limit is suggested.";
            return vec![sentence.into()];
        };
        let limit = limit_allowing(slowest.time).as_secs_f64();
        let mut sentences = vec![format!(
            "Suggested time limit: {limit} s. The slowest right program, {}, \
             takes {}.",
            slowest.program,
            duration(slowest.time)
        )];
        let safe = SAFETY_FACTOR * limit;
        for program in &self.programs {
            let name = &program.name;
            match program.is_safely_slow {
                Some(true) => sentences.push(format!(
                    "{name} is safely above it: it takes over {safe} s."
                )),
                Some(false) => sentences.push(format!(
                    "{name} is not safely above it: it takes under {safe} s, \
                     so it may pass."
                )),
                None => {}
            }
        }
        sentences
    }

    fn slowest_right_run(&self) -> Option<TimedRun<'_>> {
        let runs = self.right_programs().flat_map(|program| {
            program.runs().iter().map(|run| TimedRun {
                time: run.time,
                program: &program.name,
            })
        });
        runs.max()
    }
}

/// The limit to suggest if a right program takes `time`.
fn limit_allowing(time: Duration) -> Duration {
    let seconds = HEADROOM_FACTOR * time.as_secs_f64();
    let steps = (seconds / STEP_SECONDS).ceil().max(1.0);
    Duration::from_secs_f64(steps * STEP_SECONDS)
}
