//! Which cases a run has, and how they are grouped into pieces of work.

use std::ops::Range;

use jailbreak_core::contest::MAX_CASES;
use jailbreak_harness::Solution;
use jailbreak_report::saved::Shard;

use super::Job;

// The groups decide which shard has which case and which file a program gets,
// so changing these would keep a run that one release began from being resumed
// or merged by another.
const CELLS_IN_A_GROUP: usize = 100_000;
pub(super) const CELLS_IN_A_PROGRAMS_FILE: usize = 1_000_000;

impl Job {
    /// The run's cases in rising order. A group is one piece of work, and one
    /// file for the programs.
    pub(super) fn groups(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let Shard { index, of } = self.shard.unwrap_or(Shard::WHOLE);
        let all = self.blocks().into_iter().flat_map(|(cases, length)| {
            cases
                .clone()
                .step_by(length as usize)
                .map(move |first| first..cases.end.min(first + length))
        });
        all.skip(index as usize - 1).step_by(of as usize)
    }

    /// The cases in all the groups, which may be too many to count one by one.
    pub(super) fn case_count(&self) -> u64 {
        let Shard { index, of } = self.shard.unwrap_or(Shard::WHOLE);
        let own_among = |groups: u64| (groups + u64::from(of - index)) / u64::from(of);
        let (mut before, mut total) = (0, 0);
        for (cases, length) in self.blocks() {
            let (whole, rest) = (
                (cases.end - cases.start) / length,
                (cases.end - cases.start) % length,
            );
            let [start, middle, end] =
                [0, whole, whole + rest.min(1)].map(|groups| own_among(before + groups));
            total += (middle - start) * length + (end - middle) * rest;
            before += whole + rest.min(1);
        }
        total
    }

    /// Stretches of cases, each with the length of its groups.
    fn blocks(&self) -> Vec<(Range<u64>, u64)> {
        let cells = if self.programs.is_empty() {
            CELLS_IN_A_GROUP
        } else {
            CELLS_IN_A_PROGRAMS_FILE
        };
        let blocks = self
            .case
            .map_or_else(|| self.source.blocks(), |case| vec![(case..case + 1, 1)]);
        blocks
            .into_iter()
            .map(|(cases, area)| (cases, (cells / area.max(1)).clamp(1, MAX_CASES) as u64))
            .collect()
    }

    /// The solver and the repeat of each row of a case. The programs' rows go
    /// with the first case of their group.
    pub(super) fn rows_of_case(&self, starts_group: bool) -> impl Iterator<Item = (&str, u32)> {
        let repeats = 1..=self.repeat;
        let solvers = repeats.clone().flat_map(|repeat| {
            self.solvers
                .iter()
                .map(move |solver| (solver.name(), repeat))
        });
        let programs = repeats.flat_map(|repeat| {
            self.programs
                .iter()
                .map(move |(program, _)| (program.name().trim(), repeat))
        });
        solvers.chain(programs.take_while(move |_| starts_group))
    }
}

/// The numbers below `count`, starting further on at each `turn`, so that
/// nobody always goes first.
pub(super) fn rotation(count: usize, turn: u64) -> impl Iterator<Item = usize> {
    (0..count).map(move |place| (place + (turn % count as u64) as usize) % count)
}
