//! Why a program runs out of time or memory, whatever its algorithm.

#![expect(
    clippy::unnecessary_wraps,
    reason = "every check has the same signature"
)]

use jailbreak_harness::text::{counted, duration};
use jailbreak_harness::{Result, RunOptions, Test, Verdict};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;

/// A runtime is the cause only if it takes more than this share of the limit.
const COSTLY_SHARE: f64 = 0.5;

/// Bytes a second on standard error. Less than this costs nothing to speak of.
const NOTICEABLE_RATE: f64 = 100e3;

/// Bytes a second that take the program's time even if they are buffered.
const COSTLY_RATE: f64 = 20e6;

/// Unbuffered writes are costly if one part in so many of the time is spent in
/// the system.
const SYSTEM_TIME_PARTS: u32 = 8;

/// The runtime takes most of the limit that was exceeded, and the program needs
/// little beyond it.
pub(super) fn costly_runtime<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    if failure.run.runtime_share <= COSTLY_SHARE {
        return Ok(None);
    }
    let doubled = RunOptions {
        time_factor: 2.0,
        memory_factor: 2,
        ..experiments.options()
    };
    let run = experiments.run_with(&failure.test, doubled)?;
    if !run.is_some_and(|run| run.passed()) {
        return Ok(None);
    }
    let percent = 100.0 * failure.run.runtime_share;
    Ok(Some(Cause::new(
        GeneralCause::CostlyRuntime,
        "is left too little of the limit by the runtime of its language",
        format!(
            "an empty program takes {percent:.0}% of the limit, \
             and this one passes with twice the limit"
        ),
        "check whether the judge allows this language more, \
         and set --time-limit and --memory-limit to match",
    )))
}

/// Debug output on standard error takes the time.
pub(super) fn logging<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let run = &experiments.failure.run;
    let bytes = run.io.error_bytes;
    let rate = bytes as f64 / run.time.as_secs_f64();
    let is_in_the_system = run.io.system_time >= run.time / SYSTEM_TIME_PARTS;
    let is_costly = rate >= COSTLY_RATE || (rate >= NOTICEABLE_RATE && is_in_the_system);
    if !is_costly {
        return Ok(None);
    }
    let volume = counted(bytes, "byte");
    Ok(Some(Cause::new(
        GeneralCause::ErrorOutput,
        "spends its time writing to standard error",
        format!("it wrote {volume} there in {}", duration(run.time)),
        "remove the debug output",
    )))
}

/// For a limit that is exceeded on so small an input that no finite amount of
/// work accounts for it.
pub(super) fn endless_loop<P: Diagnosable>(
    experiments: &Experiments<'_, P>,
) -> Option<Cause<P::Cause>> {
    if !experiments.is_input_small() {
        return None;
    }
    let failure = experiments.failure;
    let summary = match failure.run.verdict {
        Verdict::TimeLimit if P::SIZE_BOUNDS_WORK => {
            "has a loop that does not end, or a search that takes exponential \
             time"
        }
        Verdict::TimeLimit => {
            "has a loop that does not end, or takes far too many steps for the \
             numbers in this input"
        }
        // A run does not show which of these filled the memory.
        Verdict::MemoryLimit => {
            "has a queue or a recursion that grows without end, \
             or arrays that are far too large"
        }
        _ => return None,
    };
    let size = counted(failure.test.size(), experiments.problem().terms().unit);
    let kind = GeneralCause::EndlessLoop;
    Some(Cause::new(
        kind,
        summary,
        format!("it exceeds the limit on only {size}"),
        P::remedy_for(kind).unwrap_or("check that every loop comes nearer to its end"),
    ))
}
