//! The statistics of one solver or program.

use std::collections::BTreeMap;

use jailbreak_harness::Verdict;

use super::growth::Growth;
use super::repeats::is_fastest_repeat;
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
    pub growth: Growth,
    /// Its slowest cases, slowest first, going by the fastest of each case's
    /// repeats.
    pub slowest: Vec<TimingRow>,
    /// For a program, the logarithm of its time over the first program's, on
    /// each file.
    pub(super) log_ratios_to_first: Vec<f32>,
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
    pub(crate) fn all_times(&self) -> Times {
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
        let nanoseconds = manifest.startup_nanoseconds.get(&*self.name);
        nanoseconds.copied().unwrap_or(0) as f64
    }

    /// The slowest of its maps that `manifest` lists or, if none was timed
    /// again, its slowest row.
    pub(super) fn slowest_map(&self, manifest: &Manifest) -> Option<TimingRow> {
        let timed_again = manifest
            .slowest
            .iter()
            .filter(|map| *map.solver == *self.name);
        match timed_again.max_by_key(|map| map.nanoseconds) {
            Some(map) => Some(map.into()),
            None => self.slowest.first().cloned(),
        }
    }

    /// Adds one of its rows. `family` is the index of the row's family.
    pub(super) fn record(&mut self, row: &TimingRow, family: usize, case: CaseContext<'_>) {
        let band = row.band();
        let group = FamilyBand { family, band };
        if row.unit == Unit::Part {
            self.record_part(row, group);
        } else if row.status.is_failure() {
            self.record_failure(group);
        } else if row.status == Verdict::Declined {
            self.groups.entry(group).or_default().declined += 1;
        } else {
            self.record_time(row, group, case);
        }
    }

    fn record_part(&mut self, row: &TimingRow, group: FamilyBand) {
        if self.parts.is_empty() {
            // Files of mixed sizes say little about growth, so the parts
            // replace them.
            self.growth = Growth::default();
        }
        let times = self.parts.entry(group).or_default();
        if row.status.is_failure() {
            times.failures += 1;
            self.record_failure(group);
        } else {
            times.record(row.nanoseconds, row.maps, None);
            self.growth.record(row.cells, row.maps, row.nanoseconds);
        }
    }

    fn record_failure(&mut self, group: FamilyBand) {
        self.groups.entry(group).or_default().failures += 1;
        self.failed = true;
    }

    fn record_time(&mut self, row: &TimingRow, group: FamilyBand, case: CaseContext<'_>) {
        // The reference solver's time is for one map, so a file has no ratio.
        let reference = case.reference_log_time.filter(|_| row.unit == Unit::Map);
        let times = self.groups.entry(group).or_default();
        times.record(row.nanoseconds, row.maps, reference);
        self.growth.record(row.cells, row.maps, row.nanoseconds);

        let place = self
            .slowest
            .partition_point(|kept| kept.nanoseconds >= row.nanoseconds);
        if place < KEPT_SLOWEST && is_fastest_repeat(row, case.rows) {
            self.slowest.insert(place, row.clone());
            self.slowest.truncate(KEPT_SLOWEST);
        }
    }
}
