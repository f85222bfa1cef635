//! A program whose answers do not reach the judge.

use jailbreak_harness::text::{excerpt, tokens};
use jailbreak_harness::{Cancel, Crash, Described, Result, Test, Verdict};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;
use super::source_text::{lines_with, quoted_file};
use crate::subject::Trial;

/// How the supported languages write to a file.
const WRITES_A_FILE: [&str; 6] = [
    "stdout)",
    "stdout =",
    "ofstream",
    "FileWriter",
    "FileOutputStream",
    "writeFileSync",
];

/// The answers are right, but the exit status is not 0.
pub(super) fn exit_status<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    if failure.run.verdict != Verdict::Crash {
        return Ok(None);
    }
    let example = experiments.example()?;
    let cancel = experiments.options().cancel;
    if !is_right_but_for_status(failure, cancel)?
        || !is_right_but_for_status(&example.file, cancel)?
    {
        return Ok(None);
    }
    let evidence = if example.file.test == failure.test {
        "its answers are right here".into()
    } else {
        format!("its answers are right here and on {}", example.description)
    };
    let status = &failure.run.detail;
    Ok(Some(Cause::new(
        GeneralCause::ExitStatus,
        format!("ends with {status}, which judges count as a crash"),
        evidence,
        "return 0 from main",
    )))
}

fn is_right_but_for_status<T: Test>(
    Trial { test, run }: &Trial<T>,
    cancel: Cancel<'_>,
) -> Result<bool> {
    let has_only_a_status = run.verdict == Verdict::Crash
        && run.report.is_none()
        && matches!(run.crash, Some(Crash::Status(_)));
    Ok(has_only_a_status && test.check(&run.output, cancel)?.is_none())
}

/// Standard output is empty on every input that is tried.
pub(super) fn nothing_printed<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let Described {
        file: sample,
        description,
    } = experiments.example()?;
    let has_finished = sample.run.finished() && experiments.failure.run.finished();
    if !has_finished || sample.run.passed() || sample.run.tokens().next().is_some() {
        return Ok(None);
    }
    let failure = experiments.failure;
    let others = experiments.other_trials()?.iter().map(|other| &other.file);
    if others
        .chain([failure])
        .any(|trial| trial.run.tokens().next().is_some())
    {
        return Ok(None);
    }

    let evidence = describe_output(&description, &sample);
    let answer = sample.test.answer();
    let errors = sample.run.errors.split_ascii_whitespace();
    if errors.eq(tokens(answer.text())) {
        return Ok(Some(Cause::new(
            GeneralCause::AnswersOnStandardError,
            "prints its answers to standard error",
            evidence,
            "print them to standard output",
        )));
    }
    let writing = lines_with(experiments.source, &WRITES_A_FILE)
        .into_iter()
        .find(|line| quoted_file(line).is_some());
    let cause = match writing {
        Some(_) => Cause::new(
            GeneralCause::OutputToAFile,
            "writes to a file instead of standard output",
            evidence,
            "print to standard output",
        ),
        None => Cause::new(
            GeneralCause::NoOutput,
            "prints nothing",
            evidence,
            "print each answer, and flush any buffered writer before the end",
        ),
    };
    Ok(Some(cause.at(writing)))
}

/// What the program printed for the input called `name`, as evidence for a
/// cause.
pub fn describe_output<T: Test>(name: &str, sample: &Trial<T>) -> String {
    let answer = sample.test.answer();
    let answers: Vec<&str> = tokens(answer.text()).collect();
    let printed: Vec<&str> = sample.run.tokens().collect();
    let printed = if printed.is_empty() {
        "nothing".into()
    } else {
        excerpt(&printed.join(" "))
    };
    let answers = excerpt(&answers.join(" "));
    format!("for {name}, whose answers are {answers}, it prints {printed}")
}
