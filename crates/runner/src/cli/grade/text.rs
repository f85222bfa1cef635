//! The result of `grade`, as text.

use jailbreak_builtin::Constraints;
use jailbreak_builtin::grading::command_to_catch;
use jailbreak_fuzz::grade::Catch;
use jailbreak_gen::Size;
use jailbreak_harness::Program;
use jailbreak_harness::layout::{BAD, BOLD, paragraphs, table};

use super::grading::GradedSet;
use super::scorecard::Scorecard;
use super::verdict;
use crate::cli::terminal::{coverage, unexposed};
use crate::cli::test_set::AnswerErrors;
use crate::shell::runnable;

const ANSWER_ERRORS_SHOWN: usize = 20;

/// `programs` are those that the set was graded with.
pub fn describe(graded: &GradedSet<'_>, programs: &[Program]) -> String {
    let mut parts = Vec::new();
    for scorecard in graded.scorecards() {
        if let Some(name) = scorecard.group {
            let constraints = scorecard.constraints();
            parts.push(format!("{BOLD}Group {name}:{BOLD:#} {constraints}\n"));
        }
        parts.push(catches(scorecard));
        parts.push(missed_faults(scorecard) + &missed_programs(scorecard, programs));
        parts.push(unexposed::describe(&scorecard.unexposed()));
    }
    parts.push(wrong_answer_files(&graded.answer_errors));
    let coverage = coverage::describe(&graded.whole.coverage);
    parts.push(format!("{BOLD}The set covers:{BOLD:#}\n{coverage}"));
    parts.push(verdict::describe(graded));
    paragraphs(parts)
}

/// A table of what was caught, or nothing if nothing was.
fn catches(scorecard: &Scorecard<'_>) -> String {
    let mut rows = Vec::new();
    for target in &scorecard.grade.faults {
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

fn catch_row(scorecard: &Scorecard<'_>, name: &str, catch: &Catch) -> Vec<String> {
    let file = scorecard.file_of(catch);
    let place = match catch.case {
        Some(case) => format!("{file}, case {case}"),
        None => file.into(),
    };
    let how = format!("{}: {}", catch.run.verdict, catch.run.detail);
    vec![name.into(), place, how]
}

/// Each missed fault that can be exposed, with a command that makes a test for
/// it.
fn missed_faults(scorecard: &Scorecard<'_>) -> String {
    let mut lines = Vec::new();
    for miss in &scorecard.misses {
        let Some(command) = command_to_catch(miss, scorecard.constraints()) else {
            continue;
        };
        let fault = miss.fault;
        lines.extend([
            not_caught(fault.name()),
            format!("  it {}\n", fault.description),
            format!("  to catch it, add {}:\n", fault.needs),
            format!("    {}\n", runnable(command)),
        ]);
    }
    lines.concat()
}

/// Each missed program, with a command that searches for a test for it.
fn missed_programs(scorecard: &Scorecard<'_>, programs: &[Program]) -> String {
    let mut lines = Vec::new();
    for (target, program) in scorecard.grade.programs.iter().zip(programs) {
        if target.caught.is_some() {
            continue;
        }
        let size = size_to_search(scorecard.constraints());
        let search = program.stress_command().flag("size", size);
        let command = search.to_line(runnable);
        lines.extend([
            not_caught(program.name()),
            format!("  to look for an input that catches it: {command}\n"),
        ]);
    }
    lines.concat()
}

fn not_caught(name: &str) -> String {
    format!("{BAD}not caught:{BAD:#} {name}\n")
}

/// The value of `stress --size` for the sizes that both `constraints` and the
/// contest allow. It is `None` if there are none, or if that is the default.
fn size_to_search(constraints: &Constraints) -> Option<String> {
    let size = constraints.contest_sizes()?;
    (size != Size::default()).then(|| size.to_string())
}

fn wrong_answer_files(errors: &AnswerErrors) -> String {
    let mut lines = Vec::new();
    for error in errors.lines().take(ANSWER_ERRORS_SHOWN) {
        lines.push(format!("{BAD}wrong answer file:{BAD:#} {error}\n"));
    }
    lines.concat()
}
