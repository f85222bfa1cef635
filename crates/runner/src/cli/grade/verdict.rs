//! The last paragraph of the text of `grade`, which sums up the scores.

use jailbreak_fuzz::grade::Target;
use jailbreak_harness::layout::{BAD, GOOD};
use jailbreak_harness::text::counted;

use super::grading::GradedSet;
use super::scorecard::{Reportable, Scorecard};

/// With more scores than this, each gets a line of its own.
const SCORES_IN_A_SENTENCE: usize = 4;

pub fn describe<P: Reportable>(graded: &GradedSet<'_, P>) -> String {
    let scores: Vec<String> = graded.scorecards().flat_map(scores).collect();
    let catches = match scores.len() {
        0 => "It catches nothing. ".into(),
        1..=SCORES_IN_A_SENTENCE => format!("It catches {}. ", scores.join(" and ")),
        _ => format!("It catches:\n  {}\n", scores.join("\n  ")),
    };
    let answers = answer_files(graded);
    let style = if graded.has_finding() { BAD } else { GOOD };
    format!("{style}{catches}{answers}{style:#}\n")
}

/// A phrase for each kind of fault and one for the programs, each only if
/// `scorecard` has any.
fn scores<P: Reportable>(scorecard: &Scorecard<'_, P>) -> Vec<String> {
    let mut scores = P::scores(scorecard);
    scores.extend(score(&scorecard.grade.programs, 0, "program"));
    if let Some(name) = scorecard.group {
        for score in &mut scores {
            *score = format!("{score} in {name}");
        }
    }
    scores
}

/// Such as "3 of 5 programs", unless there are no `targets`. So many of them
/// are `unexposed`, and do not count.
pub fn score<'t, S: 't>(
    targets: impl IntoIterator<Item = &'t Target<S>>,
    unexposed: usize,
    noun: &str,
) -> Option<String> {
    let targets = Vec::from_iter(targets);
    let caught = targets
        .iter()
        .filter(|target| !target.is_uncaught())
        .count();
    let total = counted(targets.len() - unexposed, noun);
    (!targets.is_empty()).then(|| format!("{caught} of {total}"))
}

fn answer_files<P: Reportable>(graded: &GradedSet<'_, P>) -> String {
    let errors = graded.answer_errors.count();
    if graded.answer_files == 0 {
        "It has no answer files to check.".into()
    } else if errors == 0 {
        let files = counted(graded.answer_files, "file");
        format!("Its answers are right ({files} checked).")
    } else {
        format!("Its answer files have {}.", counted(errors, "error"))
    }
}
