//! The points that each program earns.

use std::io::{self, Write};

use jailbreak_harness::Run;
use jailbreak_package::Points;
use jailbreak_package::problem::Aggregation;
use jailbreak_report::saved::as_text;

use super::judged::{Judged, ProgramResult};
use super::table::VerdictTable;

/// Tests that earn points together. Each is given by its index in the table.
pub struct MarkedGroup {
    pub name: String,
    pub points: Points,
    pub aggregation: Aggregation,
    /// There is at least one.
    pub tests: Vec<usize>,
    /// Other tests, without which it earns nothing.
    pub required: Vec<usize>,
}

/// One program's points in each group.
pub struct Marks(pub Vec<Points>);

impl Marks {
    pub fn total(&self) -> Points {
        self.0.iter().copied().sum()
    }
}

impl MarkedGroup {
    fn earned_by(&self, runs: &[Run]) -> Points {
        if !self.required.iter().all(|&test| runs[test].passed()) {
            return Points::default();
        }
        let own = self.tests.iter().map(|&test| &runs[test]);
        let passed = own.clone().filter(|run| run.passed()).count();
        let counted = match self.aggregation {
            Aggregation::AllOrNothing if passed < self.tests.len() => 0,
            Aggregation::AllOrNothing | Aggregation::PerTest => passed,
            Aggregation::UpToFirstFailure => own.take_while(|run| run.passed()).count(),
        };
        Points::from(f64::from(self.points) * counted as f64 / self.tests.len() as f64)
    }
}

impl VerdictTable {
    /// `None` if there are no groups, or if `program` could not be judged.
    pub fn marks(&self, program: &Judged) -> Option<Marks> {
        if self.groups.is_empty() {
            return None;
        }
        let groups = self.groups.iter();
        Some(Marks(match &program.outcome {
            ProgramResult::Ran(runs) => groups.map(|group| group.earned_by(&runs.0)).collect(),
            ProgramResult::CompileError(_) => groups.map(|_| Points::default()).collect(),
            ProgramResult::NotRun(_) => return None,
        }))
    }

    /// A row of titles, each with the most points there are, and then a row for
    /// each program.
    pub fn marks_table(&self) -> Vec<Vec<String>> {
        let mut titles = vec!["program".to_owned()];
        for group in &self.groups {
            titles.push(format!("{} /{}", group.name, group.points));
        }
        let most: Points = self.groups.iter().map(|group| group.points).sum();
        titles.push(format!("total /{most}"));

        let mut rows = vec![titles];
        for program in &self.programs {
            rows.push([vec![program.name.clone()], self.mark_cells(program)].concat());
        }
        rows
    }

    /// Writes `marks.csv`.
    pub fn write_marks(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_field("program")?;
        for group in &self.groups {
            csv.write_field(as_text(&group.name).as_bytes())?;
        }
        csv.write_record(["total"])?;
        for program in &self.programs {
            csv.write_field(as_text(&program.name).as_bytes())?;
            csv.write_record(self.mark_cells(program))?;
        }
        csv.flush()
    }

    /// The points in each group and then the total. They are empty, and not 0,
    /// for a program that could not be judged.
    fn mark_cells(&self, program: &Judged) -> Vec<String> {
        let Some(marks) = self.marks(program) else {
            return vec![String::new(); self.groups.len() + 1];
        };
        let total = marks.total();
        marks
            .0
            .iter()
            .chain([&total])
            .map(Points::to_string)
            .collect()
    }
}
