//! Timing the usual files again while a gate is undecided. So a close call gets
//! more samples, and a clear one costs no more time.

use std::ops::Range;

use anyhow::Result;
use jailbreak_harness::Test;
use jailbreak_report::RunResults;
use jailbreak_report::saved::{FAILURES, State, TimingRow, Unit};

use super::job::Job;
use super::map_file::MapFile;
use super::shared_journal::SharedJournal;
use super::turns::Turns;
use super::workload::Workload;
use super::{inputs, schedule};
use crate::pipeline;

/// So many make the interval about half as wide.
const MOST_ROUNDS: u32 = 4;

/// A longer run repeats only its first so many files.
const MOST_FILES: usize = 500;

/// Adds to `rows`, which are those of `breakdown.csv`.
pub(super) fn measure(
    job: &Job,
    turns: &Turns<'_>,
    journal: &SharedJournal,
    rows: &mut Vec<TimingRow>,
) -> Result<()> {
    if job.threshold.is_none() {
        return Ok(());
    }
    for round in 1..=MOST_ROUNDS {
        if !results_with(rows, journal)?.needs_more_samples() {
            break;
        }
        let first_repeat = round * job.repeat + 1;
        let again = Turns {
            repeats: first_repeat..first_repeat + job.repeat,
            ..turns.clone()
        };
        pipeline::ordered(
            job.threads,
            schedule::groups(job).take(MOST_FILES),
            || |group| time_group(job, &again, group, journal),
            |timed| {
                rows.extend(timed?);
                Ok(())
            },
        )?;
    }
    Ok(())
}

/// The results that the run would have if it ended with these `rows`.
fn results_with(rows: &[TimingRow], journal: &SharedJournal) -> Result<RunResults> {
    let mut summary = journal.with(|journal| Ok(journal.summary.clone()))?;
    summary.add_breakdown(rows);
    let mut manifest = journal.with(|journal| Ok(journal.manifest.clone()))?;
    manifest.state = State::Finished;
    Ok(RunResults::new(manifest, summary))
}

fn time_group(
    job: &Job,
    turns: &Turns<'_>,
    group: Range<u64>,
    journal: &SharedJournal,
) -> Result<Vec<TimingRow>> {
    let (rows, test): (_, Box<dyn Test>) = match &job.workload {
        Workload::Maps(source) => {
            let file = MapFile::made_again(source, group, Unit::Extra)?;
            (file.time(turns)?, Box::new(file.test))
        }
        Workload::Inputs(source) => {
            let input = source.input(group.start)?;
            let template = inputs::template(group.start, &input, Unit::Extra);
            (
                turns.take(&*input.test, &*input.confirm, &template)?,
                input.test,
            )
        }
    };
    if let Some(row) = rows.iter().find(|row| row.status.is_finding()) {
        journal.save_input(FAILURES, row, &*test)?;
    }
    Ok(rows)
}
