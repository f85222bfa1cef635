//! Jailbreak's own files in a problem package: its statement, its validators
//! and a right solution.

mod statement;

use std::ops::RangeInclusive;

use jailbreak_harness::table::Runs;
use jailbreak_package::manifest::ListedTest;
use jailbreak_package::write::{Package, PackageFile, ProblemFiles, ScoredGroup, fill};

use super::settings::Dataset;
use crate::constraints::Constraints;
use crate::test_file::TestFile;

/// Everything but the tests and the manifest. `runs` are those of the dataset's
/// programs on `tests`.
pub(super) fn files(
    dataset: &Dataset<'_>,
    sample: &TestFile,
    tests: &[ListedTest],
    runs: &[Runs],
) -> Vec<PackageFile> {
    let groups = dataset.groups.iter().map(|group| ScoredGroup {
        name: &group.name,
        points: group.points,
        validator_flags: validator_flags(&group.constraints),
    });
    let submissions = dataset
        .submissions
        .iter()
        .zip(runs)
        .filter_map(|(submission, runs)| Some(((*submission)?, runs)));
    let package = Package {
        format: dataset.format,
        limits: dataset.limits,
        problem: problem_files(dataset, sample),
        groups: groups.collect(),
        tests,
        submissions: submissions.collect(),
    };
    package.files()
}

fn problem_files(dataset: &Dataset<'_>, sample: &TestFile) -> ProblemFiles {
    ProblemFiles {
        name: "Jailbreak",
        credits: "The jury of BAPC 2013",
        source: "Benelux Algorithm Programming Contest 2013, problem J",
        identity: format!("jailbreak{}", dataset.constraints.flags()),
        statement: statement::text(dataset, sample),
        solution_slides: include_str!("solution.tex"),
        input_validator: input_validator(&dataset.constraints),
        answer_validator: include_str!("validate_answer.py"),
        dmoj_checker: include_str!("checker.py"),
        accepted: PackageFile::new("textbook.cpp", include_str!("textbook.cpp")),
    }
}

/// The validator, with `constraints` as the defaults of its flags.
fn input_validator(constraints: &Constraints) -> String {
    let pockets = if constraints.pockets { "True" } else { "False" };
    let values = [
        ("CASES_VALUE", constraints.cases.to_string()),
        ("HEIGHTS_VALUE", span(&constraints.heights())),
        ("WIDTHS_VALUE", span(&constraints.widths())),
        ("POCKETS_ALLOWED_VALUE", pockets.into()),
    ];
    fill(include_str!("validate_input.py"), &values)
}

fn validator_flags(constraints: &Constraints) -> Vec<String> {
    let mut flags = vec![
        format!("--heights={}", span(&constraints.heights())),
        format!("--widths={}", span(&constraints.widths())),
        format!("--cases={}", constraints.cases),
    ];
    if !constraints.pockets {
        flags.push("--no-pockets".into());
    }
    flags
}

fn span(range: &RangeInclusive<usize>) -> String {
    format!("{}-{}", range.start(), range.end())
}
