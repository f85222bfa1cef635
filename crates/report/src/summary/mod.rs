//! Statistics of a run, gathered a case at a time. Only the ratios of programs
//! grow with the run, by 4 bytes a file.

mod csv_file;
mod growth;
mod interval;
mod ranking;
mod times;

use std::collections::BTreeMap;

use jailbreak_harness::Verdict;
use jailbreak_harness::oracle::REFERENCE;

pub use self::growth::Growth;
pub use self::interval::Ratio;
pub use self::ranking::Ranked;
pub use self::times::Times;
use self::times::log;
use crate::Error;
use crate::saved::{Manifest, Name, SavedRun, TimingRow, Unit, read_breakdown};

/// Failing rows kept for each solver, to show and to save the inputs of. The
/// rest are only counted.
pub const KEPT_FAILURES: usize = 20;

/// Slow rows kept for each solver, to time again.
pub const KEPT_SLOWEST: usize = 50;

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
    pub failures: Vec<TimingRow>,
    pub checks: BTreeMap<String, u64>,
    /// Whether a program's file held more than one family or size band.
    pub has_mixed_files: bool,
    /// The family and band of the first case of the latest file.
    file_kind: Option<(Name, u32)>,
}

#[derive(Clone, Debug, Default)]
pub struct SolutionStats {
    pub name: Name,
    pub unit: Unit,
    /// Whether it caused any finding.
    pub failed: bool,
    pub growth: Growth,
    /// Its slowest cases, slowest first, going by the fastest of each case's
    /// repeats.
    pub slowest: Vec<TimingRow>,
    /// For a program, the logarithm of its time over the first program's, on
    /// each file.
    against_first: Vec<f32>,
    /// By index of family, and by size band: the power of ten that the cells do
    /// not exceed.
    groups: BTreeMap<(usize, u32), Times>,
    /// The same for the rows of `breakdown.csv`.
    parts: BTreeMap<(usize, u32), Times>,
}

impl SolutionStats {
    /// Its times on one family (an index into [`Summary::families`]) or all, in
    /// one size band or all.
    pub fn times(&self, family: Option<usize>, band: Option<u32>) -> Times {
        let mut joined = Times::default();
        let is_in_parts = self
            .parts
            .keys()
            .any(|(own, _)| family.map_or(band.is_some(), |family| family == *own));
        for (&(its_family, its_band), times) in if is_in_parts {
            &self.parts
        } else {
            &self.groups
        } {
            if family.is_none_or(|family| family == its_family)
                && band.is_none_or(|band| band == its_band)
            {
                joined.join(times);
            }
        }
        joined
    }

    /// Nanoseconds of each timed run that go to starting a process.
    pub fn startup(&self, manifest: &Manifest) -> f64 {
        manifest
            .startup_nanoseconds
            .get(&*self.name)
            .map_or(0.0, |&nanoseconds| nanoseconds as f64)
    }
}

impl Summary {
    /// Reads all the remaining rows of `run`.
    pub fn read(run: &mut SavedRun) -> Result<Self, Error> {
        let (mut summary, mut rows) = (Self::default(), Vec::new());
        while run.next_case(&mut rows)? {
            summary.add_case(&rows);
        }
        summary.add_parts(&read_breakdown(&run.folder)?);
        Ok(summary)
    }

    /// Adds all the rows of one case.
    pub fn add_case(&mut self, rows: &[TimingRow]) {
        let reference = mean_log(rows, REFERENCE, Unit::Map);
        self.cases += 1;
        self.rows += rows.len() as u64;
        for check in rows
            .first()
            .into_iter()
            .flat_map(|row| row.checks.split_terminator('+'))
        {
            match self.checks.get_mut(check) {
                Some(count) => *count += 1,
                None => _ = self.checks.insert(check.into(), 1),
            }
        }
        for row in rows {
            self.add_row(row, reference, rows);
        }
        let kind = rows.first().map(|row| (row.family.clone(), row.band()));
        if rows.iter().any(|row| row.unit == Unit::File) {
            self.file_kind = kind;
            let mut programs = self
                .solutions
                .iter_mut()
                .filter(|solution| solution.unit == Unit::File);
            let first = programs
                .next()
                .and_then(|first| mean_log(rows, &first.name, Unit::File));
            for program in programs {
                let own = mean_log(rows, &program.name, Unit::File);
                program
                    .against_first
                    .extend(own.zip(first).map(|(own, first)| (own - first) as f32));
            }
        } else {
            self.has_mixed_files |= self.file_kind.is_some() && self.file_kind != kind;
        }
    }

