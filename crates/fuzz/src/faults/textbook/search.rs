//! The searches, and the mistakes made in them.

use std::collections::VecDeque;

use jailbreak_harness::Verdict;

use super::{Abort, FaultId, STRIDE, Textbook, UNSEEN};

const MOVES: [(isize, isize); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

impl Textbook {
    pub(super) fn search_from_outside(&mut self) -> Result<(), Abort> {
        let entrances: Vec<usize> =
            self.cells().filter(|&cell| self.depth(cell) == 1 && self.grid[cell] != b'*').collect();
        match self.id {
            Some(FaultId::OneEntrance) => {
                self.spread(0, &entrances[..1], i32::from(self.grid[entrances[0]] == b'#'))
            }
            Some(FaultId::BorderDoorsFree) => self.spread(0, &entrances, 0),
            Some(FaultId::SearchFromEveryExit) => {
                // The searches would find what one from the outside finds, so only their cost is simulated.
                let before = self.steps;
                self.search(0, 0)?;
                self.spend(entrances.len() * (self.steps - before) as usize)
            }
            _ => self.search(0, 0),
        }
    }

    pub(super) fn search(&mut self, who: usize, start: usize) -> Result<(), Abort> {
        match self.id {
            Some(FaultId::RepeatedSweeps) => self.sweep(who, start),
            Some(FaultId::DeepRecursion) if self.recursion_depth(who, start) > 1000 => {
                Err((Verdict::Crash, "it overflows the stack"))
            }
            _ => self.spread(who, &[start], 0),
        }
    }

    /// The cells that the search believes it may step to from `cell`.
    fn moves(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (rows, columns) = match self.id {
            Some(FaultId::SidesSwapped) => (self.height.min(self.width) + 2, self.height.min(self.width) + 2),
            Some(FaultId::BoundsCheckAt100) => (self.height + 2, self.width.min(99) + 2),
            _ => (self.height + 2, self.width + 2),
        };
        let (row, column) = (cell / STRIDE, cell % STRIDE);
        MOVES[..if self.has(FaultId::DiagonalMoves) { 8 } else { 4 }]
            .iter()
            .map(move |&(down, right)| (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
            .filter(move |&(row, column)| row < rows && column < columns)
            .map(|(row, column)| row * STRIDE + column)
    }

    /// `None` if search number `who` believes that it cannot enter `cell`.
    fn cost(&self, who: usize, cell: usize) -> Option<i32> {
        let stays_inside =
            self.has(FaultId::OneEntrance) || (self.has(FaultId::NeverMeetsOutside) && who > 0);
        match self.grid[cell] {
            b'*' => None,
            b'$' if self.has(FaultId::PrisonerBlocks) => None,
            _ if stays_inside && self.depth(cell) == 0 => None,
            symbol => Some(i32::from(symbol == b'#')),
        }
    }

    fn spread(&mut self, who: usize, starts: &[usize], paid: i32) -> Result<(), Abort> {
        let mut queue: VecDeque<(usize, i32)> = starts.iter().map(|&start| (start, paid)).collect();
        for &start in starts {
            self.distances[who][start] = paid;
        }
        let mut pushes = 0;
        while let Some((cell, queued)) = queue.pop_front() {
            self.spend(if self.has(FaultId::SortsItsQueue) { 1 + queue.len() } else { 1 })?;
            if self.has(FaultId::MarksWhenPopped) {
                self.distances[who][cell] = queued.min(self.distances[who][cell]);
            } else if queued > self.distances[who][cell] {
                continue;
            }
            for next in self.moves(cell) {
                let Some(cost) = self.cost(who, next) else { continue };
                let (old, new) = (self.distances[who][next], queued + cost);
                if old != UNSEEN && !(self.has(FaultId::QueueThatReRelaxes) && new < old) {
                    continue;
                }
                if !self.has(FaultId::MarksWhenPopped) {
                    self.distances[who][next] = new;
                }
                self.came_from[next] = cell;
                pushes += 1;
                match self.id {
                    Some(FaultId::PlainQueue | FaultId::QueueThatReRelaxes) => queue.push_back((next, new)),
                    _ if cost == 0 || self.has(FaultId::DepthFirst) => queue.push_front((next, new)),
                    _ => queue.push_back((next, new)),
                }
            }
            if self.has(FaultId::SmallQueue) && pushes >= 100 * 100 {
                return Err((Verdict::Crash, "it writes past the end of its queue"));
            } else if queue.len() > 1 << 20 {
                return Err((Verdict::MemoryLimit, "its queue grows exponentially"));
            }
        }
        Ok(())
    }

    /// Passes over the whole grid until nothing changes.
    fn sweep(&mut self, who: usize, start: usize) -> Result<(), Abort> {
        self.distances[who][start] = 0;
        let open: Vec<(usize, i32)> =
            self.cells().filter_map(|cell| Some((cell, self.cost(who, cell)?))).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            self.spend((self.height + 2) * (self.width + 2))?;
            for &(cell, cost) in &open {
                let nearest = self.moves(cell).map(|next| self.distances[who][next]).fold(UNSEEN, i32::min);
                if nearest.saturating_add(cost) < self.distances[who][cell] {
                    (self.distances[who][cell], has_changed) = (nearest + cost, true);
                }
            }
        }
        Ok(())
    }

    /// How deep a recursive flood of the floor around `start` would go.
    fn recursion_depth(&self, who: usize, start: usize) -> usize {
        let mut seen = vec![false; self.grid.len()];
        let (mut stack, mut deepest) = (vec![start], 0);
        while let Some(&cell) = stack.last() {
            seen[cell] = true;
            deepest = stack.len().max(deepest);
            match self.moves(cell).find(|&next| !seen[next] && self.cost(who, next) == Some(0)) {
                Some(next) => stack.push(next),
                None => _ = stack.pop(),
            }
        }
        deepest
    }

    /// Turns the doors on the first prisoner's cheapest way out to floor.
    pub(super) fn open_way_out(&mut self) {
        let mut cell = 0;
        while cell != self.prisoners[0] {
            self.grid[cell] = b'.';
            cell = self.came_from[cell];
        }
    }
}
