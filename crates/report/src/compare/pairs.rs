//! Pairing the cases of two runs.

use std::cmp::Ordering;
use std::ops::Range;

use jailbreak_builtin::oracle::REFERENCE;
use jailbreak_harness::Verdict;

use crate::Error;
use crate::saved::{Name, SavedRun, TimingRow, Unit};
use crate::summary::mean_log_time;

/// Changed answers kept to show. The rest are only counted.
const KEPT_CHANGES: usize = 10;

/// How one solver's time changed on one map or file. All samples are held in
/// memory, so the fields are narrow.
pub(super) struct Sample {
    first_case: u64,
    maps: u32,
    /// An index into [`Pairs::families`].
    pub family: u32,
    /// The logarithm of new time over old.
    pub log_ratio: f32,
}

impl Sample {
    /// The cases that were timed.
    pub fn cases(&self) -> Range<u64> {
        self.first_case..self.first_case.saturating_add(self.maps.into())
    }
}

/// One solver or program, in either run or in both.
pub(super) struct PairedSeries {
    pub name: Name,
    pub unit: Unit,
    /// The samples, in case order.
    pub samples: Vec<Sample>,
    /// Whether it met any input in both runs.
    pub is_paired: bool,
    /// Pairs that failed in both runs, and so have no times.
    pub failures: u64,
}

impl PairedSeries {
    fn new(name: Name, unit: Unit) -> Self {
        Self {
            name,
            unit,
            samples: Vec::new(),
            is_paired: false,
            failures: 0,
        }
    }

    pub fn is_reference(&self) -> bool {
        *self.name == *REFERENCE
    }

    /// The mean of its samples on `cases`, if it has any.
    pub fn mean_log_ratio(&self, cases: Range<u64>) -> Option<f32> {
        let start = self.samples_before(cases.start);
        let end = self.samples_before(cases.end);
        let samples = &self.samples[start..end];
        let sum: f32 = samples.iter().map(|sample| sample.log_ratio).sum();
        (!samples.is_empty()).then(|| sum / samples.len() as f32)
    }

    fn samples_before(&self, case: u64) -> usize {
        self.samples
            .partition_point(|sample| sample.first_case < case)
    }
}

/// Everything that two runs have in common.
#[derive(Default)]
pub(super) struct Pairs {
    /// Solvers and programs, in order of appearance.
    pub series: Vec<PairedSeries>,
    /// Families, in order of appearance.
    pub families: Vec<Name>,
    /// Cases in which some solver met the same input in both runs.
    pub paired: u64,
    /// Cases that only one run has, or in which the runs had different maps.
    pub unpaired: u64,
    /// Pairs that differ in their answer, or that newly fail.
    pub changed: u64,
    /// The old and new rows of the first few of those.
    pub changes: Vec<[TimingRow; 2]>,
}

impl Pairs {
    /// Reads both runs side by side, to their ends.
    pub fn collect<M>(old: &mut SavedRun<M>, new: &mut SavedRun<M>) -> Result<Self, Error> {
        let mut pairs = Self::default();
        let mut old_rows = Vec::new();
        let mut new_rows = Vec::new();
        old.next_case(&mut old_rows)?;
        new.next_case(&mut new_rows)?;
        while let Some(order) = order_of_cases(&old_rows, &new_rows) {
            if order.is_eq() {
                pairs.add_case(&old_rows, &new_rows);
            } else {
                pairs.unpaired += 1;
            }
            // The run that is behind moves on. If neither is, both do.
            if order.is_le() {
                old.next_case(&mut old_rows)?;
            }
            if order.is_ge() {
                new.next_case(&mut new_rows)?;
            }
        }
        Ok(pairs)
    }

    /// The reference solver, if it was timed in both runs.
    pub fn reference(&self) -> Option<&PairedSeries> {
        self.series
            .iter()
            .find(|series| series.is_reference() && !series.samples.is_empty())
    }

