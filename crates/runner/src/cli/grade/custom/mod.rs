//! Grading tests of a user's problem against mutants and bounds.

mod report;

use std::time::Duration;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_custom::setting::{AnswerFile, GivenTest, ProblemVersion};
use jailbreak_files::input;
use jailbreak_fuzz::Subject;
use jailbreak_fuzz::grade::Miss;
use jailbreak_fuzz::shrink::shrink;
use jailbreak_harness::{Budget, Verdict, parallel};
use jailbreak_package::Rules;
use jailbreak_package::problem::{ProblemParts, StoredTest};

use super::flags::Flags;
use super::grading::GradedSet;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::other_problem::{self, RightSolutions};
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::{AnswerMismatch, Found, TestPaths};

// For shrinking the input that catches one missed mutant, and for all of them.
const SHRINK_TIME: Duration = Duration::from_secs(2);
const TOTAL_SHRINK_TIME: Duration = Duration::from_secs(30);

pub fn grade(flags: &Flags, parts: &ProblemParts, found: Found) -> Result<Exit> {
    let subtasks =
        other_problem::subtasks(parts, &flags.constraints, Some((&found, &flags.paths)))?;
    ThreadArgs::default().start_pool()?;
    let settings = flags.source.problem.patient_settings(flags.limits.cache());
    let problem = other_problem::load(parts, &settings, flags.limits.given())?;
    let whole = problem.whole.clone();
    let mut rules = other_problem::versions(problem, &subtasks)?;
    let programs = other_problem::build_all(&whole, &flags.limits, &flags.program)?;
    let right = RightSolutions::build(&whole, &flags.limits, &flags.accepted)?;
    right.find_faults(&mut rules, &flags.mutants)?;

    let mut graded = GradedSet::new(&Vec::from_iter(&found.tests), &rules, &programs);
    grade_files(&mut graded, &rules, &found.tests, parts)?;

    terminal::warn_each(whole.warnings());
    let mut doubts = found.doubts;
    let omission = other_problem::doubt_about_inputs(&rules);
    // A set that reaches every bound has its own largest inputs.
    if graded
        .scorecards()
        .any(|scorecard| report::unreachable_bounds(scorecard) > 0)
    {
        doubts.extend(omission);
    } else {
        terminal::warn_each(omission);
    }
    doubts.extend(other_problem::doubt_about_mutants(&rules, &flags.mutants));
    super::report(flags, graded, &programs, doubts)
}

/// Tries the faults on `files`, and finds a small input for each that they miss.
fn grade_files(
    graded: &mut GradedSet<'_, ProblemVersion>,
    rules: &Rules<ProblemVersion>,
    files: &[TestPaths],
    parts: &ProblemParts,
) -> Result<()> {
    let spinner = progress::spinner("grading");
    let mut tests: Vec<_> = files.iter().zip(parts.tests_for(files)).collect();
    // The small tests then catch most mutants, at little cost.
    tests.sort_by_cached_key(|(paths, _)| paths.input.metadata().map_or(0, |file| file.len()));
    for (paths, stored) in tests {
        spinner.set_message(format!("grading {}", stored.name()));
        add_file(graded, rules.constraints_of(paths), paths, &stored)?;
    }
    spinner.set_message("building each missed mutant by itself");
    graded.find_misses()?;
    spinner.set_message("shrinking the inputs that catch them");
    shrink_remedies(graded)
}

/// A test with a wrong answer catches nothing, since a right solution fails it
/// too.
fn add_file(
    graded: &mut GradedSet<'_, ProblemVersion>,
    problem: &ProblemVersion,
    paths: &TestPaths,
    stored: &StoredTest,
) -> Result<()> {
    let name = stored.name();
    let (test, answer_file) = match problem.load_given(stored, interrupt::CANCEL)? {
        GivenTest::Legal(test, answer_file) => (test, answer_file),
        GivenTest::Unfair(reason) => {
            graded
                .doubts
                .push(format!("{name}: skipped it, since {reason}"));
            return Ok(());
        }
    };
    match answer_file {
        AnswerFile::Absent => {}
        AnswerFile::Right => graded.answer_files += 1,
        AnswerFile::Unchecked(failure) => {
            let doubt =
                format!("{name}: its answer was not checked, since the reference {failure}");
            graded.doubts.push(doubt);
        }
        AnswerFile::Contradicted(cause) => {
            let file = input::name(&paths.answers[0]);
            graded.answer_files += 1;
            graded
                .answer_errors
                .mismatches
                .push(AnswerMismatch::Reference { file, cause });
            return Ok(());
        }
    }
    graded.add_test(paths, &test.into())
}

fn shrink_remedies(graded: &mut GradedSet<'_, ProblemVersion>) -> Result<()> {
    let total = Budget::new(TOTAL_SHRINK_TIME);
    for scorecard in graded.scorecards_mut() {
        let problem = &scorecard.grade.problem;
        parallel::try_for_each(&mut scorecard.misses, |miss| {
            shrink_remedy(problem, miss, SHRINK_TIME.min(total.remaining()))
        })?;
    }
    Ok(())
}

fn shrink_remedy(
    problem: &ProblemVersion,
    miss: &mut Miss<ProblemVersion>,
    time: Duration,
) -> Result<()> {
    let Some(test) = miss.remedy.as_mut().filter(|_| miss.fault.is_mutant()) else {
        return Ok(());
    };
    let subject = Subject {
        problem,
        solution: &miss.fault,
        cancel: interrupt::CANCEL,
    };
    let failure = subject.try_on(test.clone())?;
    // On a smaller input, a slow mutant might be within the real time limit.
    if failure.run.verdict.is_failure() && failure.run.verdict != Verdict::TimeLimit {
        *test = shrink(subject, failure, Budget::new(time))?.failure.test;
    }
    Ok(())
}
