//! Proposing smaller versions of a file of maps. The proptest strategies and
//! `jailbreak stress` both shrink with it.
//!
//! This module is internal to `jailbreak`. Its interface may change in any
//! release.

mod passes;

use std::collections::HashSet;
use std::hash::BuildHasher;

use jailbreak_core::{Cell, Map};

use self::passes::{Pass, STAGES};
use crate::Size;

/// An iterator of candidates. Each is valid, within the bounds, simpler than
/// the best so far, and not given before.
///
/// The caller tests each, and calls [`Self::accept`] for one that still fails.
#[derive(Clone, Debug)]
pub struct Shrinker {
    best: Vec<Map>,
    complexity: Complexity,
    /// The first case that fails, if the caller knows it.
    failing_case: Option<usize>,
    least_sides: (usize, usize),
    least_cases: usize,
    stages: usize,
    /// The stage after the current one. Progress in any stage but the first
    /// sets this back to the first.
    next_stage: usize,
    /// What is left of the current stage, last first.
    passes: Vec<Pass>,
    /// The chunk length and the first item of the current pass's next edit.
    cursor: Option<(usize, usize)>,
    /// Hashes of the candidates.
    tried: HashSet<u64>,
}

/// Cases, then cells, then doors and walls, then how far in the prisoners
/// stand.
type Complexity = (usize, usize, usize, usize);

fn complexity(maps: &[Map]) -> Complexity {
    let walls = |map: &Map| {
        map.positions()
            .filter(|&at| map.cell(at) == Cell::Wall)
            .count()
    };
    let depth = |map: &Map| {
        map.prisoners()
            .iter()
            .map(|at| at.row * map.width() + at.column)
            .sum::<usize>()
    };
    (
        maps.len(),
        maps.iter().map(Map::area).sum(),
        maps.iter()
            .map(|map| walls(map) + 2 * map.door_count())
            .sum(),
        maps.iter().map(depth).sum(),
    )
}

impl Shrinker {
    /// Starts from `maps`, which must be valid. No side gets shorter than
    /// `size` allows, and `least_cases` remain.
    pub fn new(
        maps: Vec<Map>,
        failing_case: Option<usize>,
        size: &Size,
        least_cases: usize,
    ) -> Self {
        Self {
            complexity: complexity(&maps),
            best: maps,
            failing_case,
            least_sides: size.smallest(),
            least_cases,
            stages: STAGES.len(),
            next_stage: 0,
            passes: Vec::new(),
            cursor: None,
            tried: HashSet::new(),
        }
    }

    /// Only drops cases, or replaces them with trivial ones.
    #[must_use]
    pub fn cases_only(self) -> Self {
        Self { stages: 1, ..self }
    }

    /// The latest file that was accepted, or else the first.
    pub fn best(&self) -> &[Map] {
        &self.best
    }

    /// Goes on from `candidate`, which must be the latest one.
    pub fn accept(&mut self, candidate: Vec<Map>, failing_case: Option<usize>) {
        (self.complexity, self.best, self.failing_case) =
            (complexity(&candidate), candidate, failing_case);
        if self.next_stage > 1 {
            self.next_stage = 0;
        }
        // Other items have moved into the place of those that went.
        self.cursor = self.cursor.map(|(chunk, start)| (chunk, start - chunk));
    }

    /// The next edit's result, which is `None` if it is not valid. Halves of a
    /// list go first, then quarters, and so on.
    #[expect(clippy::option_option, reason = "the outer one ends the iteration")]
    fn next_edit(&mut self) -> Option<Option<Vec<Map>>> {
        loop {
            let Some(&pass) = self.passes.last() else {
                self.passes = STAGES[..self.stages].get(self.next_stage)?(self.best.len());
                self.passes.reverse();
                self.next_stage += 1;
                continue;
            };
            let items = pass.items(&self.best, self.failing_case);
            let first_chunk = if pass.takes_chunks() {
                items.next_power_of_two()
            } else {
                1
            };
            match self.cursor.unwrap_or((first_chunk, 0)) {
                (0, _) => (_, self.cursor) = (self.passes.pop(), None),
                (chunk, start) if start >= items => self.cursor = Some((chunk / 2, 0)),
                (chunk, start) => {
                    self.cursor = Some((chunk, start + chunk));
                    let edited = start..items.min(start + chunk);
                    return Some(pass.apply(
                        &self.best,
                        self.failing_case,
                        self.least_sides,
                        edited,
                    ));
                }
            }
        }
    }

    fn is_within_bounds(&self, maps: &[Map]) -> bool {
        let (height, width) = self.least_sides;
        maps.len() >= self.least_cases
            && maps
                .iter()
                .all(|map| map.height() >= height && map.width() >= width)
    }
}

impl Iterator for Shrinker {
    type Item = Vec<Map>;

    fn next(&mut self) -> Option<Vec<Map>> {
        loop {
            if let Some(maps) = self.next_edit()?
                && self.is_within_bounds(&maps)
                && self.tried.insert(self.tried.hasher().hash_one(&maps))
                && complexity(&maps) < self.complexity
            {
                return Some(maps);
            }
        }
    }
}
