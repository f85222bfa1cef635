//! The table itself, and the summary that the terminal and the page both show.

use jailbreak_harness::text::counted;

use super::judged::{Judged, ProgramResult, cost, detail};

const SUMMARY_TITLES: [&str; 6] = [
    "program",
    "verdict",
    "passed",
    "slowest",
    "memory",
    "first failure",
];

/// How each of some programs did on each of some tests.
pub struct VerdictTable {
    /// The tests' names, in the order of each program's runs.
    pub files: Vec<String>,
    pub programs: Vec<Judged>,
}

impl VerdictTable {
    /// The programs that passed every test.
    pub(super) fn right_programs(&self) -> impl Iterator<Item = &Judged> {
        self.programs.iter().filter(|program| program.passed())
    }

    /// One sentence on how many programs are right.
    pub fn verdict(&self) -> String {
        let right = self.right_programs().count();
        let programs = counted(self.programs.len(), "program");
        let tests = counted(self.files.len(), "test");
        format!("{right} of {programs} passed all of {tests}.")
    }

    /// A row of titles, and then a row for each program.
    pub fn summary(&self) -> Vec<Vec<String>> {
        let mut rows = vec![SUMMARY_TITLES.map(String::from).to_vec()];
        for program in &self.programs {
            rows.push(self.summary_row(program));
        }
        rows
    }

    /// The row ends early if the program did not run, or did not fail.
    fn summary_row(&self, program: &Judged) -> Vec<String> {
        let verdict = program.word().replace('-', " ");
        let mut cells = vec![program.name.clone(), verdict];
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
