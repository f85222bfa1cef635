//! The sum of the two prisoners' distances to each fork.
//!
//! A search only appends to a short log. Most entries are never needed, because
//! only the forks that both prisoners reach matter. Those forks are flushed to
//! a table with an entry for each cell. If a large map fills the log, all of it
//! is flushed.

use super::super::bits::set_bits;
use super::board::Board;
use super::search::Observer;

/// Entries in a log: enough for nearly every map of the contest's size, and
/// small enough to stay in cache.
const LOG_CAPACITY: usize = 4096;

/// The forks of one tile that a search discovered at one level.
#[derive(Clone, Copy, Debug, Default)]
struct LogEntry {
    forks: u64,
    tile: u32,
    level: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ForkDistances {
    /// A log for each prisoner, of which `log_lengths` entries are in use.
    logs: [Vec<LogEntry>; 2],
    log_lengths: [usize; 2],
    /// The sum of the distances for each cell, with 64 cells to a tile. Only
    /// the entries written for the current map are read, so it is never
    /// cleared.
    costs: Vec<u32>,
}

/// Writes one prisoner's search to its log.
pub(super) struct Recorder<'a> {
    fork_distances: &'a mut ForkDistances,
    who: usize,
    limit: u32,
}

impl ForkDistances {
    /// Empties the logs, and makes room for the cells of `board`.
    #[inline(always)]
    pub fn prepare_for(&mut self, board: &Board) {
        let cells = board.tiles() * 64;
        if self.costs.len() < cells {
            self.costs = vec![0; cells];
            self.logs = [(); 2].map(|()| vec![LogEntry::default(); LOG_CAPACITY.min(cells)]);
        }
        self.log_lengths = [0; 2];
    }

    /// Records the search of prisoner `who`, and ends it before level `limit`.
    #[inline(always)]
    pub fn recorder(&mut self, who: usize, limit: u32) -> Recorder<'_> {
        Recorder {
            fork_distances: self,
            who,
            limit,
        }
    }

    /// Computes [`Self::pair_cost`] for the forks that both prisoners
    /// discovered, and returns the minimum, or `None` if there is no such fork.
    ///
    /// It stores the set of those forks in the first prisoner's `undiscovered`
    /// plane, which is no longer needed.
    #[inline(always)]
    pub fn sum_at_shared_forks(&mut self, board: &mut Board) -> Option<u32> {
        let [shared, second, _] = &mut board.undiscovered;
        let mut any = 0;
        for ((shared, second), forks) in shared.iter_mut().zip(&*second).zip(&board.planes.forks) {
            *shared = forks & !*shared & !second;
            any |= *shared;
        }
        if any == 0 {
            return None;
        }
        self.flush_log(0, |tile| shared[tile]);
        self.flush_log(1, |tile| shared[tile]);
        let mut min_cost = u32::MAX;
        for (tile, &forks) in shared.iter().enumerate() {
            for bit in set_bits(forks) {
                let cost = &mut self.costs[tile * 64 + bit as usize];
                *cost += (board.planes.doors[tile] >> bit) as u32 & 1;
                min_cost = min_cost.min(*cost);
            }
        }
        Some(min_cost)
    }

    /// The doors that both prisoners open to meet on a shared fork, its own
    /// included.
    #[inline(always)]
    pub fn pair_cost(&self, tile: usize, bit: u32) -> u32 {
        self.costs[tile * 64 + bit as usize]
    }

    /// Empties a log into the table, keeping only the forks in `mask(tile)`.
    /// The first prisoner's levels overwrite the table's entries, and the
    /// second's are added to them.
    #[inline(always)]
    fn flush_log(&mut self, who: usize, mask: impl Fn(usize) -> u64) {
        for entry in &self.logs[who][..std::mem::take(&mut self.log_lengths[who])] {
            let tile = entry.tile as usize;
            for bit in set_bits(entry.forks & mask(tile)) {
                let cost = &mut self.costs[tile * 64 + bit as usize];
                *cost = if who == 0 {
                    entry.level
                } else {
                    cost.wrapping_add(entry.level)
                };
            }
        }
    }

    /// Flushes every fork in the full log of prisoner `who`. The first
    /// prisoner's log always goes first, because the second's adds to it.
    #[cold]
    fn flush_on_overflow(&mut self, who: usize) {
        (0..=who).for_each(|who| self.flush_log(who, |_| u64::MAX));
    }
}

impl Observer for Recorder<'_> {
    #[inline(always)]
    fn is_done(&self, level: u32) -> bool {
        level >= self.limit
    }

    #[inline(always)]
    fn discovered(&mut self, tile: usize, forks: u64, level: u32) {
        let fork_distances = &mut *self.fork_distances;
        let who = self.who;
        if fork_distances.log_lengths[who] == fork_distances.logs[who].len() {
            fork_distances.flush_on_overflow(who);
        }
        fork_distances.logs[who][fork_distances.log_lengths[who]] = LogEntry {
            forks,
            tile: tile as u32,
            level,
        };
        fork_distances.log_lengths[who] += usize::from(forks != 0);
    }
}
