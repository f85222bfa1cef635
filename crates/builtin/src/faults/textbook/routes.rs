//! A prisoner's own cheapest way out, for the solutions that trace one.

use std::collections::{BTreeMap, BTreeSet};

use jailbreak_gen::Dice;

use super::{FaultId, STRIDE, Textbook};

impl Textbook {
    /// The doors on a cheapest way from `start`, where search number `who`
    /// began, to the outside.
    ///
    /// The greedy solution's first order takes the way that its search has just
    /// found. Any other is drawn at random.
    pub(super) fn doors_on_way_out(&self, who: usize, start: usize) -> BTreeSet<usize> {
        let way: Vec<usize> = if self.variant.order == 0 && self.has(FaultId::GreedyFirstPrisoner) {
            std::iter::successors(Some(0), |&cell| {
                (cell != start).then(|| self.came_from[cell])
            })
            .collect()
        } else {
            self.random_way_out(who, start)
        };
        way.into_iter()
            .filter(|&cell| self.grid[cell] == b'#')
            .collect()
    }

    fn random_way_out(&self, who: usize, start: usize) -> Vec<usize> {
        let (distances, mut dice) = (
            &self.distances[who],
            Dice::new((self.variant.order * 3 + who) as u64, "route"),
        );
        let (mut leads_to, mut frontier) = (BTreeMap::from([(0, None)]), vec![0_usize]);
        while !leads_to.contains_key(&start) {
            let cell = frontier.swap_remove(dice.below(frontier.len()));
            let before = distances[cell] - i32::from(self.grid[cell] == b'#');
            for previous in [
                cell.wrapping_sub(STRIDE),
                cell + STRIDE,
                cell.wrapping_sub(1),
                cell + 1,
            ] {
                let is_inside =
                    previous / STRIDE < self.height + 2 && previous % STRIDE < self.width + 2;
                if is_inside && distances[previous] == before && !leads_to.contains_key(&previous) {
                    leads_to.insert(previous, Some(cell));
                    frontier.push(previous);
                }
            }
        }
        std::iter::successors(Some(start), |cell| leads_to[cell]).collect()
    }
}
