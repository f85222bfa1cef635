//! The searches, and the mistakes made in them.

use std::collections::VecDeque;

use super::flaw::{Flaw, Origin};
use super::site::Site;
use super::state::{Abort, DOOR, FLOOR, OUTSIDE, Textbook, UNSEEN, WALL};

/// Python's default.
const RECURSION_LIMIT: usize = 1000;

/// The entries of a queue that has no room for the ring.
const SMALL_QUEUE: usize = 100 * 100;

/// A queue that is longer than this is taken to fill the memory.
const LONGEST_QUEUE: usize = 1 << 20;

/// How a search treats its queue and its distances.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate habit")]
struct Habits {
    /// Whether a step that costs nothing goes on the front of the deque.
    free_steps_first: bool,
    /// Whether a step through a door does.
    paid_steps_first: bool,
    /// Whether it lowers the distance of a cell that it has seen.
    improves: bool,
    marks_when_popped: bool,
    pays_on_leaving: bool,
    sorts_its_queue: bool,
    most_pushes: usize,
}

impl Habits {
    const RIGHT: Self = Self {
        free_steps_first: true,
        paid_steps_first: false,
        improves: false,
        marks_when_popped: false,
        pays_on_leaving: false,
        sorts_its_queue: false,
        most_pushes: usize::MAX,
    };

    fn with(self, flaw: Flaw) -> Self {
        let mut habits = self;
        match flaw {
            Flaw::PlainQueue => habits.free_steps_first = false,
            Flaw::QueueThatReRelaxes => {
                habits.free_steps_first = false;
                habits.improves = true;
            }
            Flaw::DepthFirst => habits.paid_steps_first = true,
            Flaw::DequeEndsSwapped => {
                habits.free_steps_first = false;
                habits.paid_steps_first = true;
            }
            Flaw::PaysOnLeaving => {
                habits.pays_on_leaving = true;
                habits.improves = true;
            }
            Flaw::DistancesKept { improves } => habits.improves = improves,
            Flaw::MarksWhenPopped => habits.marks_when_popped = true,
            Flaw::SortsItsQueue => habits.sorts_its_queue = true,
            Flaw::SmallQueue => habits.most_pushes = SMALL_QUEUE,
            _ => {}
        }
        habits
    }

    fn goes_first(self, cost: i32) -> bool {
        if cost == 0 {
            self.free_steps_first
        } else {
            self.paid_steps_first
        }
    }
}

impl Textbook {
    pub(crate) fn search_from_outside(&mut self) -> Result<(), Abort> {
        match self.flaw_at(Site::Outside) {
            Some(Flaw::OneEntrance) => {
                let entrance = self.entrances().first().copied().unwrap_or(OUTSIDE);
                let paid = i32::from(self.grid[entrance] == DOOR);
                self.zero_one_bfs(Origin::Outside, &[entrance], paid)
            }
            Some(Flaw::BorderDoorsFree) => self.zero_one_bfs(Origin::Outside, &self.entrances(), 0),
            Some(Flaw::SearchFromEveryExit) => {
                // The searches would find what one from the outside finds, so
                // only their cost is simulated.
                let before = self.steps;
                self.search(Origin::Outside, OUTSIDE)?;
                let one_search = (self.steps - before) as usize;
                self.spend(self.entrances().len() * one_search)
            }
            _ => self.search(Origin::Outside, OUTSIDE),
        }
    }

    /// The cells on the map's border that are not walls.
    fn entrances(&self) -> Vec<usize> {
        self.cells()
            .filter(|&cell| self.depth(cell) == 1 && self.grid[cell] != WALL)
            .collect()
    }

