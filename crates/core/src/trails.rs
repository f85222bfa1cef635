//! A 0-1 breadth-first search that keeps, in one byte a cell, the way back to its
//! start.
//!
//! A run does this once for every map. Whether a neighbour is new is unpredictable,
//! so the search does not branch on that.

use crate::{Map, Position};

/// The node of the outside: the top left corner of the ring around the map.
pub(crate) const OUTSIDE: usize = 0;

/// What it takes to enter a node. Each has a bit of the node's byte.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Blocked = 0,
    Free = 0x10,
    Costly = 0x20,
}

// The other bits of a node's byte.
const UNREACHED: u8 = 0x40;
const RING: u8 = 0x80;
/// How a node was reached: by one of the four steps, or as one of the next two say.
const WAY: u8 = 0x07;
const FROM_OUTSIDE: u8 = 4;
const START: u8 = 5;
/// It replaces the way once a path through the node has been traced.
const TRACED: u8 = 6;

pub(crate) struct Trails {
    marks: Vec<u8>,
    stride: usize,
    /// The cell from which the search first stepped outside.
    exit: Option<usize>,
}

/// Nodes that wait for their turn.
#[derive(Default)]
struct Wave {
    /// Those from `length` on are spare.
    nodes: Vec<u32>,
    length: usize,
}

/// The nodes that a search has reached and not yet left.
#[derive(Default)]
struct Reached {
    at_this_cost: Wave,
    at_next_cost: Wave,
}

/// Adds to a wave. It counts in a copy of the length, which can stay in a register.
struct WaveEnd<'a> {
    nodes: &'a mut [u32],
    length: usize,
    wave_length: &'a mut usize,
}

/// Adds to [`Reached`].
struct Entries<'a> {
    free: WaveEnd<'a>,
    costly: WaveEnd<'a>,
}

impl Trails {
    pub fn new(map: &Map, entry: impl Fn(u8) -> Entry) -> Self {
        let stride = map.width() + 2;
        let mut marks = vec![RING; stride * (map.height() + 2)];
        for (row, symbols) in marks.chunks_exact_mut(stride).skip(1).zip(map.rows()) {
            for (mark, &symbol) in row[1..].iter_mut().zip(symbols) {
                *mark = UNREACHED | entry(symbol) as u8;
            }
        }
        Self {
            marks,
            stride,
            exit: None,
        }
    }

    pub fn set(&mut self, node: usize, entry: Entry) {
        self.marks[node] = UNREACHED | entry as u8;
    }

    pub fn node(&self, position: Position) -> usize {
        (position.row + 1) * self.stride + position.column + 1
    }

    fn position(&self, node: usize) -> Position {
        Position::new(node / self.stride - 1, node % self.stride - 1)
    }

    fn steps(&self) -> [isize; 4] {
        [-(self.stride as isize), self.stride as isize, -1, 1]
    }

    fn is_reached(&self, node: usize) -> bool {
        self.marks[node] & (UNREACHED | RING) == 0
    }

    /// Searches until it has reached all of `goals`. Entering a node costs the same
    /// from every side, so the first way to it is a cheapest one.
    pub fn search(&mut self, start: usize, goals: &[usize]) {
        let mut reached = Reached::default();
        let mut wave = Wave::default();
        if start == OUTSIDE {
            self.step_outside(START, &mut reached);
        } else {
            self.marks[start] = self.marks[start] & !UNREACHED | START;
            reached.at_this_cost.with_room(1).push_if(start, true);
        }
        while !goals.iter().all(|&goal| self.is_reached(goal)) && reached.take(&mut wave) {
            self.advance(&wave.nodes[..wave.length], &mut reached);
        }
    }

    /// Enters the neighbours of `nodes`, which all have the same cost.
    fn advance(&mut self, nodes: &[u32], reached: &mut Reached) {
        let steps = self.steps();
        let mut entries = reached.with_room(steps.len() * nodes.len());
        let marks = self.marks.as_mut_slice();
        let mut exit = None;
        for &node in nodes {
            let node = node as usize;
            let mut around = 0;
            for (way, step) in (0..).zip(steps) {
                let next = node.wrapping_add_signed(step);
                around |= marks[next];
                entries.enter(&mut marks[next], next, way);
            }
            if around & RING != 0 {
                exit.get_or_insert(node);
            }
        }
        drop(entries);
        if exit.is_some() && !self.is_reached(OUTSIDE) {
            self.exit = exit;
            self.step_outside(0, reached);
        }
    }

