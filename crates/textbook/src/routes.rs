//! A prisoner's own cheapest way out, for the solutions that trace one.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use jailbreak_gen::Dice;

use super::flaw::{Flaw, Origin};
use super::site::Site;
use super::state::{DOOR, OUTSIDE, STRIDE, Textbook};

impl Textbook {
    /// The doors on a cheapest way to the outside from `start`, where the
    /// search of `origin` began.
    ///
    /// With its first tie break, the greedy solution takes the way that its
    /// search has just found. Any other way is drawn at random.
    pub(crate) fn doors_on_way_out(&self, origin: Origin, start: usize) -> BTreeSet<usize> {
        let way = match self.flaw_at(Site::Meeting) {
            Some(Flaw::GreedyFirstPrisoner(_)) if self.tie_break == 0 => self.traced_way(start),
            _ => self.random_way(origin, start),
        };
        way.into_iter()
            .filter(|&cell| self.grid[cell] == DOOR)
            .collect()
    }

    fn traced_way(&self, start: usize) -> Vec<usize> {
        let way = successors(Some(OUTSIDE), |&cell| {
            (cell != start).then(|| self.came_from[cell])
        });
        way.collect()
    }

    /// Grows a random tree back from the outside, along steps that lie on a
    /// cheapest way, until it reaches `start`.
    fn random_way(&self, origin: Origin, start: usize) -> Vec<usize> {
        let distances = self.distances_from(origin);
        let seed = self.tie_break * self.distances.len() + origin as usize;
        let mut dice = Dice::new(seed as u64, "route");
        let mut leads_to = BTreeMap::from([(OUTSIDE, None)]);
        let mut frontier = vec![OUTSIDE];
        while !leads_to.contains_key(&start) {
            let cell = frontier.swap_remove(dice.below(frontier.len()));
            let distance_before = distances[cell] - i32::from(self.grid[cell] == DOOR);
            for previous in self.neighbours(cell) {
                if distances[previous] == distance_before && !leads_to.contains_key(&previous) {
                    leads_to.insert(previous, Some(cell));
                    frontier.push(previous);
                }
            }
        }
        successors(Some(start), |cell| leads_to[cell]).collect()
    }

    /// Those within the ring.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let beside = [
            cell.wrapping_sub(STRIDE),
            cell + STRIDE,
            cell.wrapping_sub(1),
            cell + 1,
        ];
        beside
            .into_iter()
            .filter(|next| next / STRIDE < self.height + 2 && next % STRIDE < self.width + 2)
    }
}
