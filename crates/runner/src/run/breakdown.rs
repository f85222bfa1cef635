//! Timing programs by family and by size. A program's usual files hold
//! consecutive cases, which are of every kind, so some of those cases are
//! sorted into files of one kind and run again. Such a file is a *part*.

use std::collections::BTreeMap;
use std::iter;

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_harness::Program;
use jailbreak_report::saved::{Name, TimingRow, Unit};
use jailbreak_report::summary::Summary;

use super::job::Job;
use super::schedule::{self, CELLS_IN_A_PROGRAMS_FILE};
use super::worker::{common_name, run_programs};
use crate::input::source::Case;
use crate::pipeline;

/// How many of the usual files are sorted. That gives each family of the
/// default mix about a hundred maps.
const SAMPLED_GROUPS: usize = 20;

/// The rows of `breakdown.csv`. A program that has failed gets none.
/// `save_failure` gets the first failing row of a part, with that part's file.
pub(super) fn measure(
    job: &Job,
    summary: &Summary,
    save_failure: impl Fn(&TimingRow, &TestFile) -> Result<()> + Sync,
) -> Result<Vec<TimingRow>> {
    let programs: Vec<&Program> = job
        .each_program()
        .filter(|program| !has_failed(program, summary))
        .collect();
    if programs.is_empty() || !summary.has_mixed_files {
        return Ok(Vec::new());
    }
    let mut all_rows = Vec::new();
    pipeline::ordered(
        job.threads,
        sampled_parts(job),
        || |cases: Result<Vec<Case>>| measure_part(cases?, &programs, job.repeat, &save_failure),
        |rows| {
            all_rows.extend(rows?);
            Ok(())
        },
    )?;
    Ok(all_rows)
}

fn has_failed(program: &Program, summary: &Summary) -> bool {
    summary
        .solutions
        .iter()
        .any(|stats| stats.failed && *stats.name == *program.name())
}

fn measure_part(
    cases: Vec<Case>,
    programs: &[&Program],
    repeats: u32,
    save_failure: impl Fn(&TimingRow, &TestFile) -> Result<()>,
) -> Result<Vec<TimingRow>> {
    let origin = TimingRow {
        case: cases[0].number,
        source: common_name(cases.iter().map(|case| &case.source)),
        family: cases[0].family.clone(),
        unit: Unit::Part,
        ..TimingRow::default()
    };
    let input = TestFile::new(cases.into_iter().map(|case| case.map).collect());
    let rows = run_programs(programs, repeats, &input, &origin)?;
    if let Some(row) = rows.iter().find(|row| row.status.is_finding()) {
        save_failure(row, &input)?;
    }
    Ok(rows)
}

/// The cases of the sample, in parts. Each part comes as soon as it is full,
/// and those that never fill come last.
fn sampled_parts(job: &Job) -> impl Iterator<Item = Result<Vec<Case>>> + Send {
    let mut numbers = sampled_cases(job);
    let mut cursor = job.source.cursor();
    let mut open_parts = OpenParts::default();
    iter::from_fn(move || {
        for number in numbers.by_ref() {
            let case = match cursor.fetch(number) {
                Ok(pending) => job.source.make(pending),
                Err(error) => return Some(Err(error)),
            };
            if let Some(full_part) = open_parts.add(case) {
                return Some(Ok(full_part));
            }
        }
        open_parts.take_first().map(Ok)
    })
}

/// The numbers of the cases in some groups from all through the run.
fn sampled_cases(job: &Job) -> impl Iterator<Item = u64> + Send {
    let mut step = schedule::groups(job).count().div_ceil(SAMPLED_GROUPS);
    // A step that the number of families divides would meet the same ones in
    // every short group.
    if step > 1 && (step as u64).is_multiple_of(job.source.family_count()) {
        step += 1;
    }
    schedule::groups(job).step_by(step).flatten()
}

/// What the cases of one part have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct PartKey {
    family: Name,
    size_band: u32,
}

/// The parts that have some cases and have room for more.
#[derive(Default)]
struct OpenParts(BTreeMap<PartKey, Vec<Case>>);

impl OpenParts {
    /// Adds `case` to its part. Returns that part if it has no room for another
    /// such case.
    fn add(&mut self, case: Case) -> Option<Vec<Case>> {
        let area = case.map.area();
        let key = PartKey {
            family: case.family.clone(),
            size_band: TimingRow::band_of(area as u64),
        };
        let part = self.0.entry(key.clone()).or_default();
        part.push(case);
        let cells: usize = part.iter().map(|case| case.map.area()).sum();
        if part.len() == MAX_CASES || cells + area > CELLS_IN_A_PROGRAMS_FILE {
            self.0.remove(&key)
        } else {
            None
        }
    }

    fn take_first(&mut self) -> Option<Vec<Case>> {
        self.0.pop_first().map(|(_, part)| part)
    }
}