    /// Reaches the outside, which costs nothing, and enters the border from there.
    fn step_outside(&mut self, way: u8, reached: &mut Reached) {
        self.marks[OUTSIDE] = way;
        let height = self.marks.len() / self.stride;
        let mut entries = reached.with_room(2 * (height + self.stride));
        self.border()
            .for_each(|cell| entries.enter(&mut self.marks[cell], cell, FROM_OUTSIDE));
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

    /// The node before a reached one, unless that is the start or has been traced.
    fn previous(&self, node: usize) -> Option<usize> {
        match self.marks[node] & WAY {
            START | TRACED => None,
            _ if node == OUTSIDE => self.exit,
            FROM_OUTSIDE => Some(OUTSIDE),
            way => Some(node.wrapping_add_signed(-self.steps()[usize::from(way)])),
        }
    }

    /// The cells from `node` back to the start, or none if the search did not
    /// reach it.
    pub fn back_from(&self, node: usize) -> impl Iterator<Item = Position> {
        let first = self.is_reached(node).then_some(node);
        std::iter::successors(first, |&node| self.previous(node))
            .filter(|&node| node != OUTSIDE)
            .map(|node| self.position(node))
    }

    /// The costly cells on the paths from `nodes` back to the start, in reading order.
    pub fn costly_cells_back_from(mut self, nodes: &[usize]) -> Vec<Position> {
        for &last in nodes {
            let mut next = self.is_reached(last).then_some(last);
            while let Some(node) = next {
                next = self.previous(node);
                self.marks[node] = self.marks[node] & !WAY | TRACED;
            }
        }
        memchr::memchr_iter(Entry::Costly as u8 | TRACED, &self.marks)
            .map(|node| self.position(node))
            .collect()
    }
}

impl Reached {
    #[inline]
    fn with_room(&mut self, nodes: usize) -> Entries<'_> {
        Entries {
            free: self.at_this_cost.with_room(nodes),
            costly: self.at_next_cost.with_room(nodes),
        }
    }

    /// Replaces `wave` with the cheapest nodes. Returns whether there are any.
    fn take(&mut self, wave: &mut Wave) -> bool {
        wave.length = 0;
        if self.at_this_cost.length > 0 {
            std::mem::swap(wave, &mut self.at_this_cost);
        } else {
            std::mem::swap(wave, &mut self.at_next_cost);
        }
        wave.length > 0
    }
}

impl Entries<'_> {
    /// Enters `node`, which has this `mark`, unless it is blocked or has been reached.
    #[inline]
    fn enter(&mut self, mark: &mut u8, node: usize, way: u8) {
        let is_free = *mark == UNREACHED | Entry::Free as u8;
        let is_costly = *mark == UNREACHED | Entry::Costly as u8;
        *mark ^= u8::from(is_free | is_costly) * (UNREACHED | way);
        self.free.push_if(node, is_free);
        self.costly.push_if(node, is_costly);
    }
}

impl Wave {
    #[inline]
    fn with_room(&mut self, nodes: usize) -> WaveEnd<'_> {
        /// It is enough for most small maps, which then allocate only once.
        const LEAST: usize = 256;
        if self.nodes.len() < self.length + nodes {
            self.nodes.resize(LEAST.max(2 * (self.length + nodes)), 0);
        }
        WaveEnd {
            nodes: &mut self.nodes,
            length: self.length,
            wave_length: &mut self.length,
        }
    }
}

impl WaveEnd<'_> {
    /// There must be room, whether or not it `is_wanted`.
    #[inline]
    fn push_if(&mut self, node: usize, is_wanted: bool) {
        self.nodes[self.length] = node as u32;
        self.length += usize::from(is_wanted);
    }
}

impl Drop for WaveEnd<'_> {
    fn drop(&mut self) {
        *self.wave_length = self.length;
    }
}
