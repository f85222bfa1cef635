//! The one place that tests a candidate, remembers it, and accepts only what is legal, smaller and still failing.

use std::collections::HashSet;
use std::hash::BuildHasher;

use jailbreak_core::{Cell, Map, contest};
use jailbreak_harness::{Result, Run, RunOptions, Solution, TestFile, Verdict};

/// Cells of earlier steps that are kept to fall back on.
const HISTORY_CELLS: usize = 30_000_000;

/// An input, and a run that failed on it.
pub(super) type Step = (TestFile, Run);

pub(super) struct Reducer<'a> {
    solution: &'a dyn Solution,
    options: RunOptions<'a>,
    /// Never empty. Each step is smaller than the one before.
    history: &'a mut Vec<Step>,
    pub accepted: usize,
    complexity: Complexity,
    /// Hashes of the candidates.
    tried: HashSet<u64>,
}

/// Cases, then cells, then doors and walls, then how far in the prisoners stand.
type Complexity = (usize, usize, usize, usize);

fn complexity(maps: &[Map]) -> Complexity {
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
    pub fn new(solution: &'a dyn Solution, options: RunOptions<'a>, history: &'a mut Vec<Step>) -> Self {
        let complexity = complexity(&history[history.len() - 1].0.maps);
        Self { solution, options, history, accepted: 0, complexity, tried: HashSet::new() }
    }

    fn latest(&self) -> &Step {
        &self.history[self.history.len() - 1]
    }

    pub fn best(&self) -> &[Map] {
        &self.latest().0.maps
    }

    pub fn failing_case(&self) -> Option<usize> {
        self.latest().1.case
    }

    /// Returns whether `candidate` is now the best.
    pub fn offer(&mut self, candidate: Option<Vec<Map>>) -> Result<bool> {
        self.options.cancel.check()?;
        let is_new =
            |maps: &Vec<Map>| !maps.is_empty() && self.tried.insert(self.tried.hasher().hash_one(maps));
        let Some(maps) = candidate.filter(is_new) else { return Ok(false) };
        let has_legal_sides =
            |map: &Map| [map.height(), map.width()].iter().all(|side| contest::SIDES.contains(side));
        let (complexity, input) = (complexity(&maps), TestFile::new(maps));
        if complexity >= self.complexity
            || !input.maps.iter().all(has_legal_sides)
            || input.answers.contains(&-1)
        {
            return Ok(false);
        }
        let (verdict, mut run) = (self.latest().1.verdict, self.solution.run(&input, self.options)?);
        // A failure that depends on the layout of memory must show twice, or shrinking would drift to a flaky one.
        if run.verdict == verdict && matches!(verdict, Verdict::WrongAnswer | Verdict::Crash) {
            run = self.solution.run(&input, self.options)?;
        }
        if run.verdict != verdict {
            return Ok(false);
        }
        if self.history.len() * complexity.1 > HISTORY_CELLS {
            self.history.remove(self.history.len() / 2);
        }
        self.history.push((input, run));
        (self.complexity, self.accepted) = (complexity, self.accepted + 1);
        Ok(true)
    }
}
