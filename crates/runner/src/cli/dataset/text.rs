//! The result of `dataset`, as text.

use std::path::Path;

use jailbreak_fuzz::dataset::{Dataset, Publishable, Purpose, Written};
use jailbreak_harness::layout::{BAD, BOLD, paragraphs};
use jailbreak_harness::table::Runs;
use jailbreak_harness::text::{counted, rounded};
use jailbreak_package::Rules;
use jailbreak_package::manifest::ListedTest;

const BYTES_PER_MEGABYTE: f64 = 1e6;

/// The words that depend on the problem.
pub trait DatasetText: Publishable {
    /// An indented line for each aspect.
    fn describe_coverage(coverage: &Self::Coverage) -> String;

    /// As a phrase.
    fn describe_constraints(&self) -> String;

    /// A line on what each file has, in a set with no groups. It may be empty.
    fn describe_whole(&self) -> String;

    /// Lines on what its tests catch, or on the `unexposed` faults.
    fn describe_faults(&self, unexposed: &[Self::Fault]) -> String;
}

/// `path` is the folder or the zip that was written.
pub fn describe<P: DatasetText>(
    dataset: &Dataset<'_, P>,
    written: &Written<P>,
    path: &Path,
) -> String {
    let mut parts = vec![overview(dataset, written, path)];
    for (index, faults) in written.unexposed.iter().enumerate() {
        parts.push(describe_part(dataset.rules, index, faults));
    }
    parts.push(added_tests(written) + &program_results(dataset, written));
    paragraphs(parts)
}

fn overview<P: DatasetText>(dataset: &Dataset<'_, P>, written: &Written<P>, path: &Path) -> String {
    let tests = &written.files.tests;
    let megabytes = tests
        .iter()
        .map(|test| test.bytes as f64 / BYTES_PER_MEGABYTE)
        .sum();
    format!(
        "{BOLD}Wrote {} ({} MB) to {}.{BOLD:#} {} says what each is for.\n{}",
        counted(tests.len(), "test"),
        rounded(megabytes),
        path.display(),
        dataset.format.manifest(),
        P::describe_coverage(&written.coverage),
    )
}

/// The group at `index`, or the whole set if it has no groups.
fn describe_part<P: DatasetText>(rules: &Rules<P>, index: usize, unexposed: &[P::Fault]) -> String {
    let Some(group) = rules.groups.get(index) else {
        let problem = &rules.constraints;
        return problem.describe_whole() + &problem.describe_faults(unexposed);
    };
    format!(
        "{BOLD}Group {}{BOLD:#}, {} points: {}.\n{}",
        group.name,
        group.points,
        group.constraints.describe_constraints(),
        group.constraints.describe_faults(unexposed)
    )
}

/// A line for each test that was added because a wrong program passed the rest.
fn added_tests<P: Publishable>(written: &Written<P>) -> String {
    let mut lines = Vec::new();
    for (test, purpose) in written.files.tests.iter().zip(&written.purposes) {
        if let Purpose::FailsProgram { .. } = purpose {
            lines.push(format!("Added {}, which {purpose}.\n", test.input));
        }
    }
    lines.concat()
}

/// A line for each program. A result that was not expected stands out.
fn program_results<P: DatasetText>(dataset: &Dataset<'_, P>, written: &Written<P>) -> String {
    let tests = &written.files.tests;
    let (wrong_runs, right_runs) = written.runs.split_at(dataset.wrong.len());
    let mut lines = Vec::new();
    for (program, runs) in dataset.wrong.iter().zip(wrong_runs) {
        let name = program.name();
        lines.push(match failures(name, runs, tests) {
            Some(failures) => format!("{failures}\n"),
            None => format!(
                "{BAD}Found no test that fails {name} in {} s.{BAD:#} It may \
                 be right.\n",
                dataset.search_time.as_secs_f64()
            ),
        });
    }
    for (program, runs) in dataset.right.iter().zip(right_runs) {
        let name = program.name();
        lines.push(match failures(name, runs, tests) {
            Some(failures) => format!("{BAD}{failures}{BAD:#}\n"),
            None => format!("{name} passes every test.\n"),
        });
        lines.extend(
            runs.first_failure()
                .map(|(_, run)| format!("  {}\n", run.detail)),
        );
    }
    lines.concat()
}

/// A sentence on the tests that the program `name` fails, if it fails any.
fn failures(name: &str, runs: &Runs, tests: &[ListedTest]) -> Option<String> {
    let (index, first) = runs.first_failure()?;
    let failed = runs.failures().count();
    Some(format!(
        "{name} fails {}, first {}: {}.",
        counted(failed, "test"),
        tests[index].input,
        first.verdict
    ))
}
