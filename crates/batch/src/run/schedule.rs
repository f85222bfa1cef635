//! Which cases a run has, and how they are grouped into pieces of work.
//!
//! The cases are cut into blocks of like size, and each block into groups of
//! consecutive cases. The groups are dealt to the shards in turn.

use std::ops::Range;

use jailbreak_core::contest::MAX_CASES;
use jailbreak_harness::Solution;
use jailbreak_report::saved::Shard;

use super::job::Job;
use super::workload::Workload;
use crate::input::source::Block;

// The groups decide which shard has which case and which file a program gets,
// so changing these would keep a run that one release began from being resumed
// or merged by another.
const CELLS_IN_A_GROUP: usize = 100_000;
pub(super) const CELLS_IN_A_PROGRAMS_FILE: usize = 1_000_000;

/// A block of cases, and how it is cut into groups.
struct GroupedBlock {
    cases: Range<u64>,
    /// The number of cases in each group. The last may have fewer.
    group_length: u64,
}

impl GroupedBlock {
    /// A group has as many of the block's largest maps as fit in `cells`.
    fn new(block: Block, cells: usize) -> Self {
        let maps_that_fit = cells / block.largest_area.max(1);
        Self {
            cases: block.cases,
            group_length: maps_that_fit.clamp(1, MAX_CASES) as u64,
        }
    }

    fn into_groups(self) -> impl Iterator<Item = Range<u64>> {
        let end = self.cases.end;
        let length = self.group_length;
        let starts = self.cases.step_by(length as usize);
        starts.map(move |start| start..end.min(start + length))
    }
}

fn blocks(job: &Job) -> Vec<GroupedBlock> {
    if let Some(case) = job.case {
        return vec![GroupedBlock {
            cases: case..case + 1,
            group_length: 1,
        }];
    }
    let source = match &job.workload {
        Workload::Maps(source) => source,
        Workload::Inputs(source) => {
            return vec![GroupedBlock {
                cases: 1..source.settings().count + 1,
                group_length: 1,
            }];
        }
    };
    let cells = if job.programs.is_empty() {
        CELLS_IN_A_GROUP
    } else {
        CELLS_IN_A_PROGRAMS_FILE
    };
    let blocks = source.blocks().into_iter();
    blocks
        .map(|block| GroupedBlock::new(block, cells))
        .collect()
}

/// The job's cases in rising order. A group is one piece of work, and one file
/// for the programs.
pub(super) fn groups(job: &Job) -> impl Iterator<Item = Range<u64>> + Send + use<> {
    let shard = job.shard.unwrap_or(Shard::WHOLE);
    blocks(job)
        .into_iter()
        .flat_map(GroupedBlock::into_groups)
        .skip(shard.index as usize - 1)
        .step_by(shard.count as usize)
}

/// The number of cases in all the [`groups`], which may be too many to count
/// one by one.
pub(super) fn case_count(job: &Job) -> u64 {
    let shard = job.shard.unwrap_or(Shard::WHOLE);
    let mut total = 0;
    let mut next_group = 0;
    for block in blocks(job) {
        let cases = block.cases.end - block.cases.start;
        let full_groups = cases / block.group_length;
        total += block.group_length * groups_dealt(shard, next_group..next_group + full_groups);
        next_group += full_groups;

        let short_group_length = cases % block.group_length;
        if short_group_length > 0 {
            total += short_group_length * groups_dealt(shard, next_group..next_group + 1);
            next_group += 1;
        }
    }
    total
}

/// How many of `groups`, which are numbered from 0, go to `shard`.
fn groups_dealt(shard: Shard, groups: Range<u64>) -> u64 {
    let shards = u64::from(shard.count);
    let later_shards = u64::from(shard.count - shard.index);
    let before_end = (groups.end + later_shards) / shards;
    let before_start = (groups.start + later_shards) / shards;
    before_end - before_start
}

/// Each case that has rows, with its position in its group, counted from 0.
pub(super) fn cases_with_rows(job: &Job) -> impl Iterator<Item = (u64, u64)> {
    let positions = if job.solvers.is_empty() { 1 } else { u64::MAX };
    groups(job).flat_map(move |group| group.zip(0..positions))
}

/// The solver and the repeat of each row of the case at `position` in its
/// group, counted from 0. The programs' rows go with the first case.
pub(super) fn rows_of_case(job: &Job, position: u64) -> impl Iterator<Item = (&str, u32)> {
    let solvers = (1..=job.repeat).flat_map(|repeat| {
        let names = job.solvers.iter().map(Solution::name);
        names.map(move |name| (name, repeat))
    });
    let program_repeats = if position == 0 { job.repeat } else { 0 };
    let programs = (1..=program_repeats).flat_map(|repeat| {
        let names = job.each_program().map(|program| program.name().trim());
        names.map(move |name| (name, repeat))
    });
    solvers.chain(programs)
}

/// The numbers below `count`, starting further on at each `turn`, so that
/// nobody always goes first.
pub(super) fn rotation(count: usize, turn: u64) -> impl Iterator<Item = usize> {
    (0..count).map(move |place| (place + (turn % count as u64) as usize) % count)
}
