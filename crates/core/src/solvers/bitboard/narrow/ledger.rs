//! What the two prisoners pay to reach each fork.
//!
//! A search only appends to a short log. Most of that is never looked at again,
//! since only forks that both prisoners reach matter. Those are posted to a
//! table with a number for each cell, as is the whole log when a large map
//! fills it.

use super::super::bits;
use super::board::Board;
use super::search::Observer;

/// Entries in a log: enough for nearly every map of the contest's size, and
/// small enough to stay in cache.
const CAPACITY: usize = 4096;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    forks: u64,
    tile: u32,
    level: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    logs: [Vec<Entry>; 2],
    lengths: [usize; 2],
    /// 64 numbers a tile. Only those posted for this map mean anything, so it
    /// is never cleared.
    costs: Vec<u32>,
}

/// Writes one prisoner's search to its log.
pub(super) struct Recorder<'a> {
    ledger: &'a mut Ledger,
    who: usize,
    limit: u32,
}

impl Ledger {
    #[inline(always)]
    pub fn fit(&mut self, board: &Board) {
        let cells = board.tiles() * 64;
        if self.costs.len() < cells {
            self.costs = vec![0; cells];
            self.logs = [(); 2].map(|()| vec![Entry::default(); CAPACITY.min(cells)]);
        }
        self.lengths = [0; 2];
    }

    /// Records the search of prisoner `who`, and ends it before level `limit`.
    #[inline(always)]
    pub fn recorder(&mut self, who: usize, limit: u32) -> Recorder<'_> {
        Recorder {
            ledger: self,
            who,
            limit,
        }
    }

    /// Works out [`Self::pair_cost`] for the forks that both prisoners touched,
    /// and returns the least. It leaves those forks in the first prisoner's
    /// `unseen` plane, which is of no further use.
    #[inline(always)]
    pub fn settle(&mut self, board: &mut Board) -> Option<u32> {
        let [shared, second, _] = &mut board.unseen;
        let mut any = 0;
        for ((shared, second), forks) in shared.iter_mut().zip(&*second).zip(&board.terrain.forks) {
            *shared = forks & !*shared & !second;
            any |= *shared;
        }
        if any == 0 {
            return None;
        }
        self.post(0, |tile| shared[tile]);
        self.post(1, |tile| shared[tile]);
        let mut least = u32::MAX;
        for (tile, &forks) in shared.iter().enumerate() {
            for bit in bits(forks) {
                let cost = &mut self.costs[tile * 64 + bit as usize];
                *cost += (board.terrain.doors[tile] >> bit) as u32 & 1;
                least = least.min(*cost);
            }
        }
        Some(least)
    }

    /// The doors that both prisoners open to meet on a shared fork, its own
    /// included.
    #[inline(always)]
    pub fn pair_cost(&self, tile: usize, bit: u32) -> u32 {
        self.costs[tile * 64 + bit as usize]
    }

    /// Empties a log into the table. The first prisoner's levels replace what
    /// is there; the second's add to it.
    #[inline(always)]
    fn post(&mut self, who: usize, wanted: impl Fn(usize) -> u64) {
        for entry in &self.logs[who][..std::mem::take(&mut self.lengths[who])] {
            let tile = entry.tile as usize;
            for bit in bits(entry.forks & wanted(tile)) {
                let cost = &mut self.costs[tile * 64 + bit as usize];
                *cost = if who == 0 {
                    entry.level
                } else {
                    cost.wrapping_add(entry.level)
                };
            }
        }
    }

    #[cold]
    fn spill(&mut self, who: usize) {
        (0..=who).for_each(|who| self.post(who, |_| u64::MAX));
    }
}

impl Observer for Recorder<'_> {
    #[inline(always)]
    fn is_done(&self, level: u32) -> bool {
        level >= self.limit
    }

    #[inline(always)]
    fn touched(&mut self, tile: usize, forks: u64, level: u32) {
        let (ledger, who) = (&mut *self.ledger, self.who);
        if ledger.lengths[who] == ledger.logs[who].len() {
            ledger.spill(who);
        }
        ledger.logs[who][ledger.lengths[who]] = Entry {
            forks,
            tile: tile as u32,
            level,
        };
        ledger.lengths[who] += usize::from(forks != 0);
    }
}
