//! Which cases a run has, and how they are grouped into pieces of work.

use std::ops::Range;

use jailbreak_core::contest::MAX_CASES;
use jailbreak_report::saved::Shard;

use super::Job;

// The groups decide which shard has which case and which file a program gets, so changing these would keep a run
// that one release began from being resumed or merged by another.
const CELLS_IN_A_GROUP: usize = 100_000;
const CELLS_IN_A_PROGRAMS_FILE: usize = 1_000_000;

impl Job {
    /// The run's cases in rising order. A group is one piece of work, and one file for the programs.
    pub(super) fn groups(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let cells = if self.programs.is_empty() { CELLS_IN_A_GROUP } else { CELLS_IN_A_PROGRAMS_FILE };
        let blocks = self.case.map_or_else(|| self.source.blocks(), |case| vec![(case..case + 1, 1)]);
        let Shard { index, of } = self.shard.unwrap_or(Shard { index: 1, of: 1 });
        let all = blocks.into_iter().flat_map(move |(cases, area)| {
            let length = (cells / area.max(1)).clamp(1, MAX_CASES);
            cases.clone().step_by(length).map(move |first| first..cases.end.min(first + length as u64))
        });
        all.skip(index as usize - 1).step_by(of as usize)
    }

    /// The rows that `case` gets. The programs' rows go with the first case of their file.
    pub(super) fn rows_in(&self, group: &Range<u64>, case: u64) -> usize {
        (self.solvers.len() + if case == group.start { self.programs.len() } else { 0 })
            * self.repeat as usize
    }
}

/// The numbers below `count`, starting further on at each `turn`, so that nobody always goes first.
pub(super) fn rotation(count: usize, turn: u64) -> impl Iterator<Item = usize> {
    (0..count).map(move |place| (place + (turn % count as u64) as usize) % count)
}
