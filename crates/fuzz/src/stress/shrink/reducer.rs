//! The one place that tests a proposal, remembers it, and accepts only what is legal, smaller and still failing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use jailbreak_core::{Cell, Map, contest};

use crate::{Failure, RunOptions, Solution, Stop, TestFile, Verdict};

/// Cells of earlier steps that are kept to fall back on.
const HISTORY_CELLS: usize = 30_000_000;

/// Why the passes end early.
pub(super) enum Halt {
    OutOfTime,
    Stopped(Stop),
}

pub(super) struct Reducer<'a> {
    solution: &'a mut dyn Solution,
    deadline: Instant,
    /// Inputs that failed, each smaller than the one before.
    pub history: Vec<(TestFile, Failure)>,
    accepted: usize,
    size: Size,
    tried: HashSet<u64>,
    hasher: RandomState,
    /// The factor on the time limit.
    pub time_factor: f64,
}

/// Cases, then cells, then doors and walls, then how far in the prisoners stand.
type Size = (usize, usize, usize, usize);

fn size(maps: &[Map]) -> Size {
    let weight = |map: &Map| {
        map.positions().map(|at| usize::from(map.cell(at) == Cell::Wall)).sum::<usize>()
            + 2 * map.door_count()
    };
    let depth = |map: &Map| map.prisoners().iter().map(|at| at.row * map.width() + at.column).sum::<usize>();
    (
        maps.len(),
        maps.iter().map(Map::area).sum(),
        maps.iter().map(weight).sum(),
        maps.iter().map(depth).sum(),
    )
}

impl<'a> Reducer<'a> {
    pub fn new(solution: &'a mut dyn Solution, input: TestFile, failure: Failure, deadline: Instant) -> Self {
        let (size, history) = (size(&input.maps), vec![(input, failure)]);
        Self {
            solution,
            deadline,
            history,
            accepted: 0,
            size,
            tried: HashSet::new(),
            hasher: RandomState::new(),
            time_factor: 1.0,
        }
    }

    fn latest(&self) -> &(TestFile, Failure) {
        &self.history[self.history.len() - 1]
    }

    pub fn best(&self) -> &[Map] {
        &self.latest().0.maps
    }

    pub fn failing_case(&self) -> Option<usize> {
        self.latest().1.case
    }

    pub fn accepted(&self) -> usize {
        self.accepted
    }

    /// Returns whether `proposal` is now the best.
    pub fn offer(&mut self, proposal: Option<Vec<Map>>) -> Result<bool, Halt> {
        if Instant::now() >= self.deadline {
            return Err(Halt::OutOfTime);
        }
        let Some(maps) =
            proposal.filter(|maps| !maps.is_empty() && self.tried.insert(self.hasher.hash_one(maps)))
        else {
            return Ok(false);
        };
        let has_legal_sides =
            |map: &Map| [map.height(), map.width()].iter().all(|side| contest::SIDES.contains(side));
        let (size, input) = (size(&maps), TestFile::new(maps));
        if size >= self.size || !input.maps.iter().all(has_legal_sides) || input.answers.contains(&-1) {
            return Ok(false);
        }
        // A failure that hangs on where memory happens to lie must show twice, or shrinking would drift towards one
        // that hardly ever shows.
        let mut failure = self.fails(&input)?;
        if failure
            .as_ref()
            .is_some_and(|failure| matches!(failure.kind, Verdict::WrongAnswer | Verdict::Crash))
        {
            failure = self.fails(&input)?;
        }
        let Some(failure) = failure else { return Ok(false) };
        if self.history.len() * size.1 > HISTORY_CELLS {
            self.history.remove(self.history.len() / 2);
        }
        self.history.push((input, failure));
        (self.size, self.accepted) = (size, self.accepted + 1);
        Ok(true)
    }

    /// Whether the best input so far fails under the real time limit too.
    pub fn exceeds_real_limit(&mut self) -> Result<bool, Halt> {
        let (input, start) = (self.latest().0.clone(), Instant::now());
        let failure = self.solution.check(&input, RunOptions::default()).map_err(Halt::Stopped)?;
        // In a slow language this one run can take longer than all the shrinking is given.
        self.deadline += start.elapsed();
        Ok(failure.is_some())
    }

    fn fails(&mut self, input: &TestFile) -> Result<Option<Failure>, Halt> {
        let deadline = self.deadline;
        let is_late = || Instant::now() >= deadline;
        match self.solution.check(
            input,
            RunOptions { time_factor: self.time_factor, is_cancelled: &is_late, ..RunOptions::default() },
        ) {
            Ok(failure) => Ok(failure.filter(|failure| failure.kind == self.latest().1.kind)),
            Err(Stop::Cancelled) if is_late() => Err(Halt::OutOfTime),
            Err(stop) => Err(Halt::Stopped(stop)),
        }
    }
}
