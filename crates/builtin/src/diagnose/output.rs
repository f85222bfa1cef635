//! A program that does not print one number of doors for each case.

use jailbreak_fuzz::Trial;
use jailbreak_fuzz::diagnose::{Cause, GeneralCause, describe_output};
use jailbreak_harness::text::{counted, excerpt};
use jailbreak_harness::{Result, Test, Verdict};

use super::cause::{MapCause, MapExperiments, Mistake};
use super::survey::Survey;
use crate::faults::{LEAST_INFINITY, Printout, Probe};
use crate::test_file::TestFile;

pub(super) fn cause(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
    let failure = experiments.failure;
    let Some(sample) = experiments.sample()? else {
        return Ok(None);
    };
    if failure.run.finished()
        && let Some(cause) = too_few_answers(&sample)
    {
        return Ok(Some(cause));
    }
    if let Some(cause) = answers_run_together(experiments, &sample)? {
        return Ok(Some(cause));
    }
    let Some(cause) = more_than_answers(failure) else {
        return Ok(None);
    };

    // The extra output may be hiding wrong answers.
    let other = experiments.run(Survey::file(0))?;
    if lacks_answers(failure) || other.as_ref().is_some_and(lacks_answers) {
        let reason = "on some maps the right answer is nowhere in its output";
        experiments.notes.further_fault = Some(reason.into());
    }
    Ok(Some(cause))
}

/// So many mistakes lead to one answer for every map that no known fault can be told
/// from the others.
pub(super) fn same_answer(evidence: &[Printout]) -> Option<MapCause> {
    let probes: Vec<Probe<'_>> = evidence.iter().flat_map(Printout::probes).collect();
    let first = probes.first()?;
    let is_constant = evidence.len() > 1 && probes.iter().all(|each| each.printed == first.printed);
    is_constant.then(|| {
        Cause::new(
            Mistake::SameAnswer,
            format!("prints {} for every map", first.printed_text()),
            format!("it does so on all of {}", counted(probes.len(), "map")),
            "check the first values of the distances and of the best answer, and that no search \
             changes the map or the table of another",
        )
    })
}

/// The counterexample's wrong answer is more than its map has doors by far.
pub(super) fn infinity(counterexample: &Printout) -> Option<MapCause> {
    let probe = counterexample.probes().find(Probe::is_wrong)?;
    let is_impossible = probe.printed >= LEAST_INFINITY.max(3 * probe.map.area() as i64);
    let doors = counted(probe.map.door_count(), "door");
    is_impossible.then(|| {
        Cause::new(
            Mistake::PrintsInfinity,
            "prints its value for infinity, so it finds no cell that all its searches reach",
            format!("it prints {} for a map with {doors}", probe.printed_text()),
            "check where each search starts, which cells it may enter, and which cells are \
             tried as the meeting place",
        )
    })
}

fn answers(test: &TestFile) -> Vec<String> {
    test.answers.iter().map(i64::to_string).collect()
}

/// Whether the answers are among the numbers in the output, in order.
fn holds_answers(Trial { test, run }: &Trial<TestFile>) -> bool {
    let mut numbers = run.output.text().split(|each: char| !each.is_ascii_digit());
    answers(test)
        .iter()
        .all(|answer| numbers.any(|number| number == answer))
}

fn lacks_answers(trial: &Trial<TestFile>) -> bool {
    trial.run.finished() && !holds_answers(trial)
}

/// The sample's three answers all differ, so the output shows which are
/// missing.
fn too_few_answers(sample: &Trial<TestFile>) -> Option<MapCause> {
    let [first, second, third] = &answers(&sample.test)[..] else {
        return None;
    };
    let printed: Vec<&str> = sample.run.tokens().collect();
    let (mistake, summary, remedy) = match printed[..] {
        _ if !sample.run.finished() => return None,
        [only] if only == first => (
            Mistake::FirstCaseOnly,
            "handles only the first case",
            "loop over all the cases, and do not return or exit inside the loop",
        ),
        [only] if only == third => (
            Mistake::LastCaseOnly,
            "prints only the answer to the last case",
            "print inside the loop over the cases",
        ),
        [one, other] if one == first && other == second => (
            Mistake::LastCaseMissing,
            "prints no answer for the last case",
            "check the bounds of the loop over the cases",
        ),
        _ => return None,
    };
    let evidence = describe_output("the sample", sample);
    Some(Cause::new(mistake, summary, evidence, remedy))
}

/// It prints one long number for a whole file. The answers in that may be wrong too.
fn answers_run_together(
    experiments: &mut MapExperiments<'_>,
    sample: &Trial<TestFile>,
) -> Result<Option<MapCause>> {
    if !is_one_long_number(sample)
        || !experiments
            .run(Survey::file(0))?
            .as_ref()
            .is_some_and(is_one_long_number)
    {
        return Ok(None);
    }
    Ok(Some(Cause::new(
        Mistake::NoSeparator,
        "prints its answers with nothing between them",
        describe_output("the sample", sample),
        "end each answer with a newline",
    )))
}

fn is_one_long_number(Trial { test, run }: &Trial<TestFile>) -> bool {
    let text = run.output.text().trim_ascii();
    let is_number = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'-');
    run.finished() && is_number && text.len() >= test.cases()
}

fn more_than_answers(failure: &Trial<TestFile>) -> Option<MapCause> {
    let Trial { test, run } = failure;
    let mut lines = run.output.text().lines().map(str::trim_ascii);
    let first_line = excerpt(lines.find(|line| !line.is_empty())?);
    let words = run.tokens().count();
    // Words such as `inf` and `None` in place of an answer are wrong answers.
    let is_decorated =
        holds_answers(failure) && run.tokens().any(|token| token.parse::<i64>().is_err());
    let are_all_numbers = run.tokens().all(|token| token.parse::<f64>().is_ok());

    if run.finished() && is_decorated && words == test.cases() && are_all_numbers {
        return Some(Cause::new(
            Mistake::NotAnInteger,
            "prints its answers as decimal fractions",
            format!("it prints {first_line}"),
            "print integers",
        ));
    }
    let has_extra = run.finished() && (words > test.cases() || is_decorated);
    if !has_extra && run.verdict != Verdict::OutputLimit {
        return None;
    }
    let evidence = format!(
        "for {} it prints {}, starting with \"{first_line}\"",
        counted(test.cases(), "case"),
        counted(words, "word")
    );
    Some(Cause::new(
        GeneralCause::ExtraOutput,
        "prints extra output besides the answers",
        evidence,
        "print one number for each case and nothing else; \
         remove debug output, or send it to standard error",
    ))
}