    /// Fills in the distances of `origin`, from the cell `start`.
    pub(crate) fn search(&mut self, origin: Origin, start: usize) -> Result<(), Abort> {
        match self.flaw_at(Site::Search) {
            Some(Flaw::RepeatedSweeps) => self.sweep(origin, start),
            Some(Flaw::DeepRecursion) if self.recursion_depth(origin, start) > RECURSION_LIMIT => {
                Err(Abort::StackOverflow)
            }
            Some(Flaw::OpensEveryDoor { .. }) => {
                self.zero_one_bfs(origin, &[start], 0)?;
                self.open_reached_doors(origin);
                Ok(())
            }
            _ => self.zero_one_bfs(origin, &[start], 0),
        }
    }

    /// Each of `starts` begins at the distance `paid`.
    fn zero_one_bfs(&mut self, origin: Origin, starts: &[usize], paid: i32) -> Result<(), Abort> {
        let habits = self.flaws().fold(Habits::RIGHT, Habits::with);
        let terrain = self.terrain(origin);
        let table = origin as usize;
        let mut queue = VecDeque::new();
        for &start in starts {
            self.distances[table][start] = paid;
            queue.push_back((start, paid));
        }

        let mut pushes = 0;
        while let Some((cell, queued)) = queue.pop_front() {
            let sorting = if habits.sorts_its_queue {
                queue.len()
            } else {
                0
            };
            self.spend(1 + sorting)?;
            let distances = &mut self.distances[table];
            if habits.marks_when_popped {
                distances[cell] = distances[cell].min(queued);
            } else if queued > distances[cell] {
                continue;
            }

            for (next, mut cost) in terrain.steps(cell) {
                if habits.pays_on_leaving {
                    cost = (self.grid[cell] == DOOR).into();
                }
                let distance = queued + cost;
                let is_improved = habits.improves && distance < distances[next];
                if distances[next] != UNSEEN && !is_improved {
                    continue;
                }
                if !habits.marks_when_popped {
                    distances[next] = distance;
                }
                self.came_from[next] = cell;
                pushes += 1;
                if habits.goes_first(cost) {
                    queue.push_front((next, distance));
                } else {
                    queue.push_back((next, distance));
                }
            }

            if pushes >= habits.most_pushes {
                return Err(Abort::QueueOverrun);
            }
            if queue.len() > LONGEST_QUEUE {
                return Err(Abort::QueueExplodes);
            }
        }
        Ok(())
    }

    fn open_reached_doors(&mut self, origin: Origin) {
        for cell in self.cells() {
            if self.distances_from(origin)[cell] != UNSEEN {
                self.grid[cell] = FLOOR;
            }
        }
    }

    /// Passes over the whole grid until nothing changes.
    fn sweep(&mut self, origin: Origin, start: usize) -> Result<(), Abort> {
        let terrain = self.terrain(origin);
        let open: Vec<(usize, i32)> = self
            .cells()
            .filter_map(|cell| Some((cell, terrain.cost(cell)?)))
            .collect();
        self.distances[origin as usize][start] = 0;

        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            self.spend((self.height + 2) * (self.width + 2))?;
            let distances = &mut self.distances[origin as usize];
            for &(cell, cost) in &open {
                let neighbours = terrain.steps(cell).map(|(next, _)| distances[next]);
                let distance = neighbours.fold(UNSEEN, i32::min).saturating_add(cost);
                if distance < distances[cell] {
                    distances[cell] = distance;
                    has_changed = true;
                }
            }
        }
        Ok(())
    }

    /// How deep a recursive flood of the floor around `start` would go.
    fn recursion_depth(&self, origin: Origin, start: usize) -> usize {
        let terrain = self.terrain(origin);
        let mut is_seen = vec![false; self.grid.len()];
        let mut stack = vec![start];
        let mut deepest = 0;
        while let Some(&cell) = stack.last() {
            is_seen[cell] = true;
            deepest = deepest.max(stack.len());
            let mut steps = terrain.steps(cell);
            match steps.find(|&(next, cost)| cost == 0 && !is_seen[next]) {
                Some((next, _)) => stack.push(next),
                None => _ = stack.pop(),
            }
        }
        deepest
    }
}
