//! Timing programs by family and by size. A program's usual files hold
//! consecutive cases, which are of every kind, so some of those cases are
//! sorted into files of one kind and run again.

use std::collections::BTreeMap;
use std::iter;

use anyhow::Result;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_harness::{Program, Solution, TestFile};
use jailbreak_report::saved::{Name, Row, Unit};
use jailbreak_report::summary::Summary;

use super::Job;
use super::schedule::CELLS_IN_A_PROGRAMS_FILE;
use super::worker::run_programs;
use crate::input::source::Case;
use crate::pipeline;

/// How many of the usual files are sorted. That gives each family of the
/// default mix about a hundred maps.
const SAMPLED_GROUPS: usize = 20;

impl Job {
    /// The rows of `breakdown.csv`. A program that has failed gets none.
    pub(super) fn break_down(
        &self,
        summary: &Summary,
        save_failure: impl Fn(&Row, &TestFile) -> Result<()> + Sync,
    ) -> Result<Vec<Row>> {
        let has_failed = |name: &str| {
            summary
                .solutions
                .iter()
                .any(|each| each.failed && *each.name == *name)
        };
        let programs: Vec<&Program> = self
            .programs
            .iter()
            .map(|(program, _)| program)
            .filter(|program| !has_failed(program.name()))
            .collect();
        let mut all = Vec::new();
        if programs.is_empty() || !summary.has_mixed_files {
            return Ok(all);
        }
        let measure = |cases: Result<Vec<Case>>| -> Result<Vec<Row>> {
            let (shared, input) = part(cases?);
            let rows = run_programs(&programs, self.repeat, &input, &shared)?;
            if let Some(row) = rows.iter().find(|row| row.status.is_finding()) {
                save_failure(row, &input)?;
            }
            Ok(rows)
        };
        pipeline::ordered(
            self.threads,
            self.sorted_sample(),
            || &measure,
            |rows| rows.map(|rows| all.extend(rows)),
        )?;
        Ok(all)
    }

    /// The cases of groups from all through the run, in files of one family and
    /// size band.
    fn sorted_sample(&self) -> impl Iterator<Item = Result<Vec<Case>>> + Send {
        let step = self.groups().count().div_ceil(SAMPLED_GROUPS);
        // A step that the number of families divides would meet the same ones
        // in every short group.
        let step = step
            + usize::from(step > 1 && (step as u64).is_multiple_of(self.source.family_count()));
        let (mut numbers, mut cursor) =
            (self.groups().step_by(step).flatten(), self.source.cursor());
        let mut open: BTreeMap<(Name, u32), Vec<Case>> = BTreeMap::new();
        let mut next = move || {
            for number in numbers.by_ref() {
                let case = self.source.make(cursor(number)?);
                let (kind, area) = (
                    (case.family.clone(), Row::band_of(case.map.area() as u64)),
                    case.map.area(),
                );
                let file = open.entry(kind.clone()).or_default();
                file.push(case);
                let cells: usize = file.iter().map(|case| case.map.area()).sum();
                if file.len() == MAX_CASES || cells + area > CELLS_IN_A_PROGRAMS_FILE {
                    return Ok(open.remove(&kind));
                }
            }
            Ok(open.pop_first().map(|(_, file)| file))
        };
        iter::from_fn(move || next().transpose())
    }
}

/// What the rows for a file of `cases` have in common, and that file.
fn part(cases: Vec<Case>) -> (Row, TestFile) {
    let Case {
        number,
        source,
        family,
        ..
    } = &cases[0];
    let source = if cases.iter().all(|case| case.source == *source) {
        source.clone()
    } else {
        "mixed".into()
    };
    let row = Row {
        case: *number,
        source,
        family: family.clone(),
        unit: Unit::Part,
        ..Row::default()
    };
    (
        row,
        TestFile::new(cases.into_iter().map(|case| case.map).collect()),
    )
}
