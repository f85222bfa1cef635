//! The last paragraph of the text of `grade`, which sums up the scores.

use jailbreak_fuzz::grade::Target;
use jailbreak_harness::layout::{BAD, GOOD};
use jailbreak_harness::text::counted;

use super::grading::GradedSet;
use super::scorecard::Scorecard;

/// With more scores than this, each gets a line of its own.
const SCORES_IN_A_SENTENCE: usize = 4;

pub fn describe(graded: &GradedSet<'_>) -> String {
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

/// A phrase for the known faults and one for the programs, each only if
/// `scorecard` has any.
fn scores(scorecard: &Scorecard<'_>) -> Vec<String> {
    let in_group = match scorecard.group {
        Some(name) => format!(" in {name}"),
        None => String::new(),
    };
    let mut scores = Vec::new();

    let faults = scorecard.grade.faults.len();
    if faults > 0 {
        let caught = count_caught(&scorecard.grade.faults);
        let unexposed = scorecard.unexposed().len();
        let total = counted(faults - unexposed, "known fault");
        let which = if unexposed > 0 {
            " that can be exposed"
        } else {
            ""
        };
        scores.push(format!("{caught} of {total}{which}{in_group}"));
    }

    let programs = scorecard.grade.programs.len();
    if programs > 0 {
        let caught = count_caught(&scorecard.grade.programs);
        let total = counted(programs, "program");
        scores.push(format!("{caught} of {total}{in_group}"));
    }
    scores
}

fn count_caught<S>(targets: &[Target<S>]) -> usize {
    targets
        .iter()
        .filter(|target| target.caught.is_some())
        .count()
}

fn answer_files(graded: &GradedSet<'_>) -> String {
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
