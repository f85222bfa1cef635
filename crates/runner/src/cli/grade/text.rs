//! The result of `grade`, as text.

use jailbreak_batch::shell::runnable;
use jailbreak_fuzz::grade::{Catch, Gradable};
use jailbreak_harness::layout::{BAD, BOLD, paragraphs, table};
use jailbreak_harness::{Program, Solution};

use super::grading::GradedSet;
use super::scorecard::{Reportable, Scorecard};
use super::verdict;
use crate::cli::flags::SourceArgs;
use crate::cli::test_set::AnswerErrors;

const ANSWER_ERRORS_SHOWN: usize = 20;

/// `programs` are those that the set was graded with.
pub fn describe<P: Reportable>(
    graded: &GradedSet<'_, P>,
    programs: &[Program],
    source: &SourceArgs,
) -> String {
    let mut parts = Vec::new();
    for scorecard in graded.scorecards() {
        if let Some(name) = scorecard.group {
            let constraints = scorecard.grade.problem.describe_constraints();
            parts.push(format!("{BOLD}Group {name}:{BOLD:#} {constraints}\n"));
        }
        parts.push(catches(scorecard));
        parts.push(P::describe_misses(scorecard) + &missed_programs(scorecard, programs, source));
        parts.push(P::describe_unexposed(&scorecard.unexposed()));
    }
    parts.push(wrong_answer_files(&graded.answer_errors));
    let coverage = P::describe_coverage(&graded.whole.coverage);
    parts.push(format!("{BOLD}The set covers:{BOLD:#}\n{coverage}"));
    parts.push(verdict::describe(graded));
    paragraphs(parts)
}

/// A table of what was caught, or nothing if nothing was.
fn catches<P: Reportable>(scorecard: &Scorecard<'_, P>) -> String {
    let mut rows = Vec::new();
    for target in scorecard.grade.faults.iter().filter(|_| P::LISTS_CATCHES) {
        if let Some(catch) = &target.caught {
            rows.push(catch_row(scorecard, target.solution.name(), catch));
        }
    }
    for target in &scorecard.grade.programs {
        if let Some(catch) = &target.caught {
            rows.push(catch_row(scorecard, target.solution.name(), catch));
        }
    }
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, vec!["caught".into(), "by".into(), "how".into()]);
    table(&rows, |_| true)
}

fn catch_row<P: Gradable>(scorecard: &Scorecard<'_, P>, name: &str, catch: &Catch) -> Vec<String> {
    let file = scorecard.file_of(catch);
    let place = match catch.case {
        Some(case) => format!("{file}, case {case}"),
        None => file.into(),
    };
    let how = format!("{}: {}", catch.run.verdict, catch.run.detail);
    vec![name.into(), place, how]
}

/// Each missed program, with a command that searches for a test for it.
fn missed_programs<P: Reportable>(
    scorecard: &Scorecard<'_, P>,
    programs: &[Program],
    source: &SourceArgs,
) -> String {
    let mut lines = Vec::new();
    for (target, program) in scorecard.grade.programs.iter().zip(programs) {
        if target.caught.is_some() {
            continue;
        }
        let search = source.repeated_in(program.stress_command());
        let command = scorecard
            .grade
            .problem
            .constrain_search(search)
            .to_line(runnable);
        lines.extend([
            not_caught(program.name()),
            format!("  to look for an input that catches it: {command}\n"),
        ]);
    }
    lines.concat()
}

pub fn not_caught(name: &str) -> String {
    format!("{BAD}not caught:{BAD:#} {name}\n")
}

fn wrong_answer_files(errors: &AnswerErrors) -> String {
    let mut lines = Vec::new();
    for error in errors.lines().take(ANSWER_ERRORS_SHOWN) {
        lines.push(format!("{BAD}wrong answer file:{BAD:#} {error}\n"));
    }
    lines.concat()
}
