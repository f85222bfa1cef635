//! The searches, and the mistakes made in them.

use std::collections::VecDeque;

use jailbreak_harness::Verdict;

use super::{Abort, FaultId, STRIDE, Textbook, UNSEEN};

const ROW: isize = STRIDE as isize;
const MOVES: [isize; 8] = [-ROW, ROW, -1, 1, -ROW - 1, -ROW + 1, ROW - 1, ROW + 1];

/// For each cell, what a search believes that entering it costs, or `None` if
/// it believes that it cannot.
struct Costs {
    cells: Vec<Option<u8>>,
    moves: Vec<isize>,
}

impl Costs {
    /// The cells that the search may step to from `cell`, each with its cost.
    fn steps(&self, cell: usize) -> impl Iterator<Item = (usize, i32)> {
        let neighbours = self
            .moves
            .iter()
            .map(move |&step| cell.wrapping_add_signed(step));
        neighbours.filter_map(|next| Some((next, (*self.cells.get(next)?)?.into())))
    }
}

impl Textbook {
    pub(super) fn search_from_outside(&mut self) -> Result<(), Abort> {
        let entrances: Vec<usize> = self
            .cells()
            .filter(|&cell| self.depth(cell) == 1 && self.grid[cell] != b'*')
            .collect();
        match self.id {
            Some(FaultId::OneEntrance) => self.spread(
                0,
                &entrances[..1],
                i32::from(self.grid[entrances[0]] == b'#'),
            ),
            Some(FaultId::BorderDoorsFree) => self.spread(0, &entrances, 0),
            Some(FaultId::SearchFromEveryExit) => {
                // The searches would find what one from the outside finds, so
                // only their cost is simulated.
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

    /// What search number `who` believes.
    fn costs(&self, who: usize) -> Costs {
        let (rows, columns) = match self.id {
            Some(FaultId::SidesSwapped) => (
                self.height.min(self.width) + 2,
                self.height.min(self.width) + 2,
            ),
            Some(FaultId::BoundsCheckAt100) => (self.height + 2, self.width.min(99) + 2),
            Some(FaultId::RingCutOff) => {
                let (rows, columns) = [(1, 1), (1, 2), (2, 1), (0, 0)][self.variant.form];
                (self.height + rows, self.width + columns)
            }
            _ => (self.height + 2, self.width + 2),
        };
        let stays_inside =
            self.has(FaultId::OneEntrance) || (self.has(FaultId::NeverMeetsOutside) && who > 0);
        let mut cells = vec![None; rows * STRIDE];
        for cell in (0..rows).flat_map(|row| row * STRIDE..row * STRIDE + columns) {
            cells[cell] = match self.grid[cell] {
                b'*' => None,
                b'$' if self.has(FaultId::PrisonerBlocks) => None,
                b'$' if self.has(FaultId::PrisonerCostsADoor) => Some(1),
                _ if stays_inside && self.depth(cell) == 0 => None,
                symbol => Some((symbol == b'#').into()),
            };
        }
        let mut moves = MOVES[..if self.has(FaultId::DiagonalMoves) {
            8
        } else {
            4
        }]
            .to_vec();
        // The first 24 orders give each permutation once.
        let order = self.variant.order;
        for (place, offset) in [order % 4, order / 4 % 3, order / 12 % 2]
            .into_iter()
            .enumerate()
        {
            moves.swap(place, place + offset);
        }
        if self.has(FaultId::MissingDirection) {
            moves.remove(self.variant.form);
        }
        Costs { cells, moves }
    }

    fn spread(&mut self, who: usize, starts: &[usize], paid: i32) -> Result<(), Abort> {
        let mut queue: VecDeque<(usize, i32)> = starts.iter().map(|&start| (start, paid)).collect();
        for &start in starts {
            self.distances[who][start] = paid;
        }
        let (costs, mut pushes) = (self.costs(who), 0);
        let improves = matches!(
            (self.id, self.variant.form),
            (
                Some(FaultId::QueueThatReRelaxes | FaultId::PaysOnLeaving),
                _
            ) | (Some(FaultId::DistancesKept), 1)
        );
        while let Some((cell, queued)) = queue.pop_front() {
            self.spend(if self.has(FaultId::SortsItsQueue) {
                1 + queue.len()
            } else {
                1
            })?;
            if self.has(FaultId::MarksWhenPopped) {
                self.distances[who][cell] = queued.min(self.distances[who][cell]);
            } else if queued > self.distances[who][cell] {
                continue;
            }
            for (next, cost) in costs.steps(cell) {
                let cost = if self.has(FaultId::PaysOnLeaving) {
                    (self.grid[cell] == b'#').into()
                } else {
                    cost
                };
                let (old, new) = (self.distances[who][next], queued + cost);
                if old != UNSEEN && !(improves && new < old) {
                    continue;
                }
                if !self.has(FaultId::MarksWhenPopped) {
                    self.distances[who][next] = new;
                }
                self.came_from[next] = cell;
                pushes += 1;
                match self.id {
                    Some(FaultId::PlainQueue | FaultId::QueueThatReRelaxes) => {
                        queue.push_back((next, new))
                    }
                    _ if (cost == 0) != self.has(FaultId::DequeEndsSwapped)
                        || self.has(FaultId::DepthFirst) =>
                    {
                        queue.push_front((next, new));
                    }
                    _ => queue.push_back((next, new)),
                }
            }
            if self.has(FaultId::SmallQueue) && pushes >= 100 * 100 {
                return Err((Verdict::Crash, "it writes past the end of its queue"));
            } else if queue.len() > 1 << 20 {
                return Err((Verdict::MemoryLimit, "its queue grows exponentially"));
            }
        }
        if self.has(FaultId::OpensEveryDoor) {
            for cell in self
                .cells()
                .filter(|&cell| self.distances[who][cell] != UNSEEN)
            {
                self.grid[cell] = b'.';
            }
        }
        Ok(())
    }

    /// Passes over the whole grid until nothing changes.
    fn sweep(&mut self, who: usize, start: usize) -> Result<(), Abort> {
        self.distances[who][start] = 0;
        let costs = self.costs(who);
        let open: Vec<(usize, i32)> = self
            .cells()
            .filter_map(|cell| Some((cell, costs.cells[cell]?.into())))
            .collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            self.spend((self.height + 2) * (self.width + 2))?;
            for &(cell, cost) in &open {
                let nearest = costs
                    .steps(cell)
                    .map(|(next, _)| self.distances[who][next])
                    .fold(UNSEEN, i32::min);
                if nearest.saturating_add(cost) < self.distances[who][cell] {
                    (self.distances[who][cell], has_changed) = (nearest + cost, true);
                }
            }
        }
        Ok(())
    }

    /// How deep a recursive flood of the floor around `start` would go.
    fn recursion_depth(&self, who: usize, start: usize) -> usize {
        let (costs, mut seen) = (self.costs(who), vec![false; self.grid.len()]);
        let (mut stack, mut deepest) = (vec![start], 0);
        while let Some(&cell) = stack.last() {
            seen[cell] = true;
            deepest = stack.len().max(deepest);
            match costs
                .steps(cell)
                .find(|&(next, cost)| !seen[next] && cost == 0)
            {
                Some((next, _)) => stack.push(next),
                None => _ = stack.pop(),
            }
        }
        deepest
    }
}
