//! Pairing the cases of two runs.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use jailbreak_harness::Verdict;

use crate::Error;
use crate::saved::{AnyRun, Name, TimingRow, Unit, cases_in, is_reference};
use crate::summary::{TimedFiles, mean_log_time};

/// Changed answers kept to show. The rest are only counted.
const KEPT_CHANGES: usize = 10;

/// How one solver's time changed on one map. All samples are held in memory, so
/// the fields are narrow.
pub(super) struct Sample {
    pub case: u64,
    /// An index into [`Pairs::families`].
    family: u32,
    /// The logarithm of new time over old.
    pub log_ratio: f32,
}

/// The samples of one solver, in case order.
#[derive(Default)]
pub(super) struct SolverSamples(Vec<Sample>);

impl SolverSamples {
    /// Those of one family, or all of them.
    pub fn in_family(&self, family: Option<u32>) -> impl Iterator<Item = &Sample> {
        let samples = self.0.iter();
        samples.filter(move |sample| family.is_none_or(|family| family == sample.family))
    }

    /// The mean of the samples on `cases`, if there are any.
    pub fn mean_log_ratio(&self, cases: Range<u64>) -> Option<f32> {
        let start = self.count_before(cases.start);
        let end = self.count_before(cases.end);
        let samples = &self.0[start..end];
        let sum: f32 = samples.iter().map(|sample| sample.log_ratio).sum();
        (!samples.is_empty()).then(|| sum / samples.len() as f32)
    }

    fn count_before(&self, case: u64) -> usize {
        self.0.partition_point(|sample| sample.case < case)
    }
}

/// One solver or program, in either run or in both.
#[derive(Default)]
pub(super) struct PairedSeries {
    pub name: Name,
    /// [`Unit::Map`] for a solver, and [`Unit::File`] for a program.
    pub unit: Unit,
    /// Only a solver has these.
    pub solves: SolverSamples,
    /// Only a program has these two.
    pub old_files: TimedFiles,
    pub new_files: TimedFiles,
    /// Whether it met any input in both runs.
    pub is_paired: bool,
    /// Pairs that failed in both runs, and so have no times.
    pub failures: u64,
}

impl PairedSeries {
    pub fn is_reference(&self) -> bool {
        is_reference(&self.name, self.unit)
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
    /// The sums of all the times in each run, paired or not.
    pub old_nanoseconds: f64,
    pub new_nanoseconds: f64,
}

impl Pairs {
    /// Reads both runs side by side, to their ends, and then their breakdowns.
    pub fn collect(old: &mut AnyRun, new: &mut AnyRun) -> Result<Self, Error> {
        let mut pairs = Self::default();
        let mut old_rows = Vec::new();
        let mut new_rows = Vec::new();
        old.next_case(&mut old_rows)?;
        new.next_case(&mut new_rows)?;
        while let Some(order) = order_of_cases(&old_rows, &new_rows) {
            // The run that is behind moves on. If neither is, both do.
            let old_case: &[TimingRow] = if order.is_le() { &old_rows } else { &[] };
            let new_case: &[TimingRow] = if order.is_ge() { &new_rows } else { &[] };
            let cases = cases_in(old_case).max(cases_in(new_case));
            if pairs.add_case(old_case, new_case) {
                pairs.paired = pairs.paired.saturating_add(cases);
            } else {
                pairs.unpaired = pairs.unpaired.saturating_add(cases);
            }
            if order.is_le() {
                old.next_case(&mut old_rows)?;
            }
            if order.is_ge() {
                new.next_case(&mut new_rows)?;
            }
        }
        pairs.add_breakdowns(&old.breakdown()?, &new.breakdown()?);
        Ok(pairs)
    }

    /// The samples of the reference solver, if it was timed in both runs.
    pub fn reference(&self) -> Option<&SolverSamples> {
        let reference = self.series.iter().find(|series| series.is_reference())?;
        (!reference.solves.0.is_empty()).then_some(&reference.solves)
    }

    /// Whether nothing shows the machine's speed while `series` ran.
    pub fn lacks_control(&self, series: &PairedSeries) -> bool {
        let mut files = series.old_files.files.iter().chain(&series.new_files.files);
        let has_own =
            series.unit == Unit::File && files.all(|file| file.usage.control_nanoseconds.is_some());
        !has_own && self.reference().is_none()
    }

    fn add_breakdowns(&mut self, old_rows: &[TimingRow], new_rows: &[TimingRow]) {
        let mut old_parts: BTreeMap<u64, &[TimingRow]> = old_rows
            .chunk_by(|a, b| a.case == b.case)
            .map(|rows| (rows[0].case, rows))
            .collect();
        for new_part in new_rows.chunk_by(|a, b| a.case == b.case) {
            let old_part = old_parts.remove(&new_part[0].case);
            self.add_case(old_part.unwrap_or_default(), new_part);
        }
        for old_part in old_parts.into_values() {
            self.add_case(old_part, &[]);
        }
    }

    /// Adds the rows that the two runs have for the same case number. Returns
    /// whether any of them pair up.
    fn add_case(&mut self, old_rows: &[TimingRow], new_rows: &[TimingRow]) -> bool {
        // A solver that only one run has needs a series too, to be reported.
        for row in old_rows {
            self.series_mut(row).old_files.record(row);
            self.old_nanoseconds += row.nanoseconds as f64;
        }
        for row in new_rows {
            self.series_mut(row).new_files.record(row);
            self.new_nanoseconds += row.nanoseconds as f64;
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
        is_paired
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
            series.solves.0.push(Sample {
                case: new.case,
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
        let unit = row.unit.of_solution();
        let series = &mut self.series;
        let known = series
            .iter()
            .position(|each| each.name == row.solver && each.unit == unit);
        let index = known.unwrap_or_else(|| {
            series.push(PairedSeries {
                name: row.solver.clone(),
                unit,
                ..PairedSeries::default()
            });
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
        && a.cells == b.cells
}

fn has_changed(old: &TimingRow, new: &TimingRow) -> bool {
    let newly_fails = old.status == Verdict::Pass && new.status.is_finding();
    newly_fails || new.answer != old.answer
}

/// The logarithm of new time over old for the solver of `row`, over all its
/// repeats. Returns `None` unless it is a solver, and passed in both runs.
fn log_ratio(row: &TimingRow, old_rows: &[TimingRow], new_rows: &[TimingRow]) -> Option<f32> {
    let old = mean_log_time(old_rows, &row.solver)?;
    let new = mean_log_time(new_rows, &row.solver)?;
    Some((new - old) as f32)
}
