//! Which doors to open, and the way each prisoner then walks.

use std::collections::VecDeque;

use crate::solvers::Bitboard;
use crate::solvers::bitboard::Junction;
use crate::symbols::{DOOR, WALL};
use crate::{Map, Position, SolveError};

/// A smallest set of doors that frees both prisoners.
///
/// ```
/// use jailbreak_core::{Escape, Map, Position, check_escape};
///
/// let map: Map = "*#*#* *$*$* *****".parse()?;
/// let escape = Escape::find(&map)?;
/// assert_eq!(escape.doors(), [Position::new(0, 1), Position::new(0, 3)]);
/// check_escape(&map, escape.doors(), escape.answer())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    doors: Vec<Position>,
}

impl Escape {
    /// Finds an escape in O(cells) time. Which of several equally small ones it
    /// is may change between releases.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is none.
    pub fn find(map: &Map) -> Result<Self, SolveError> {
        Bitboard::new().escape(map)
    }

    /// The doors on cheapest paths from a best junction to the three terminals.
    fn through(map: &Map, junction: Junction) -> Self {
        let mut trails = Trails::new(map);
        let terminals = [
            OUTSIDE,
            trails.node(map.prisoners()[0]),
            trails.node(map.prisoners()[1]),
        ];
        let start = match junction {
            Junction::Outside => OUTSIDE,
            Junction::Cell(position) => trails.node(position),
        };
        trails.search(start, &terminals, |symbol| symbol == DOOR);
        let mut doors: Vec<Position> = terminals
            .into_iter()
            .flat_map(|terminal| trails.back_from(terminal))
            .filter(|&position| map.symbols()[map.index(position)] == DOOR)
            .collect();
        doors.sort_unstable();
        doors.dedup();
        Self { doors }
    }

    /// The doors to open, in reading order.
    pub fn doors(&self) -> &[Position] {
        &self.doors
    }

    /// The number of doors.
    pub fn answer(&self) -> u32 {
        self.doors.len() as u32
    }

    /// For each prisoner, a shortest walk through the opened doors: every cell
    /// from the prisoner's own to one on the border. O(cells).
    ///
    /// `map` must be the map that this escape was found for. On another, a
    /// route may be empty.
    pub fn routes(&self, map: &Map) -> Vec<Vec<Position>> {
        let mut trails = Trails::new(map);
        for position in map
            .positions()
            .filter(|&at| map.symbols()[map.index(at)] == DOOR)
        {
            if self.doors.binary_search(&position).is_err() {
                let node = trails.node(position);
                trails.marks[node] = WALL;
            }
        }
        let prisoners: Vec<usize> = map.prisoners().iter().map(|&at| trails.node(at)).collect();
        trails.search(OUTSIDE, &prisoners, |_| true);
        prisoners
            .into_iter()
            .map(|node| trails.back_from(node).collect())
            .collect()
    }
}

impl Bitboard {
    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        self.best_junction(map)
            .map(|(_, junction)| Escape::through(map, junction))
    }
}

/// The node of the outside: the top left corner of the ring around the map.
const OUTSIDE: usize = 0;

// A search overwrites each symbol with how it got there. Marks 0 to 3 index
// `Trails::steps`.
const FROM_OUTSIDE: u8 = 4;
const START: u8 = 5;
const RING: u8 = b' ';

/// A breadth-first search that keeps, in one byte a cell, the way back to its
/// start.
struct Trails {
    marks: Vec<u8>,
    stride: usize,
    /// The cell from which the search first stepped outside.
    exit: Option<usize>,
}

impl Trails {
    fn new(map: &Map) -> Self {
        let stride = map.width() + 2;
        let mut marks = vec![RING; stride * (map.height() + 2)];
        for (row, symbols) in marks.chunks_exact_mut(stride).skip(1).zip(map.rows()) {
            row[1..stride - 1].copy_from_slice(symbols);
        }
        Self {
            marks,
            stride,
            exit: None,
        }
    }

    fn node(&self, position: Position) -> usize {
        (position.row + 1) * self.stride + position.column + 1
    }

    fn steps(&self) -> [isize; 4] {
        [-(self.stride as isize), self.stride as isize, -1, 1]
    }

    fn is_reached(&self, node: usize) -> bool {
        self.marks[node] <= START
    }

    /// Searches until it has reached all of `goals`. Entering a symbol costs
    /// one if it `is_costly`, else nothing.
    fn search(&mut self, start: usize, goals: &[usize], is_costly: impl Fn(u8) -> bool) {
        let mut deque = VecDeque::from([start as u32]);
        let enter = |deque: &mut VecDeque<u32>, marks: &mut [u8], node: usize, mark: u8| {
            let symbol = marks[node];
            if symbol > START && symbol != WALL {
                marks[node] = mark;
                if is_costly(symbol) {
                    deque.push_back(node as u32);
                } else {
                    deque.push_front(node as u32);
                }
            }
        };
        self.marks[start] = START;
        while let Some(node) = deque.pop_front() {
            let node = node as usize;
            if goals.iter().all(|&goal| self.is_reached(goal)) {
                return;
            }
            if node == OUTSIDE {
                for cell in self.border() {
                    enter(&mut deque, &mut self.marks, cell, FROM_OUTSIDE);
                }
                continue;
            }
            for (mark, step) in (0..).zip(self.steps()) {
                let next = node.wrapping_add_signed(step);
                if self.marks[next] != RING {
                    enter(&mut deque, &mut self.marks, next, mark);
                } else if !self.is_reached(OUTSIDE) {
                    self.exit = Some(node);
                    enter(&mut deque, &mut self.marks, OUTSIDE, mark);
                }
            }
        }
    }

    fn border(&self) -> impl Iterator<Item = usize> + use<> {
        let stride = self.stride;
        let last_row = self.marks.len() - 2 * self.stride;
        let ends = (1..stride - 1).flat_map(move |column| [stride + column, last_row + column]);
        let sides = (stride..=last_row)
            .step_by(stride)
            .flat_map(move |row| [row + 1, row + stride - 2]);
        ends.chain(sides)
    }

    /// The cells from `node` back to the start, or none if the search did not
    /// reach it.
    fn back_from(&self, node: usize) -> impl Iterator<Item = Position> {
        let previous = |&node: &usize| match self.marks[node] {
            START => None,
            _ if node == OUTSIDE => self.exit,
            FROM_OUTSIDE => Some(OUTSIDE),
            mark => Some(node.wrapping_add_signed(-self.steps()[usize::from(mark)])),
        };
        std::iter::successors(self.is_reached(node).then_some(node), previous)
            .filter(|&node| node != OUTSIDE)
            .map(|node| Position::new(node / self.stride - 1, node % self.stride - 1))
    }
}
