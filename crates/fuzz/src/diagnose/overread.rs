//! A program that reads on after its input has ended. More lines are put after the
//! input, to see whether they matter.

use jailbreak_harness::text::tokens;
use jailbreak_harness::{Problem, Result, Run, RunOptions, Test, Verdict};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;

/// How many lines one addition has. A small input is never overread by more.
const ADDED_LINES: usize = 200;

/// The end of a larger input is not in memory.
const MOST_BYTES: u64 = 50_000;

pub(super) fn cause<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    let input = failure.test.input();
    if input.len() > MOST_BYTES
        || !matches!(failure.run.verdict, Verdict::WrongAnswer | Verdict::Crash)
    {
        return Ok(None);
    }
    let last_line = input.text().lines().next_back().unwrap_or_default();
    let [ones, twos] =
        ["1", "2"].map(|number| with_every_number(last_line, number).repeat(ADDED_LINES));

    let Some(first) = run_with_more(experiments, &[&ones])?.filter(Run::finished) else {
        return Ok(None);
    };
    // A program that reads up to the end, as it may, also uses what comes later.
    let longer = run_with_more(experiments, &[&ones, &twos, &ones])?;
    if !longer.is_some_and(|longer| longer.finished() && longer.output == first.output) {
        return Ok(None);
    }

    let evidence = if failure.run.finished() {
        let other = run_with_more(experiments, &[&twos, &ones])?;
        if !other.is_some_and(|other| other.finished() && other.output != first.output) {
            return Ok(None);
        }
        "its output depends on the first few of the lines that are put after the input"
    } else {
        "it no longer crashes once more lines are put after the input"
    };
    Ok(Some(Cause::new(
        GeneralCause::ReadsPastEnd,
        "reads past the end of its input",
        evidence,
        "compare each read, and the number of rounds of each loop that reads, with the statement's format",
    )))
}

/// A line of the same form as `line`, in which every number is `number`.
fn with_every_number(line: &str, number: &str) -> String {
    let words = tokens(line).map(|word| {
        if word.parse::<f64>().is_ok() {
            number
        } else {
            word
        }
    });
    words.collect::<Vec<_>>().join(" ") + "\n"
}

fn run_with_more<P: Problem>(
    experiments: &mut Experiments<'_, P>,
    additions: &[&str],
) -> Result<Option<Run>> {
    let test = &experiments.failure.test;
    let mut bytes = test.input().to_bytes()?;
    bytes.extend(additions.concat().bytes());
    let options = RunOptions {
        bytes: Some(&bytes.into()),
        ..experiments.options()
    };
    experiments.run_with(test, options)
}
