//! The statistics of one solver or program.

use std::collections::BTreeMap;

use jailbreak_harness::Verdict;

use super::growth::{GrowthCurve, SolverGrowth, fine_band};
use super::repeats::is_fastest_repeat;
use super::timed_files::TimedFiles;
use super::times::Times;
use crate::saved::{Manifest, Name, TimingRow, Unit};

/// Slow rows kept for each solver, to time again.
pub const KEPT_SLOWEST: usize = 50;

/// Everything that a summary keeps about one solver or program.
#[derive(Clone, Debug, Default)]
pub struct SolutionStats {
    pub name: Name,
    /// [`Unit::Map`] for a solver, and [`Unit::File`] for a program.
    pub unit: Unit,
    /// Whether it was at fault in any finding.
    pub failed: bool,
    /// Whether any of those was for something other than its time.
    is_wrong: bool,
    /// The least [`fine_band`] in which it failed. From there on, its slowest runs
    /// have no times.
    first_failed_band: Option<u32>,
    /// Only a solver has any.
    solves: SolverGrowth,
    /// Its slowest cases, slowest first, going by the fastest of each case's
    /// repeats.
    pub slowest: Vec<TimingRow>,
    /// Only a program has any.
    pub(crate) files: TimedFiles,
    /// Its rows of `timings.csv`, and its failures in `breakdown.csv`.
    groups: BTreeMap<FamilyBand, Times>,
    /// Its rows of `breakdown.csv`.
    parts: BTreeMap<FamilyBand, Times>,
}

/// The maps of one family and size band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FamilyBand {
    /// An index into the summary's families.
    family: usize,
    band: u32,
}

/// What a solution needs to know about the case that a row belongs to.
#[derive(Clone, Copy, Default)]
pub(super) struct CaseContext<'a> {
    /// All the rows of the case.
    pub rows: &'a [TimingRow],
    /// The logarithm of the reference solver's time on it.
    pub reference_log_time: Option<f64>,
}

impl SolutionStats {
    pub(super) fn new(name: Name, unit: Unit) -> Self {
        Self {
            name,
            unit,
            ..Self::default()
        }
    }

    /// Its times over the whole run.
    pub fn all_times(&self) -> Times {
        self.times(None, None)
    }

    /// Its times on one family (an index into the summary's families) or all,
    /// in one size band or all.
    pub fn times(&self, family: Option<usize>, band: Option<u32>) -> Times {
        let groups = if self.has_breakdown_for(family, band) {
            &self.parts
        } else {
            &self.groups
        };
        let mut joined = Times::default();
        for (group, times) in groups {
            let is_in_family = family.is_none_or(|family| family == group.family);
            let is_in_band = band.is_none_or(|band| band == group.band);
            if is_in_family && is_in_band {
                joined.join(times);
            }
        }
        joined
    }

    /// A program's usual files mix families and sizes, so the times for one
    /// family or band come from `breakdown.csv` where it has them.
    fn has_breakdown_for(&self, family: Option<usize>, band: Option<u32>) -> bool {
        match family {
            Some(family) => self.parts.keys().any(|part| part.family == family),
            None => band.is_some() && !self.parts.is_empty(),
        }
    }

    /// The size bands in which it has rows. A band may come more than once.
    pub(super) fn bands(&self) -> impl Iterator<Item = u32> {
        self.groups.keys().map(|group| group.band)
    }

    /// Nanoseconds of each timed run that go to starting a process.
    pub fn startup(&self, manifest: &Manifest) -> f64 {
        manifest.startup_of(&self.name)
    }

    /// For a program, the most bytes in any run, if that was measured.
    pub fn peak_memory(&self) -> Option<u64> {
        self.files.peak_memory()
    }

    /// How its time grows. One that is only too slow has a curve up to the size at
    /// which it failed, and a wrong one has none.
    pub fn growth(&self, manifest: &Manifest) -> GrowthCurve {
        if self.is_wrong {
            return GrowthCurve::default();
        }
        if self.unit == Unit::Map {
            return self.solves.curve();
        }
        // Files of mixed sizes say little about growth, so any parts replace them.
        let TimedFiles { files, parts, .. } = &self.files;
        let sorted_files = if parts.is_empty() { files } else { parts };
        let end_band = self.first_failed_band.unwrap_or(u32::MAX);
        GrowthCurve::of_program(sorted_files, self.startup(manifest), end_band)
    }

    /// The slowest of its inputs that `manifest` lists. A run that is unfinished,
    /// or from the first release, lists none.
    pub fn slowest_input(&self, manifest: &Manifest) -> Option<TimingRow> {
        let own = manifest
            .slowest
            .iter()
            .filter(|slow| *slow.solver == *self.name);
        own.max_by_key(|slow| slow.nanoseconds).map(TimingRow::from)
    }

    /// Adds one of its rows. `family` is the index of the row's family.
    pub(super) fn record(&mut self, row: &TimingRow, family: usize, case: CaseContext<'_>) {
        let band = row.band();
        let group = FamilyBand { family, band };
        self.files.record(row);
        if row.unit == Unit::Part {
            self.record_part(row, group);
        } else if row.status.is_failure() {
            self.record_failure(row, group);
        } else if row.unit == Unit::Extra {
            // It serves only the comparison, so that the tables do not depend on that.
        } else if row.status == Verdict::Declined {
            self.groups.entry(group).or_default().declined += 1;
        } else {
            self.record_time(row, group, case);
        }
    }

    fn record_part(&mut self, row: &TimingRow, group: FamilyBand) {
        let times = self.parts.entry(group).or_default();
        if row.status.is_failure() {
            times.failures += 1;
            self.record_failure(row, group);
        } else {
            times.record(row, None);
        }
    }

    fn record_failure(&mut self, row: &TimingRow, group: FamilyBand) {
        self.groups.entry(group).or_default().failures += 1;
        self.failed = true;
        self.is_wrong |= row.status != Verdict::TimeLimit;
        let band = fine_band(row.cells / row.maps);
        let first_band = self.first_failed_band.get_or_insert(band);
        *first_band = band.min(*first_band);
    }

    fn record_time(&mut self, row: &TimingRow, group: FamilyBand, case: CaseContext<'_>) {
        // The reference solver's time is for one map, so a file has no ratio.
        let reference = case.reference_log_time.filter(|_| row.unit == Unit::Map);
        let times = self.groups.entry(group).or_default();
        times.record(row, reference);
        if row.unit == Unit::Map {
            self.solves.record(row);
        }

        let place = self
            .slowest
            .partition_point(|kept| kept.nanoseconds >= row.nanoseconds);
        if place < KEPT_SLOWEST && is_fastest_repeat(row, case.rows) {
            self.slowest.insert(place, row.clone());
            self.slowest.truncate(KEPT_SLOWEST);
        }
    }
}
