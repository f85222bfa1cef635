//! The result of `hunt`, as text.

use std::path::Path;
use std::time::Duration;

use jailbreak_batch::shell::runnable;
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_custom::setting::ProblemVersion;
use jailbreak_custom::{CustomTest, Origin};
use jailbreak_fuzz::hunt::{HuntResult, Huntable, Measurement};
use jailbreak_harness::layout::{BAD, BOLD};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::{counted, duration, rounded};
use jailbreak_harness::{Run, Test};

use super::quarry::Quarry;

/// The words that depend on the problem.
pub trait HuntText: Huntable {
    /// What the file of the baseline family holds.
    const BASELINE: &str;

    /// What the slowest file holds, and how many cases were tried.
    fn describe_input(result: &HuntResult<Self::Test>) -> String;
}

impl HuntText for Jailbreak {
    const BASELINE: &str = "uniform noise of the same size";

    fn describe_input(result: &HuntResult<TestFile>) -> String {
        let tried = counted(result.tried, "map");
        format!(
            "100 maps of 100×100: {} ({tried} tried)",
            result.slowest.description
        )
    }
}

impl HuntText for ProblemVersion {
    const BASELINE: &str = "a large random input";

    fn describe_input(result: &HuntResult<CustomTest>) -> String {
        let tried = counted(result.tried, "input");
        let description = &result.slowest.description;
        match &result.slowest.test.input.origin {
            origin @ Origin::Spec(_) => format!("{origin}: {description} ({tried} tried)"),
            origin => format!("{origin} ({tried} tried)"),
        }
    }
}

/// Describes the slowest input, which is in the file `saved`.
pub fn describe<P: HuntText>(
    quarry: &dyn Quarry<P::Test>,
    result: &HuntResult<P::Test>,
    saved: &Path,
) -> String {
    let limit = quarry.time_limit();
    let mut lines = vec![
        headline(quarry, result),
        line("input", &P::describe_input(result)),
    ];
    if let Some(slowest) = result.slowest.time
        && !is_hang(slowest, limit)
    {
        let baseline = against_baseline(slowest, result.baseline, P::BASELINE);
        lines.push(line("random file", &baseline));
        lines.push(line("time limit", &against_limit(slowest, limit)));
    }
    lines.push(line("saved", &saved.display().to_string()));
    lines.concat()
}

/// A paragraph on another input, which failed during the hunt.
pub fn describe_failure(run: &Run, replay: &Replay) -> String {
    format!(
        "\n{BAD}It also fails an input: {} ({}).{BAD:#} To look into that:\n  {}\n",
        run.verdict,
        run.detail,
        replay.to_line(runnable)
    )
}

fn line(label: &str, text: &str) -> String {
    format!("  {label:<12} {text}\n")
}

fn headline<T: Test>(quarry: &dyn Quarry<T>, result: &HuntResult<T>) -> String {
    let Some(slowest) = result.slowest.time else {
        return format!("{BOLD}Stopped before a full file was timed.{BOLD:#}\n");
    };
    let name = quarry.solution().name();
    let sentence = if is_hang(slowest, quarry.time_limit()) {
        format!(
            "{name} sleeps or waits on the slowest input found, and does not \
             end."
        )
    } else {
        format!(
            "The slowest input found takes {name} {}{}.",
            qualifier(slowest),
            duration(slowest.time)
        )
    };
    let style = if result.is_too_slow { BAD } else { BOLD };
    format!("{style}{sentence}{style:#}\n")
}

/// Compares `slowest` with the time for a file that has these random `contents`.
fn against_baseline(slowest: Measurement, baseline: Option<Measurement>, contents: &str) -> String {
    let Some(baseline) = baseline else {
        return "not timed".into();
    };
    if baseline.is_cut_short || baseline.time.is_zero() {
        return format!("it does not finish {contents}");
    }
    format!(
        "{} for {contents}: the slow file takes {}{} times as long",
        duration(baseline.time),
        qualifier(slowest),
        rounded(slowest.time.div_duration_f64(baseline.time))
    )
}

fn against_limit(slowest: Measurement, limit: Duration) -> String {
    format!(
        "{}: the slow file takes {}{}% of it",
        duration(limit),
        qualifier(slowest),
        rounded(100.0 * slowest.time.div_duration_f64(limit))
    )
}

/// Whether the run had to be stopped although it had CPU time left.
fn is_hang(measurement: Measurement, limit: Duration) -> bool {
    measurement.is_cut_short && measurement.time < limit
}

/// The words before a figure, which is only a lower bound if the run was
/// stopped.
fn qualifier(measurement: Measurement) -> &'static str {
    if measurement.is_cut_short {
        "at least "
    } else {
        ""
    }
}
