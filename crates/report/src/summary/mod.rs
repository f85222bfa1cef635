//! Statistics of a run, gathered a case at a time in memory that does not grow with the run.

mod growth;
mod interval;
mod ranking;
mod table;
mod times;

use std::collections::{BTreeMap, BTreeSet};

use jailbreak_harness::Verdict;
use jailbreak_harness::oracle::REFERENCE;

pub use self::growth::Growth;
pub use self::interval::Ratio;
pub use self::ranking::Ranked;
pub use self::times::Times;
use self::times::log;
use crate::Error;
use crate::saved::{Manifest, Name, Row, SavedRun, Unit};

/// Failing rows kept for each solver, to show and to save the inputs of. The rest are only counted.
pub const KEPT_FAILURES: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Solvers and programs, in order of appearance.
    pub solutions: Vec<SolutionStats>,
    /// In order of appearance.
    pub families: Vec<Name>,
    pub cases: u64,
    pub rows: u64,
    pub findings: u64,
    /// The first few of those for each solution, one to a case.
    pub failures: Vec<Row>,
    pub checks: BTreeMap<String, u64>,
}

#[derive(Clone, Debug)]
pub struct SolutionStats {
    pub name: Name,
    pub unit: Unit,
    /// Whether it caused any finding.
    pub failed: bool,
    pub growth: Growth,
    /// Its slowest case, going by the fastest of each case's repeats.
    pub slowest: Option<Row>,
    /// By index of family, and by size band: the power of ten that the cells do not exceed.
    groups: BTreeMap<(usize, u32), Times>,
}

impl SolutionStats {
    /// Its times on one family (an index into [`Summary::families`]) or all, in one size band or all.
    pub fn times(&self, family: Option<usize>, band: Option<u32>) -> Times {
        let mut joined = Times::default();
        for (&(its_family, its_band), times) in &self.groups {
            if family.is_none_or(|family| family == its_family) && band.is_none_or(|band| band == its_band) {
                joined.join(times);
            }
        }
        joined
    }

    /// Nanoseconds of each timed run that go to starting a process.
    pub fn startup(&self, manifest: &Manifest) -> f64 {
        manifest.startup_nanoseconds.get(&*self.name).map_or(0.0, |&nanoseconds| nanoseconds as f64)
    }
}

impl Summary {
    /// Reads all the remaining rows of `run`.
    pub fn of(run: &mut SavedRun) -> Result<Self, Error> {
        let (mut summary, mut rows) = (Self::default(), Vec::new());
        while run.next_case(&mut rows)? {
            summary.add_case(&rows);
        }
        Ok(summary)
    }

    /// Adds all the rows of one case.
    pub fn add_case(&mut self, rows: &[Row]) {
        let reference = mean_log(rows, REFERENCE, Unit::Map);
        self.cases += 1;
        self.rows += rows.len() as u64;
        for check in rows.first().into_iter().flat_map(|row| row.checks.split_terminator('+')) {
            match self.checks.get_mut(check) {
                Some(count) => *count += 1,
                None => _ = self.checks.insert(check.into(), 1),
            }
        }
        for row in rows {
            let family =
                position_or_push(&mut self.families, |name| *name == row.family, || row.family.clone());
            let is_this = |solution: &SolutionStats| solution.name == row.solver && solution.unit == row.unit;
            let solution = position_or_push(&mut self.solutions, is_this, || SolutionStats {
                name: row.solver.clone(),
                unit: row.unit,
                failed: false,
                growth: Growth::default(),
                slowest: None,
                groups: BTreeMap::new(),
            });
            self.solutions[solution].record(row, family, reference, rows);
            if row.status.is_finding() {
                self.findings += 1;
                if self.would_keep(row) {
                    self.failures.push(row.clone());
                }
            }
        }
    }

    /// Whether this finding would be among [`Self::failures`].
    pub fn would_keep(&self, row: &Row) -> bool {
        let same_solver = || self.failures.iter().filter(|kept| kept.solver == row.solver);
        same_solver().count() < KEPT_FAILURES && same_solver().all(|kept| kept.case != row.case)
    }

    pub fn slowest_maps(&self) -> impl Iterator<Item = &Row> {
        self.solutions
            .iter()
            .filter_map(|solution| solution.slowest.as_ref())
            .filter(|row| row.unit == Unit::Map)
    }

    fn bands(&self) -> BTreeSet<u32> {
        self.solutions.iter().flat_map(|solution| solution.groups.keys()).map(|&(_, band)| band).collect()
    }
}

impl SolutionStats {
    fn record(&mut self, row: &Row, family: usize, reference: Option<f64>, case: &[Row]) {
        let band = ((row.cells / row.maps).max(100) - 1).ilog10() + 1;
        let times = self.groups.entry((family, band)).or_default();
        if row.status == Verdict::Declined {
            times.declined += 1;
        } else if row.status.is_failure() {
            times.faults += 1;
            self.failed = true;
        } else {
            times.record(row.nanoseconds, row.maps, reference.filter(|_| row.unit == Unit::Map));
            self.growth.record(row.cells, row.maps, row.nanoseconds);
            let is_fastest_repeat =
                || case.iter().all(|each| each.solver != row.solver || each.nanoseconds >= row.nanoseconds);
            if self.slowest.as_ref().is_none_or(|slowest| row.nanoseconds > slowest.nanoseconds)
                && is_fastest_repeat()
            {
                self.slowest = Some(row.clone());
            }
        }
    }
}

/// The mean logarithm of the times of one solver's good rows.
pub(crate) fn mean_log(rows: &[Row], solver: &str, unit: Unit) -> Option<f64> {
    let own =
        rows.iter().filter(|row| *row.solver == *solver && row.unit == unit && row.status == Verdict::Pass);
    let (sum, count) = own.fold((0.0, 0), |(sum, count), row| (sum + log(row.nanoseconds), count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

pub(crate) fn position_or_push<T>(
    items: &mut Vec<T>,
    is_it: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    })
}
