//! Mistakes in printing the answers.

use jailbreak_harness::text::{counted, excerpt};
use jailbreak_harness::{Crash, Result, Run, TestFile, Verdict};

use super::experiments::Experiments;
use super::survey::Survey;
use super::{Cause, input};
use crate::faults::Symptom;

pub(super) fn cause(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    let (input, failure) = (experiments.input, experiments.failure);
    let Some((sample, run)) = experiments.sample()? else {
        return Ok(None);
    };
    let is_right_but_for_status = |input, run: &Run| {
        run.verdict == Verdict::Crash
            && run.report.is_none()
            && matches!(run.crash, Some(Crash::Status(_)))
            && run.tokens().eq(answers(input))
    };
    if is_right_but_for_status(input, failure) && is_right_but_for_status(&sample, &run) {
        let summary = format!(
            "ends with {}, which judges count as a crash",
            failure.detail
        );
        return Ok(Some(Cause::new(
            "exit-status",
            Symptom::Output,
            summary,
            "its answers are right here and on the sample",
            "return 0 from main",
        )));
    }
    if let Some(cause) = missing(experiments, &sample, &run) {
        return Ok(Some(cause));
    }
    let Some(cause) = extra(input, failure) else {
        return Ok(None);
    };
    let mut lacks_answers = failure.finished() && !holds_answers(input, failure);
    if let Some((input, run)) = experiments.run(Survey::files().swap_remove(0))? {
        lacks_answers |= run.finished() && !holds_answers(&input, &run);
    }
    experiments.diagnosis.further_fault =
        lacks_answers.then(|| "on some maps the right answer is nowhere in its output".into());
    Ok(Some(cause))
}

fn answers(input: &TestFile) -> Vec<String> {
    input.answers.iter().map(i64::to_string).collect()
}

/// Whether the answers are among the numbers in the output, in order.
fn holds_answers(input: &TestFile, run: &Run) -> bool {
    let mut numbers = run.output.split(|each: char| !each.is_ascii_digit());
    answers(input)
        .iter()
        .all(|answer| numbers.any(|number| number == answer))
}

/// From a run on the sample, whose three answers all differ.
fn missing(experiments: &Experiments<'_>, sample: &TestFile, run: &Run) -> Option<Cause> {
    let (printed, answers): (Vec<&str>, _) = (run.tokens().collect(), answers(sample));
    let evidence = format!(
        "for the sample, whose answers are {}, it prints {}",
        answers.join(" "),
        if printed.is_empty() {
            "nothing".into()
        } else {
            excerpt(&printed.join(" "))
        }
    );
    let cause =
        |name, summary: &str, remedy| Cause::new(name, Symptom::Output, summary, &evidence, remedy);
    match printed[..] {
        _ if !run.finished() || !experiments.failure.finished() => None,
        [] if run.errors.split_ascii_whitespace().eq(&answers) => Some(cause(
            "answers-on-standard-error",
            "prints its answers to standard error",
            "print them to standard output",
        )),
        [] => {
            let writing = experiments.lines_with(&[
                "stdout)",
                "stdout =",
                "ofstream",
                "FileWriter",
                "FileOutputStream",
                "writeFileSync",
            ]);
            Some(
                match writing
                    .into_iter()
                    .find(|line| input::quoted(line).is_some())
                {
                    None => cause(
                        "no-output",
                        "prints nothing",
                        "print each answer, and flush any buffered writer before the end",
                    ),
                    line => Cause {
                        line,
                        ..cause(
                            "output-to-a-file",
                            "writes to a file instead of standard output",
                            "print to standard output",
                        )
                    },
                },
            )
        }
        [only] if only == answers.concat() => Some(cause(
            "no-separator",
            "prints its answers with nothing between them",
            "end each answer with a newline",
        )),
        [only] if only == answers[0] => Some(cause(
            "first-case-only",
            "handles only the first case",
            "loop over all the cases, and do not return or exit inside the loop",
        )),
        [only] if only == answers[2] => Some(cause(
            "last-case-only",
            "prints only the answer to the last case",
            "print inside the loop over the cases",
        )),
        [_, _] if printed == answers[..2] => Some(cause(
            "last-case-missing",
            "prints no answer for the last case",
            "check the bounds of the loop over the cases",
        )),
        _ => None,
    }
}

fn extra(input: &TestFile, run: &Run) -> Option<Cause> {
    let (tokens, cases) = (run.tokens().count(), input.maps.len());
    // Words such as `inf` and `None` are wrong answers, not extra output.
    let is_decorated =
        run.tokens().any(|token| token.parse::<i64>().is_err()) && holds_answers(input, run);
    let first = excerpt(
        run.output
            .lines()
            .map(str::trim_ascii)
            .find(|line| !line.is_empty())?,
    );
    if run.finished()
        && tokens == cases
        && is_decorated
        && run.tokens().all(|token| token.parse::<f64>().is_ok())
    {
        let evidence = format!("it prints {first}");
        return Some(Cause::new(
            "not-an-integer",
            Symptom::Output,
            "prints its answers as decimal fractions",
            evidence,
            "print integers",
        ));
    }
    (run.verdict == Verdict::OutputLimit || (run.finished() && (tokens > cases || is_decorated))).then(|| {
        let among = if holds_answers(input, run) { ", and the right answers are among them" } else { "" };
        let evidence = format!("for {} it prints {}, starting with \"{first}\"{among}", counted(cases, "case"), counted(tokens, "word"));
        let remedy = "print one number for each case and nothing else; remove debug output, or send it to standard error";
        Cause::new("extra-output", Symptom::Output, "prints extra output besides the answers", evidence, remedy)
    })
}
