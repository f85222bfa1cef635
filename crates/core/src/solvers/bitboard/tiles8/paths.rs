//! The doors on the cheapest paths from one cell to some others.
//!
//! A search keeps each cell's *level*: the doors on a cheapest path to it, its own
//! included. The levels of neighbours differ by at most one, so their remainders by
//! three are enough to walk back.

use super::super::bits::set_bits;
use super::board::{Board, OUTSIDE};
use super::tile::{self, SIDE, TOP};
use crate::Position;

const PHASES: usize = 3;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug)]
struct Cells {
    tile: usize,
    bits: u64,
}

/// Where a search has come to a goal.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    cells: Cells,
    level: usize,
}

/// What is known of one tile, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
struct TileState {
    doors: u64,
    border: u64,
    /// The doors on the paths so far.
    opened: u64,
    undiscovered: u64,
    /// The discovered cells, by the remainder of their level.
    phases: [u64; PHASES],
    /// Whether the tile is in the queue of the even levels, and of the odd ones.
    is_queued: [bool; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Paths {
    tiles: Vec<TileState>,
    /// The tiles with cells to visit at an even level, and at an odd one.
    queues: [Vec<u32>; 2],
    /// Where the search first came to the border.
    exit: Option<Arrival>,
    /// The cells from which a walk back has yet to flood.
    stack: Vec<Cells>,
}

impl Paths {
    /// Starts with no paths on `board`, which must be freshly loaded.
    pub fn load(&mut self, board: &Board) {
        self.tiles.clear();
        self.tiles
            .extend(board.planes.doors.iter().map(|&doors| TileState {
                doors,
                ..TileState::default()
            }));
        board
            .border()
            .for_each(|(tile, cells)| self.tiles[tile].border |= cells);
    }

    /// Adds a path from `start` to the border, and one to each of `prisoners`. They
    /// must belong to a smallest escape, so they share only what costs nothing.
    pub fn add(&mut self, board: &Board, start: Position, prisoners: &[Position]) {
        let start = locate(board, start);
        self.begin(board, start);
        let mut unreached: Vec<Cells> = prisoners.iter().map(|&at| locate(board, at)).collect();
        let mut arrivals = Vec::new();
        let mut level = 0;
        while (self.exit.is_none() || !unreached.is_empty()) && self.visit_level(board, level) {
            let found = unreached.extract_if(.., |cells| {
                self.tiles[cells.tile].undiscovered & cells.bits == 0
            });
            arrivals.extend(found.map(|cells| Arrival { cells, level }));
            level += 1;
        }
        for arrival in arrivals.into_iter().chain(self.exit) {
            self.walk_back(board, arrival);
        }
    }

    /// The doors on all the paths, in reading order.
    pub fn doors(&self, board: &Board) -> Vec<Position> {
        let stride = board.planes.stride;
        let mut doors = Vec::new();
        for (band, tiles) in self.tiles.chunks(stride).enumerate() {
            let in_band = tiles.iter().fold(0, |all, state| all | state.opened);
            for row in (0..SIDE)
                .map(|row| TOP << row)
                .filter(|row| in_band & row != 0)
            {
                for (tile, state) in (band * stride..).zip(tiles) {
                    doors.extend(set_bits(state.opened & row).map(|bit| board.position(tile, bit)));
                }
            }
        }
        doors
    }

    fn begin(&mut self, board: &Board, start: Cells) {
        for (state, &open) in self.tiles.iter_mut().zip(&board.undiscovered[OUTSIDE]) {
            state.undiscovered = open;
            state.phases = [0; PHASES];
            state.is_queued = [false; 2];
        }
        self.queues.iter_mut().for_each(Vec::clear);
        self.exit = None;
        let state = &mut self.tiles[start.tile];
        state.opened |= start.bits & state.doors;
        state.undiscovered &= !start.bits;
        self.enqueue(start, 0);
    }

    /// Returns whether the level has any cells.
    fn visit_level(&mut self, board: &Board, level: usize) -> bool {
        let mut visits = 0;
        while let Some(&tile) = self.queues[level % 2].get(visits) {
            self.visit(board, tile as usize, level);
            visits += 1;
        }
        self.queues[level % 2].clear();
        visits > 0
    }

    /// The tile's cells of earlier levels in the same phase have no undiscovered
    /// neighbours, so visiting them again does no harm.
    #[inline(always)]
    fn visit(&mut self, board: &Board, tile: usize, level: usize) {
        let state = &mut self.tiles[tile];
        let phase = &mut state.phases[level % PHASES];
        let (visited, around) = tile::flood_fill(*phase, state.undiscovered & !state.doors);
        *phase = visited;
        state.undiscovered &= !visited;
        state.is_queued[level % 2] = false;
        if self.exit.is_none() && visited & state.border != 0 {
            let bits = visited & state.border;
            let cells = Cells { tile, bits };
            self.exit = Some(Arrival { cells, level });
        }
        self.discover(Cells { tile, bits: around }, level);
        for cells in across_edges(board, tile, visited) {
            self.discover(cells, level);
        }
    }

    /// `cells` are next to some of `level`.
    #[inline(always)]
    fn discover(&mut self, cells: Cells, level: usize) {
        let state = &mut self.tiles[cells.tile];
        let new = cells.bits & state.undiscovered;
        if new != 0 {
            let doors = state.doors;
            state.undiscovered &= !new;
            self.enqueue(cells.with_bits(new & !doors), level);
            self.enqueue(cells.with_bits(new & doors), level + 1);
        }
    }

    /// Whether the tile has to join the queue is unpredictable, so this does not
    /// branch on it.
    #[inline(always)]
    fn enqueue(&mut self, cells: Cells, level: usize) {
        let state = &mut self.tiles[cells.tile];
        let queue = &mut self.queues[level % 2];
        let joins = (cells.bits != 0) & !state.is_queued[level % 2];
        state.phases[level % PHASES] |= cells.bits;
        state.is_queued[level % 2] |= joins;
        let length = queue.len() + usize::from(joins);
        queue.push(cells.tile as u32);
        queue.truncate(length);
    }

    /// Opens one door of each level, from that of `arrival` down.
    fn walk_back(&mut self, board: &Board, arrival: Arrival) {
        self.stack.clear();
        self.stack.push(arrival.cells);
        for level in (1..=arrival.level).rev() {
            let door = self.find_door(board, level % PHASES);
            self.tiles[door.tile].opened |= door.bits;
            self.stack.clear();
            self.push_neighbours(board, door, (level - 1) % PHASES);
        }
    }

    /// Floods from the cells on the stack to a door of their level. It uses up the
    /// floor that it crosses.
    #[inline(always)]
    fn find_door(&mut self, board: &Board, phase: usize) -> Cells {
        loop {
            let cells = self.stack.pop().expect("a level begins at a door");
            let state = &mut self.tiles[cells.tile];
            let floor = state.phases[phase] & !state.doors;
            let (visited, around) = tile::flood_fill(cells.bits & floor, floor);
            let doors = (cells.bits | around) & state.phases[phase] & state.doors;
            if doors != 0 {
                return cells.with_bits(1 << doors.trailing_zeros());
            }
            state.phases[phase] &= !visited;
            self.push_neighbours(board, cells.with_bits(visited), phase);
        }
    }

    /// Puts on the stack the cells of `phase` that are next to `cells`.
    #[inline(always)]
    fn push_neighbours(&mut self, board: &Board, cells: Cells, phase: usize) {
        let [above, below, left, right] = across_edges(board, cells.tile, cells.bits);
        let within = cells.with_bits(tile::adjacent(cells.bits));
        for next in [above, below, left, right, within] {
            let bits = next.bits & self.tiles[next.tile].phases[phase];
            if bits != 0 {
                self.stack.push(next.with_bits(bits));
            }
        }
    }
}

impl Cells {
    #[inline(always)]
    fn with_bits(self, bits: u64) -> Self {
        Self { bits, ..self }
    }
}

fn locate(board: &Board, position: Position) -> Cells {
    Cells {
        tile: board.tile_of(position),
        bits: tile::cell(position.row, position.column),
    }
}

/// The cells of the four tiles around `tile` that are next to its `bits`.
#[inline(always)]
fn across_edges(board: &Board, tile: usize, bits: u64) -> [Cells; 4] {
    let tiles = board.planes.neighbours(tile);
    let edges = tile::across_edges(bits);
    std::array::from_fn(|side| Cells {
        tile: tiles[side],
        bits: edges[side],
    })
}