    /// Adds the rows that the two runs have for the same case number.
    fn add_case(&mut self, old_rows: &[TimingRow], new_rows: &[TimingRow]) {
        // A solver that only one run has needs a series too, to be reported.
        for row in old_rows.iter().chain(new_rows) {
            self.series_mut(row);
        }
        let mut is_paired = false;
        for (index, new) in new_rows.iter().enumerate() {
            let is_first_repeat = repeats_of(new, &new_rows[..index]).next().is_none();
            if is_first_repeat && let Some(old) = repeats_of(new, old_rows).next() {
                is_paired = true;
                self.compare_answers(old, repeats_of(new, new_rows));
                self.add_pair(old, new, log_ratio(new, old_rows, new_rows));
            }
        }
        if is_paired {
            self.paired += 1;
        } else {
            self.unpaired += 1;
        }
    }

    /// Records the first of the new repeats that differs from `old`, if any
    /// does.
    fn compare_answers<'a>(
        &mut self,
        old: &TimingRow,
        mut new_repeats: impl Iterator<Item = &'a TimingRow>,
    ) {
        let Some(new) = new_repeats.find(|new| has_changed(old, new)) else {
            return;
        };
        self.changed += 1;
        if self.changes.len() < KEPT_CHANGES {
            self.changes.push([old.clone(), new.clone()]);
        }
    }

    /// `old` and `new` are the first repeats of one solver on one input.
    fn add_pair(&mut self, old: &TimingRow, new: &TimingRow, log_ratio: Option<f32>) {
        let family = self.family_index(&new.family);
        let series = self.series_mut(new);
        series.is_paired = true;
        if old.status.is_finding() && new.status.is_finding() {
            series.failures += 1;
        }
        if let Some(log_ratio) = log_ratio {
            series.samples.push(Sample {
                first_case: new.case,
                maps: new.maps as u32,
                family,
                log_ratio,
            });
        }
    }

    /// The index of `family`, which is added if it is new.
    fn family_index(&mut self, family: &Name) -> u32 {
        let known = self.families.iter().position(|name| name == family);
        let index = known.unwrap_or_else(|| {
            self.families.push(family.clone());
            self.families.len() - 1
        });
        index as u32
    }

    /// The series that `row` belongs to, which is added if it is new.
    fn series_mut(&mut self, row: &TimingRow) -> &mut PairedSeries {
        let series = &mut self.series;
        let known = series
            .iter()
            .position(|each| each.name == row.solver && each.unit == row.unit);
        let index = known.unwrap_or_else(|| {
            series.push(PairedSeries::new(row.solver.clone(), row.unit));
            series.len() - 1
        });
        &mut series[index]
    }
}

/// Compares the numbers of two cases. A run that has ended has no rows, and
/// counts as ahead. Returns `None` once both have ended.
fn order_of_cases(old_rows: &[TimingRow], new_rows: &[TimingRow]) -> Option<Ordering> {
    match (old_rows.first(), new_rows.first()) {
        (Some(old), Some(new)) => Some(old.case.cmp(&new.case)),
        (Some(_), None) => Some(Ordering::Less),
        (None, Some(_)) => Some(Ordering::Greater),
        (None, None) => None,
    }
}

/// Those of `rows` that have the solver and the input of `model`.
fn repeats_of<'a>(model: &TimingRow, rows: &'a [TimingRow]) -> impl Iterator<Item = &'a TimingRow> {
    rows.iter()
        .filter(move |row| row.solver == model.solver && is_same_input(row, model))
}

/// Rows do not hold their maps, so this compares what they say about them.
fn is_same_input(a: &TimingRow, b: &TimingRow) -> bool {
    a.unit == b.unit
        && a.family == b.family
        && a.seed == b.seed
        && a.height == b.height
        && a.width == b.width
        && a.doors == b.doors
        && a.maps == b.maps
}

fn has_changed(old: &TimingRow, new: &TimingRow) -> bool {
    let newly_fails = old.status == Verdict::Pass && new.status.is_finding();
    newly_fails || new.answer != old.answer
}

/// The logarithm of new time over old for the solver of `row`, over all its
/// repeats. Returns `None` unless it passed in both runs.
fn log_ratio(row: &TimingRow, old_rows: &[TimingRow], new_rows: &[TimingRow]) -> Option<f32> {
    let old = mean_log_time(old_rows, &row.solver, row.unit)?;
    let new = mean_log_time(new_rows, &row.solver, row.unit)?;
    Some((new - old) as f32)
}
