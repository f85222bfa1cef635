//! The table itself, and the summary that the terminal and the page both show.

use std::ops::Range;

use jailbreak_harness::text::counted;

use super::judged::{Judged, ProgramResult, cost, detail};
use super::marks::MarkedGroup;

/// With more programs than this, each gets a row of [letters](super::letter) in
/// place of a column.
pub const MOST_COLUMNS: usize = 4;

pub const LETTERS_KEY: &str = ". pass, W wrong, T time, M memory, O output, R crash";

const SUMMARY_TITLES: [&str; 6] = [
    "program",
    "verdict",
    "passed",
    "slowest",
    "memory",
    "first failure",
];

/// Where the summary has the expected verdicts, if there are any.
const EXPECTED_COLUMN: usize = 2;

/// How each of some programs did on each of some tests.
pub struct VerdictTable {
    /// The tests' names, in the order of each program's runs.
    pub files: Vec<String>,
    pub programs: Vec<Judged>,
    /// Empty if no marks are given.
    pub groups: Vec<MarkedGroup>,
}

impl VerdictTable {
    /// The programs that passed every test.
    pub(super) fn right_programs(&self) -> impl Iterator<Item = &Judged> {
        self.programs.iter().filter(|program| program.passed())
    }

    /// Whether the programs are a package's own submissions.
    pub fn has_expectations(&self) -> bool {
        self.programs
            .iter()
            .any(|program| program.expected.is_some())
    }

    pub fn is_all_as_expected(&self) -> bool {
        self.programs.iter().all(Judged::is_as_expected)
    }

    /// One sentence on how many programs did what is expected of them.
    pub fn verdict(&self) -> String {
        let good = self
            .programs
            .iter()
            .filter(|program| program.is_as_expected())
            .count();
        let tests = counted(self.files.len(), "test");
        if self.has_expectations() {
            let submissions = counted(self.programs.len(), "submission");
            return format!("{good} of {submissions} got the expected verdict on {tests}.");
        }
        let programs = counted(self.programs.len(), "program");
        format!("{good} of {programs} passed all of {tests}.")
    }

    /// A row of titles, and then a row for each program.
    pub fn summary(&self) -> Vec<Vec<String>> {
        let mut titles = SUMMARY_TITLES.map(String::from).to_vec();
        if self.has_expectations() {
            titles.insert(EXPECTED_COLUMN, "expected".into());
        }
        let mut rows = vec![titles];
        for program in &self.programs {
            rows.push(self.summary_row(program));
        }
        rows
    }

    /// The columns of [`Self::summary`] that hold numbers: the tests passed,
    /// the time and the memory.
    pub fn numeric_columns(&self) -> Range<usize> {
        let first = EXPECTED_COLUMN + usize::from(self.has_expectations());
        first..first + 3
    }

    /// The row ends early if the program did not run, or did not fail.
    fn summary_row(&self, program: &Judged) -> Vec<String> {
        let verdict = program.word().replace('-', " ");
        let mut cells = vec![program.name.clone(), verdict];
        if let Some(expected) = &program.expected {
            let answer = match program.outcome {
                ProgramResult::NotRun(_) => "?",
                _ if expected.is_met => "yes",
                _ => "NO",
            };
            cells.push(format!("{answer}: {}", expected.verdicts));
        }
        let ProgramResult::Ran(runs) = &program.outcome else {
            return cells;
        };
        let passed = program.runs().iter().filter(|run| run.passed()).count();
        cells.push(format!("{passed}/{}", self.files.len()));
        cells.extend(cost(runs.slowest(), runs.memory()));
        if let Some((index, run)) = runs.first_failure() {
            cells.push(format!("{}: {}", self.files[index], detail(run)));
        }
        cells
    }
}
