//! The doors on the cheapest paths from a junction to the terminals.
//!
//! A search from the junction keeps, for each cell, the doors on a cheapest path to it,
//! its own included. That differs by at most one between neighbours, so its remainder
//! by three, the cell's *phase*, is enough to walk back.

use super::super::bits::set_bits;
use super::board::{Board, OUTSIDE};
use super::junction::Junction;
use super::search::{Frontier, Observer};
use super::tile::{self, SIDE, TOP};
use crate::{Map, Position};

const PHASES: usize = 3;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug)]
struct Cells {
    tile: usize,
    bits: u64,
}

/// Where the search has come to a terminal, and through how many doors.
#[derive(Clone, Copy, Debug)]
struct PathEnd {
    cells: Cells,
    doors: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct TileState {
    doors: u64,
    /// The cells at which a path can end.
    goals: Goals,
    /// The discovered cells of each phase.
    phases: [u64; PHASES],
    /// The doors on the paths so far.
    opened: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Goals {
    prisoners: u64,
    border: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Paths {
    tiles: Vec<TileState>,
    prisoners: Vec<PathEnd>,
    /// The cheapest way to the border so far.
    exit: Option<PathEnd>,
    /// The cells from which a walk back has yet to flood.
    stack: Vec<Cells>,
}

impl Paths {
    /// The doors of the escape through a best `junction`, in reading order. `board` must
    /// be freshly loaded with `map`, and is used up.
    pub fn find(
        &mut self,
        board: &mut Board,
        frontier: &mut Frontier,
        map: &Map,
        junction: Junction,
    ) -> Vec<Position> {
        self.load(board, map);
        match junction {
            Junction::Outside => frontier.start_outside(board),
            Junction::Cell(start) => {
                frontier.start_at(board, OUTSIDE, start);
                self.start_at(locate(board, start));
            }
        }
        // This makes the search report every cell, and pass through the prisoners.
        board.planes.forks.fill(u64::MAX);
        board.planes.terminals.fill(0);
        frontier.search(&board.planes, &mut board.undiscovered[OUTSIDE], self);

        while let Some(end) = self.prisoners.pop() {
            self.walk_back(board, end);
        }
        if let (Junction::Cell(_), Some(exit)) = (junction, self.exit) {
            self.walk_back(board, exit);
        }
        self.doors(board)
    }

    fn load(&mut self, board: &Board, map: &Map) {
        self.exit = None;
        self.tiles.clear();
        self.tiles
            .extend(board.planes.doors.iter().map(|&doors| TileState {
                doors,
                ..TileState::default()
            }));
        board
            .border()
            .for_each(|(tile, cells)| self.tiles[tile].goals.border |= cells);
        for &prisoner in map.prisoners() {
            let Cells { tile, bits } = locate(board, prisoner);
            self.tiles[tile].goals.prisoners |= bits;
        }
    }

    /// A door at the start is opened once for all the paths, so none of them counts it.
    fn start_at(&mut self, start: Cells) {
        let state = &mut self.tiles[start.tile];
        state.opened = start.bits & state.doors;
        state.phases[0] = start.bits;
        self.note_ends(start, 0);
    }

    /// Records any of `cells` at which a path ends, after so many `doors`.
    fn note_ends(&mut self, cells: Cells, doors: u32) {
        let goals = self.tiles[cells.tile].goals;
        for bit in set_bits(cells.bits & goals.prisoners) {
            let cells = cells.with_bits(1 << bit);
            self.prisoners.push(PathEnd { cells, doors });
        }
        let cells = cells.with_bits(cells.bits & goals.border);
        if cells.bits != 0 && self.exit.is_none_or(|exit| doors < exit.doors) {
            self.exit = Some(PathEnd { cells, doors });
        }
    }

    /// Opens the doors that lead to `end`, the last first.
    fn walk_back(&mut self, board: &Board, end: PathEnd) {
        self.stack.clear();
        self.stack.push(end.cells);
        for doors in (1..=end.doors).rev() {
            let door = self.find_door(board, phase(doors));
            self.tiles[door.tile].opened |= door.bits;
            self.stack.clear();
            self.push_neighbours(board, door, phase(doors - 1));
        }
    }

    /// Floods from the cells on the stack to a door of their `phase`. It uses up the
    /// floor that it crosses. No other path needs that, or the two could share the door.
    #[inline(always)]
    fn find_door(&mut self, board: &Board, phase: usize) -> Cells {
        loop {
            let cells = self.stack.pop().expect("the search came through a door");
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

    /// The doors on all the paths, in reading order.
    fn doors(&self, board: &Board) -> Vec<Position> {
        let count: u32 = self
            .tiles
            .iter()
            .map(|state| state.opened.count_ones())
            .sum();
        let mut doors = Vec::with_capacity(count as usize);
        // The first band is padding.
        for (band, tiles) in self.tiles.chunks(board.planes.stride).skip(1).enumerate() {
            let in_band = tiles.iter().fold(0, |all, state| all | state.opened);
            for row in (0..SIDE).filter(|row| in_band & TOP << row != 0) {
                for (across, state) in tiles.iter().enumerate() {
                    doors.extend(set_bits(state.opened & TOP << row).map(|bit| {
                        Position::new(band * SIDE + row, across * SIDE + bit as usize / SIDE)
                    }));
                }
            }
        }
        doors
    }
}

impl Observer for Paths {
    #[inline(always)]
    fn is_done(&self, _level: u32) -> bool {
        self.prisoners.len() == 2 && self.exit.is_some()
    }

    #[inline(always)]
    fn discovered(&mut self, tile: usize, cells: u64, level: u32) {
        let state = &mut self.tiles[tile];
        let floor = Cells {
            tile,
            bits: cells & !state.doors,
        };
        let doors = Cells {
            tile,
            bits: cells & state.doors,
        };
        state.phases[phase(level)] |= floor.bits;
        state.phases[phase(level + 1)] |= doors.bits;
        if cells & (state.goals.prisoners | state.goals.border) != 0 {
            self.note_ends(floor, level);
            self.note_ends(doors, level + 1);
        }
    }
}

impl Cells {
    #[inline(always)]
    fn with_bits(self, bits: u64) -> Self {
        Self { bits, ..self }
    }
}

#[inline(always)]
fn phase(doors: u32) -> usize {
    doors as usize % PHASES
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
