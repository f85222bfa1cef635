//! Running the programs on every test.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_files::input;
use jailbreak_fuzz::Status;
use jailbreak_harness::{Solution, Test, Verdict, table};
use jailbreak_package::problem::Expectation;
use jailbreak_package::read::absolute;
use jailbreak_pages::verdicts::{Expected, Judged, ProgramResult, VerdictTable};

use super::entrants::BuiltEntrant;
use super::exam::Exam;

/// The table has a row for each of `built`, in that order, and no groups.
/// `package` is the folder of the problem.
pub fn run_all(
    built: &[BuiltEntrant<'_>],
    exam: &Exam<'_>,
    package: Option<&Path>,
    status: Status<'_>,
) -> Result<VerdictTable> {
    let solutions: Vec<&dyn Solution<Box<dyn Test>>> = built
        .iter()
        .flat_map(|each| &each.program)
        .map(|program| program as _)
        .collect();
    let count = exam.tests.len();
    let begun = AtomicUsize::new(0);
    let load = |index| {
        let number = begun.fetch_add(1, Ordering::Relaxed) + 1;
        status(format!("test {number} of {count}"));
        exam.load(index)
    };
    let mut results = table::run_all(&solutions, count, load, interrupt::CANCEL)?.into_iter();

    let names = names_within(package, exam);
    let mut programs = Vec::new();
    for each in built {
        let outcome = match &each.program {
            Err(outcome) => outcome.clone(),
            Ok(_) => match results.next().expect("each program has a result") {
                Ok(runs) => ProgramResult::Ran(runs),
                Err(error) => ProgramResult::NotRun(error.to_string()),
            },
        };
        programs.push(table_row(each, outcome, &names));
    }
    Ok(VerdictTable {
        files: exam.tests.iter().map(|test| test.stored.name()).collect(),
        programs,
        groups: Vec::new(),
    })
}

/// The path of each test within the `data` of `package`.
fn names_within(package: Option<&Path>, exam: &Exam<'_>) -> Vec<PathBuf> {
    let data = package
        .map(|folder| absolute(&folder.join("data")))
        .unwrap_or_default();
    let mut names = Vec::new();
    for test in &exam.tests {
        let path = test.stored.path().map(absolute).unwrap_or_default();
        names.push(path.strip_prefix(&data).unwrap_or(&path).into());
    }
    names
}

fn table_row(built: &BuiltEntrant<'_>, outcome: ProgramResult, tests: &[PathBuf]) -> Judged {
    let mut judged = Judged {
        name: input::name(&built.entrant.path),
        outcome,
        is_safely_slow: None,
        warnings: Vec::new(),
        expected: None,
    };
    if let Some(submission) = &built.entrant.submission {
        judged.expected = Some(compare(&submission.expectation, &judged, tests));
    } else if let Ok(program) = &built.program {
        if judged.passed() {
            judged.warnings = program.warnings();
        } else if let Some(source) = program.executable.source() {
            judged.warnings.extend(source.choice_warning());
        }
    }
    judged
}

fn compare(expectation: &Expectation, judged: &Judged, tests: &[PathBuf]) -> Expected {
    let verdicts = judged.runs().iter().map(|run| run.verdict);
    let results: Vec<(&Path, Verdict)> = tests.iter().map(PathBuf::as_path).zip(verdicts).collect();
    let unmet = expectation.unmet_by(&results);
    Expected {
        verdicts: unmet.as_ref().unwrap_or(expectation).to_string(),
        is_met: judged.has_run() && unmet.is_none(),
    }
}