    /// Adds the rows of `breakdown.csv`, after all the cases.
    pub fn add_parts(&mut self, rows: &[TimingRow]) {
        for row in rows {
            self.add_row(row, None, &[]);
        }
    }

    fn add_row(&mut self, row: &TimingRow, reference: Option<f64>, case: &[TimingRow]) {
        let family = position_or_push(
            &mut self.families,
            |name| *name == row.family,
            || row.family.clone(),
        );
        let unit = if row.unit == Unit::Map {
            Unit::Map
        } else {
            Unit::File
        };
        let is_this =
            |solution: &SolutionStats| solution.name == row.solver && solution.unit == unit;
        let new = || SolutionStats {
            name: row.solver.clone(),
            unit,
            ..SolutionStats::default()
        };
        let solution = position_or_push(&mut self.solutions, is_this, new);
        self.solutions[solution].record(row, family, reference, case);
        if row.status.is_finding() {
            self.findings += 1;
            if self.would_keep(row) {
                self.failures.push(row.clone());
            }
        }
    }

    /// Whether this finding would be among [`Self::failures`].
    pub fn would_keep(&self, row: &TimingRow) -> bool {
        let same_solver = || {
            self.failures
                .iter()
                .filter(|kept| kept.solver == row.solver)
        };
        same_solver().count() < KEPT_FAILURES && same_solver().all(|kept| kept.case != row.case)
    }

    /// Each solver's slowest map: the one that `manifest` lists or, if none was
    /// timed again, its slowest row.
    pub fn slowest_maps(&self, manifest: &Manifest) -> Vec<TimingRow> {
        let of = |solver: &SolutionStats| {
            let listed = manifest
                .slowest
                .iter()
                .filter(|map| *map.solver == *solver.name);
            listed
                .max_by_key(|map| map.nanoseconds)
                .map(TimingRow::from)
                .or_else(|| solver.slowest.first().cloned())
        };
        self.solutions
            .iter()
            .filter(|solution| solution.unit == Unit::Map)
            .filter_map(of)
            .collect()
    }

    /// The size bands that have rows, each with its name.
    pub fn bands(&self) -> BTreeMap<u32, String> {
        let keys = self
            .solutions
            .iter()
            .flat_map(|solution| solution.groups.keys());
        keys.map(|&(_, band)| (band, format!("up to {} cells", 10_u128.pow(band))))
            .collect()
    }
}

impl SolutionStats {
    fn record(
        &mut self,
        row: &TimingRow,
        family: usize,
        reference: Option<f64>,
        case: &[TimingRow],
    ) {
        if row.unit == Unit::Part {
            if self.parts.is_empty() {
                // Files of mixed sizes say little about growth.
                self.growth = Growth::default();
            }
            let times = self.parts.entry((family, row.band())).or_default();
            if !row.status.is_failure() {
                times.record(row.nanoseconds, row.maps, None);
                return self.growth.record(row.cells, row.maps, row.nanoseconds);
            }
            times.faults += 1;
        }
        let times = self.groups.entry((family, row.band())).or_default();
        if row.status == Verdict::Declined {
            times.declined += 1;
        } else if row.status.is_failure() {
            times.faults += 1;
            self.failed = true;
        } else {
            times.record(
                row.nanoseconds,
                row.maps,
                reference.filter(|_| row.unit == Unit::Map),
            );
            self.growth.record(row.cells, row.maps, row.nanoseconds);
            let place = self
                .slowest
                .partition_point(|kept| kept.nanoseconds >= row.nanoseconds);
            let fastest_repeat = || {
                case.iter()
                    .filter(|each| each.solver == row.solver)
                    .min_by_key(|each| each.nanoseconds)
            };
            if place < KEPT_SLOWEST && fastest_repeat() == Some(row) {
                self.slowest.insert(place, row.clone());
                self.slowest.truncate(KEPT_SLOWEST);
            }
        }
    }
}

/// The mean logarithm of the times of one solver's good rows.
pub(crate) fn mean_log(rows: &[TimingRow], solver: &str, unit: Unit) -> Option<f64> {
    let own = rows
        .iter()
        .filter(|row| *row.solver == *solver && row.unit == unit && row.status == Verdict::Pass);
    let (sum, count) = own.fold((0.0, 0), |(sum, count), row| {
        (sum + log(row.nanoseconds), count + 1)
    });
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
