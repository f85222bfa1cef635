//! Timing programs by family and by size. A program's usual files hold
//! consecutive cases, which are of every kind, so some of those cases are
//! sorted into files of one kind and run again. Such a file is a *part*.
//!
//! Each family is cut into several parts with about as many cells. That gives it
//! enough pairs of times for an interval, and makes start-up about the same
//! share of the time at every size.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_report::saved::{Name, TimingRow, Unit};
use jailbreak_report::summary::{Summary, fine_band};

use super::job::Job;
use super::map_file::MapFile;
use super::schedule::{self, CELLS_IN_A_PROGRAMS_FILE};
use super::turns::Turns;
use crate::input::source::{Case, CaseSource};
use crate::pipeline;

/// How many of the usual files are sorted. That gives each family of the
/// default mix over two hundred maps.
const SAMPLED_GROUPS: usize = 50;

/// A family's cells would fill this many parts.
const PARTS_PER_FAMILY: u64 = 8;

/// On fewer cells, a fast program does little but start.
const LEAST_CELLS_IN_A_FULL_PART: usize = 20_000;

/// The rows of `breakdown.csv`. `save_failure` gets the first failing row of a
/// part, with that part's file.
pub(super) fn measure(
    job: &Job,
    source: &CaseSource,
    turns: &Turns<'_>,
    summary: &Summary,
    save_failure: impl Fn(&TimingRow, &TestFile) -> Result<()> + Sync,
) -> Result<Vec<TimingRow>> {
    if turns.programs.is_empty() {
        return Ok(Vec::new());
    }
    let groups = sampled_groups(job, source);
    if !has_mixed_group(source, &groups)? {
        return Ok(Vec::new());
    }
    let open_parts = OpenParts::new(cells_in_a_full_part(source, &groups, summary));
    let mut all_rows = Vec::new();
    pipeline::ordered(
        job.threads,
        parts(source, groups, open_parts),
        || |cases: Result<Vec<Case>>| measure_part(cases?, turns, &save_failure),
        |rows| {
            all_rows.extend(rows?);
            Ok(())
        },
    )?;
    Ok(all_rows)
}

fn measure_part(
    cases: Vec<Case>,
    turns: &Turns<'_>,
    save_failure: impl Fn(&TimingRow, &TestFile) -> Result<()>,
) -> Result<Vec<TimingRow>> {
    let file = MapFile::solved(cases, Unit::Part);
    let rows = file.time(turns)?;
    if let Some(row) = rows.iter().find(|row| row.status.is_finding()) {
        save_failure(row, &file.test)?;
    }
    Ok(rows)
}

/// Some groups from all through the run.
fn sampled_groups(job: &Job, source: &CaseSource) -> Vec<Range<u64>> {
    let mut step = schedule::groups(job).count().div_ceil(SAMPLED_GROUPS);
    // A step that the number of families divides would meet the same ones in
    // every short group.
    if step > 1 && (step as u64).is_multiple_of(source.family_count()) {
        step += 1;
    }
    schedule::groups(job).step_by(step.max(1)).collect()
}

/// If not, the usual files already give the times by family and size.
fn has_mixed_group(source: &CaseSource, groups: &[Range<u64>]) -> Result<bool> {
    let mut cursor = source.cursor();
    for group in groups {
        let mut first_key = None;
        for number in group.clone() {
            let key = PartKey::of_case(&source.make(cursor.fetch(number)?));
            if *first_key.get_or_insert_with(|| key.clone()) != key {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// It depends on the maps alone, so that two runs have the same parts.
fn cells_in_a_full_part(source: &CaseSource, groups: &[Range<u64>], summary: &Summary) -> usize {
    let sampled_cases: u64 = groups.iter().map(|group| group.end - group.start).sum();
    let sampled_cells = sampled_cases * (summary.cells / summary.cases.max(1));
    let cells = sampled_cells / (source.family_count() * PARTS_PER_FAMILY);
    (cells as usize).clamp(LEAST_CELLS_IN_A_FULL_PART, CELLS_IN_A_PROGRAMS_FILE)
}

/// The cases of `groups`, in parts. Each part comes as soon as it is full, and
/// those that never fill come last.
fn parts(
    source: &CaseSource,
    groups: Vec<Range<u64>>,
    mut open_parts: OpenParts,
) -> impl Iterator<Item = Result<Vec<Case>>> + Send {
    let mut numbers = groups.into_iter().flatten();
    let mut cursor = source.cursor();
    iter::from_fn(move || {
        for number in numbers.by_ref() {
            let case = match cursor.fetch(number) {
                Ok(pending) => source.make(pending),
                Err(error) => return Some(Err(error)),
            };
            if let Some(full_part) = open_parts.add(case) {
                return Some(Ok(full_part));
            }
        }
        open_parts.take_oldest().map(Ok)
    })
}

/// What the cases of one part have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct PartKey {
    family: Name,
    fine_band: u32,
}

impl PartKey {
    fn of_case(case: &Case) -> Self {
        /// A hundred smaller maps take less time than starting a program.
        const LEAST_CELLS: usize = 100;
        Self {
            family: case.family.clone(),
            fine_band: fine_band(case.map.area().max(LEAST_CELLS) as u64),
        }
    }
}

/// The parts that have some cases and have room for more.
struct OpenParts {
    parts: BTreeMap<PartKey, Vec<Case>>,
    most_cells: usize,
}

impl OpenParts {
    fn new(most_cells: usize) -> Self {
        Self {
            parts: BTreeMap::new(),
            most_cells,
        }
    }

    /// Adds `case` to its part. Returns that part if it has no room for another
    /// such case.
    fn add(&mut self, case: Case) -> Option<Vec<Case>> {
        let area = case.map.area();
        let key = PartKey::of_case(&case);
        let part = self.parts.entry(key.clone()).or_default();
        part.push(case);
        let cells: usize = part.iter().map(|case| case.map.area()).sum();
        if part.len() == MAX_CASES || cells + area > self.most_cells {
            self.parts.remove(&key)
        } else {
            None
        }
    }

    /// This order mixes families and sizes, so that a slow spell of the machine
    /// does not fall on one of them.
    fn take_oldest(&mut self) -> Option<Vec<Case>> {
        let (key, _) = self.parts.iter().min_by_key(|(_, part)| part[0].number)?;
        self.parts.remove(&key.clone())
    }
}
