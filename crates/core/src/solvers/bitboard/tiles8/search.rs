//! One breadth-first search from a terminal, a level at a time.
//!
//! A cell is *discovered* at level `k` if the cheapest path to it passes `k`
//! doors before it arrives. It is *visited* when the search moves on to its
//! neighbours. Floor is visited in the level that discovers it, and a door in
//! the next level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::super::bits::set_bits;
use super::board::{Board, OUTSIDE, StaticPlanes};
use super::corridor::{self, Arrival};
use super::{prefetch, tile};
use crate::Position;

/// Is told of a search's progress, and may stop it early.
pub(super) trait Observer {
    /// Whether the search can end without running `level`.
    fn is_done(&self, level: u32) -> bool;

    /// `forks`, which may be empty, were discovered at `level`.
    fn discovered(&mut self, tile: usize, forks: u64, level: u32);

    /// The search is likely to reach `tile` soon.
    #[inline(always)]
    fn prefetch(&self, _tile: usize) {}
}

/// How a search ended.
pub(super) enum SearchEnd {
    /// It discovered these `cells` of other terminals.
    Terminal { level: u32, tile: usize, cells: u64 },
    /// The observer stopped it.
    Stopped,
    /// It ran out of cells.
    Exhausted,
}

/// The work that a search has yet to do. Between searches it is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// For each tile, the cells to handle in this level: undiscovered cells
    /// next to a visited one, and discovered cells that are due to be visited.
    pending: Vec<u64>,
    /// A ring buffer of the tiles with pending cells, each at most once. Its
    /// length is a power of two.
    ring: Vec<u32>,
    /// The cells with which the next level starts.
    next: Vec<(u32, u64)>,
    /// The ends of the corridors that were walked ahead of their level,
    /// earliest first.
    arrivals: BinaryHeap<Reverse<Arrival>>,
}

impl Frontier {
    #[inline(always)]
    pub fn prepare_for(&mut self, board: &Board) {
        if self.pending.len() < board.tiles() {
            // Fresh zeroed memory costs nothing until a search comes near it.
            self.pending = vec![0; board.tiles()];
            self.ring = vec![0; board.tiles().next_power_of_two()];
        }
    }

    #[inline(always)]
    pub fn start_at(&mut self, board: &mut Board, who: usize, prisoner: Position) {
        let tile = board.tile_of(prisoner);
        let cell = tile::cell(prisoner.row, prisoner.column);
        board.undiscovered[who][tile] &= !cell;
        self.next.push((tile as u32, cell));
    }

    #[inline(always)]
    pub fn start_outside(&mut self, board: &Board) {
        board.border().for_each(|(tile, cells)| {
            let open = cells & board.undiscovered[OUTSIDE][tile];
            if open != 0 {
                self.next.push((tile as u32, open));
            }
        });
    }

    #[inline(always)]
    pub fn search(
        &mut self,
        planes: &StaticPlanes,
        undiscovered: &mut [u64],
        observer: &mut impl Observer,
    ) -> SearchEnd {
        let tiles = undiscovered.len();
        let doors = &planes.doors[..tiles];
        let forks = &planes.forks[..tiles];
        let terminals = &planes.terminals[..tiles];
        let mut queue = TileQueue {
            pending: &mut self.pending[..tiles],
            ring: &mut self.ring,
            head: 0,
            tail: 0,
        };
        let is_large = tiles > prefetch::CACHED_TILES;
        let mut level = 0;
        let end = 'search: loop {
            if self.next.is_empty() {
                let Some(Reverse(earliest)) = self.arrivals.peek() else {
                    break SearchEnd::Exhausted;
                };
                level = earliest.level;
            }
            if observer.is_done(level) {
                break SearchEnd::Stopped;
            }
            (queue.head, queue.tail) = (0, 0);
            for (index, &(tile, cells)) in self.next.iter().enumerate() {
                if is_large && let Some(&(later, _)) = self.next.get(index + 2 * prefetch::DISTANCE)
                {
                    prefetch::hint(forks, later as usize);
                    prefetch::hint(&*queue.pending, later as usize);
                }
                let tile = tile as usize;
                if forks[tile] != 0 || level == 0 {
                    queue.push(tile, cells);
                    continue;
                }
                for bit in set_bits(cells) {
                    self.arrivals.extend(
                        corridor::walk(planes, undiscovered, tile, 1 << bit, level).map(Reverse),
                    );
                }
            }
            self.next.clear();
            while let Some(&Reverse(arrival)) = self
                .arrivals
                .peek()
                .filter(|earliest| earliest.0.level == level)
            {
                self.arrivals.pop();
                queue.push(
                    arrival.tile as usize,
                    arrival.cell & undiscovered[arrival.tile as usize],
                );
            }

            while let Some((tile, pending)) = queue.pop() {
                if is_large {
                    queue.prefetch(planes, undiscovered, observer);
                }
                let closed_doors = undiscovered[tile] & doors[tile];
                let (visited, around) =
                    tile::flood_fill(pending & !closed_doors, undiscovered[tile] & !closed_doors);
                let discovered = (pending | around) & undiscovered[tile];
                if discovered & terminals[tile] != 0 {
                    break 'search SearchEnd::Terminal {
                        level,
                        tile,
                        cells: discovered & terminals[tile],
                    };
                }
                undiscovered[tile] &= !discovered;
                observer.discovered(tile, discovered & forks[tile], level);
                // Whether there are any is unpredictable, so this does not branch on it.
                let new_doors = discovered & closed_doors;
                let kept = self.next.len() + usize::from(new_doors != 0);
                self.next.push((tile as u32, new_doors));
                self.next.truncate(kept);
                for (neighbour, cells) in planes
                    .neighbours(tile)
                    .into_iter()
                    .zip(tile::across_edges(visited))
                {
                    queue.push(neighbour, cells & undiscovered[neighbour]);
                }
            }
            level += 1;
        };
        while queue.pop().is_some() {}
        self.next.clear();
        self.arrivals.clear();
        end
    }
}

/// A first-in, first-out queue of the tiles that have pending cells.
struct TileQueue<'a> {
    pending: &'a mut [u64],
    ring: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl TileQueue<'_> {
    /// Adds `cells` to the pending cells of `tile`, and queues the tile if it
    /// had none.
    ///
    /// A branch on that would be unpredictable. So this always writes the slot,
    /// and advances the tail only if the tile is to be queued.
    #[inline(always)]
    fn push(&mut self, tile: usize, cells: u64) {
        let before = self.pending[tile];
        self.pending[tile] = before | cells;
        self.ring[self.tail & (self.ring.len() - 1)] = tile as u32;
        self.tail += usize::from(before == 0) & usize::from(cells != 0);
    }

    /// Prefetches the data of a tile further down the queue. A slot past the
    /// tail holds a stale tile, and prefetching that does no harm.
    #[inline(always)]
    fn prefetch(&self, planes: &StaticPlanes, undiscovered: &[u64], observer: &impl Observer) {
        let tile = self.ring[(self.head + prefetch::DISTANCE) & (self.ring.len() - 1)] as usize;
        observer.prefetch(tile);
        for plane in [&planes.doors, &planes.forks, &planes.terminals] {
            prefetch::hint(plane, tile);
        }
        for near in [tile.wrapping_sub(planes.stride), tile, tile + planes.stride] {
            prefetch::hint(undiscovered, near);
            prefetch::hint(&*self.pending, near);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        if self.head == self.tail {
            return None;
        }
        let tile = self.ring[self.head & (self.ring.len() - 1)] as usize;
        self.head += 1;
        Some((tile, std::mem::take(&mut self.pending[tile])))
    }
}
