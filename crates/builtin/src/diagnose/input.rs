//! A program that expects another format of input, and is right if it gets
//! that.

use jailbreak_fuzz::diagnose::Cause;
use jailbreak_harness::{Problem, Result, RunOptions};

use super::cause::{MapCause, MapExperiments, Mistake};
use crate::test_file::TestFile;

pub(super) fn cause(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
    let Some(sample) = experiments.sample()?.filter(|trial| !trial.run.passed()) else {
        return Ok(None);
    };
    if expects_no_count(experiments, &sample.test)? {
        return Ok(Some(Cause::new(
            Mistake::CountNotRead,
            "does not read the number of cases",
            "it is right on maps of the sample that are given alone, \
             with no count above them",
            "read the number of cases first, and solve that many",
        )));
    }
    if passes_rewritten(experiments, &sample.test, with_sides_swapped)? {
        return Ok(Some(Cause::new(
            Mistake::WidthReadFirst,
            "takes the height for the width, and the width for the height",
            "it passes the sample once the two numbers of each header are swapped",
            "read the number of rows first",
        )));
    }
    Ok(None)
}

fn expects_no_count(experiments: &mut MapExperiments<'_>, sample: &TestFile) -> Result<bool> {
    let [first, .., last] = &experiments.problem().split(sample)[..] else {
        return Ok(false);
    };
    Ok(passes_rewritten(experiments, first, without_count)?
        && passes_rewritten(experiments, last, without_count)?
        && !passes_rewritten(experiments, first, str::to_owned)?)
}

/// Whether the program passes `test` if its text goes through `rewrite`.
fn passes_rewritten(
    experiments: &mut MapExperiments<'_>,
    test: &TestFile,
    rewrite: fn(&str) -> String,
) -> Result<bool> {
    let rewritten = rewrite(&String::from_utf8_lossy(&test.input_text()));
    let options = RunOptions {
        bytes: Some(&rewritten.into()),
        ..experiments.options()
    };
    let run = experiments.run_with(test, options)?;
    Ok(run.is_some_and(|run| run.passed()))
}

fn without_count(text: &str) -> String {
    let (_count, cases) = text.split_once('\n').unwrap_or_default();
    cases.into()
}

/// Only a case's header has a space in it.
fn with_sides_swapped(text: &str) -> String {
    text.lines()
        .map(|line| match line.split_once(' ') {
            Some((height, width)) => format!("{width} {height}\n"),
            None => format!("{line}\n"),
        })
        .collect()
}
