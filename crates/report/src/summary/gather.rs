//! Gathering the statistics of a whole run from its rows.

use std::collections::BTreeMap;

use jailbreak_builtin::oracle::REFERENCE;

use super::repeats::mean_log_time;
use super::solution::{CaseContext, SolutionStats};
use crate::Error;
use crate::saved::{Manifest, Name, SavedRun, Subject, TimingRow, Unit, cases_in, read_breakdown};

/// Failing rows kept for each solver, to show and to save the inputs of. The
/// rest are only counted.
pub const KEPT_FAILURES: usize = 20;

/// The statistics of the cases so far.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Solvers and programs, in order of appearance.
    pub solutions: Vec<SolutionStats>,
    /// Families, in order of appearance.
    pub families: Vec<Name>,
    pub cases: u64,
    /// How many rows those cases have.
    pub rows: u64,
    /// How many rows are findings.
    pub findings: u64,
    /// The first few findings of each solution, at most one to a case.
    pub failures: Vec<TimingRow>,
    /// How many cases each check covered.
    pub checks: BTreeMap<String, u64>,
    /// The total size of those cases.
    pub cells: u64,
}

impl Summary {
    /// Reads all the remaining rows of `run`, and then its breakdown.
    pub fn read(run: &mut SavedRun) -> Result<Self, Error> {
        let mut summary = Self::default();
        let mut rows = Vec::new();
        while run.next_case(&mut rows)? {
            summary.add_case(&rows);
        }
        summary.add_breakdown(&read_breakdown(&run.folder)?);
        Ok(summary)
    }

    /// Adds all the rows of one case. The programs' rows for a file come with
    /// its first case.
    pub fn add_case(&mut self, rows: &[TimingRow]) {
        self.cases = self.cases.saturating_add(cases_in(rows));
        self.rows += rows.len() as u64;
        if let Some(first) = rows.first() {
            self.cells = self.cells.saturating_add(first.cells);
            self.count_checks(first);
        }
        let case = CaseContext {
            rows,
            reference_log_time: mean_log_time(rows, REFERENCE),
        };
        for row in rows {
            self.add_row(row, case);
        }
    }

    /// Adds the rows of `breakdown.csv`, after all the cases.
    pub fn add_breakdown(&mut self, rows: &[TimingRow]) {
        for row in rows {
            self.add_row(row, CaseContext::default());
        }
    }

    fn count_checks(&mut self, row: &TimingRow) {
        for check in row.check_names() {
            // Using `entry` would allocate a key for every case.
            if let Some(count) = self.checks.get_mut(check) {
                *count += 1;
            } else {
                self.checks.insert(check.into(), 1);
            }
        }
    }

    fn add_row(&mut self, row: &TimingRow, case: CaseContext<'_>) {
        let family = self.family_index(&row.family);
        self.solution_mut(row).record(row, family, case);
        if row.status.is_finding() {
            self.findings += 1;
            if self.would_keep(row) {
                self.failures.push(row.clone());
            }
        }
    }

    /// The index of `family`, which is added if it is new.
    fn family_index(&mut self, family: &Name) -> usize {
        let known = self.families.iter().position(|name| name == family);
        known.unwrap_or_else(|| {
            self.families.push(family.clone());
            self.families.len() - 1
        })
    }

    /// The solution that `row` belongs to, which is added if it is new.
    fn solution_mut(&mut self, row: &TimingRow) -> &mut SolutionStats {
        let unit = row.unit.of_solution();
        let solutions = &mut self.solutions;
        let known = solutions
            .iter()
            .position(|each| each.name == row.solver && each.unit == unit);
        let index = known.unwrap_or_else(|| {
            solutions.push(SolutionStats::new(row.solver.clone(), unit));
            solutions.len() - 1
        });
        &mut solutions[index]
    }

    /// Whether this finding would be among [`Self::failures`].
    pub fn would_keep(&self, row: &TimingRow) -> bool {
        let mut kept = self
            .failures
            .iter()
            .filter(|kept| kept.solver == row.solver);
        let has_room = kept.clone().count() < KEPT_FAILURES;
        has_room && kept.all(|kept| kept.case != row.case)
    }

    /// Up to `most` of the failures, taking one from each solution in turn so
    /// that none hides another's.
    pub fn first_failures(&self, most: usize) -> Vec<&TimingRow> {
        let mut turns_taken: BTreeMap<&str, usize> = BTreeMap::new();
        let mut rows_with_turns = Vec::new();
        for row in &self.failures {
            let turn = turns_taken.entry(&row.solver).or_default();
            rows_with_turns.push((row, *turn));
            *turn += 1;
        }
        rows_with_turns.sort_by_key(|&(_, turn)| turn);
        rows_with_turns.truncate(most);
        rows_with_turns.into_iter().map(|(row, _)| row).collect()
    }

    /// The solvers or the programs, in order of appearance.
    pub fn timed_in(&self, unit: Unit) -> impl Iterator<Item = &SolutionStats> {
        self.solutions.iter().filter(move |each| each.unit == unit)
    }

    pub fn program(&self, name: &str) -> Option<&SolutionStats> {
        // A name loses any white space around it in the file.
        self.timed_in(Unit::File)
            .find(|each| each.name.trim() == name.trim())
    }

    /// The slowest input of each solution that had its longest times measured
    /// again.
    pub fn slowest_inputs(&self, manifest: &Manifest) -> Vec<TimingRow> {
        let solutions = self.solutions.iter();
        solutions
            .filter_map(|each| each.slowest_input(manifest))
            .collect()
    }

    /// The size bands that have rows, each with its name.
    pub fn bands(&self, subject: Subject) -> BTreeMap<u32, String> {
        let noun = subject.size_noun();
        let bands = self.solutions.iter().flat_map(SolutionStats::bands);
        bands
            .map(|band| (band, format!("up to {} {noun}", 10_u128.pow(band))))
            .collect()
    }
}
