//! Sharing the search among its leads, a batch of edits at a time.
//!
//! An edit that corrects some failures and adds none is usually right, so the lead
//! that leaves the fewest gets most of the turns. But it may only hide a mistake, so
//! the others still get some.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::screen::Score;

/// Each lead costs a build and a diagnosis to start.
const MOST_STARTED: usize = 8;

/// So many leads from one parent are kept whatever their scores. Any further one
/// must beat them all.
const FREE_CHILDREN: usize = 2;

// A lead gets turns in inverse proportion to these.
const BEST_LEAD_INTERVAL: usize = 1;
const ROOT_INTERVAL: usize = 2;
const OTHER_LEAD_INTERVAL: usize = 4;

/// The leads, of type `L`. They form trees, whose roots have no edit.
pub(super) struct Schedule<L> {
    entries: Vec<Entry<L>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LeadId(usize);

struct Entry<L> {
    lead: L,
    /// A root has none.
    origin: Option<Origin>,
    turns: usize,
    is_finished: bool,
}

/// The lead that another adds an edit to, and how that edit did.
#[derive(Clone, Copy)]
struct Origin {
    parent: LeadId,
    score: Score,
}

impl<L> Schedule<L> {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
        }
    }

    pub fn add_root(&mut self, lead: L) -> LeadId {
        self.add(lead, None)
    }

    /// Adds `lead`, if it is worth following.
    pub fn offer(&mut self, lead: L, parent: LeadId, score: Score) {
        let siblings: Vec<Score> = self.children(parent).map(|(_, score)| score).collect();
        let is_best = siblings.iter().all(|other| score.wrong < other.wrong);
        if is_best || siblings.len() < FREE_CHILDREN {
            self.add(lead, Some(Origin { parent, score }));
        }
    }

    fn add(&mut self, lead: L, origin: Option<Origin>) -> LeadId {
        self.entries.push(Entry {
            lead,
            origin,
            turns: 0,
            is_finished: false,
        });
        LeadId(self.entries.len() - 1)
    }

    /// The leads that add an edit to `parent`, and how each did.
    pub fn children(&self, parent: LeadId) -> impl Iterator<Item = (&L, Score)> {
        self.entries.iter().filter_map(move |entry| {
            let origin = entry.origin.filter(|origin| origin.parent == parent)?;
            Some((&entry.lead, origin.score))
        })
    }

    /// The leads that are not roots, each with the scores of its steps from the last
    /// back to the first.
    pub fn descendants(&self) -> impl Iterator<Item = (&L, Vec<Score>)> {
        let entries = self.entries.iter().filter(|entry| entry.origin.is_some());
        entries.map(|entry| {
            let origins = successors(entry.origin, |origin| self.entries[origin.parent.0].origin);
            (&entry.lead, origins.map(|origin| origin.score).collect())
        })
    }

    /// The lead to work on now. `None` once all are finished.
    pub fn take_turn(&mut self) -> Option<LeadId> {
        let best = self.best();
        let (index, _) = self.available().min_by_key(|&(index, entry)| {
            let interval = match entry.origin {
                _ if Some(index) == best => BEST_LEAD_INTERVAL,
                None => ROOT_INTERVAL,
                Some(_) => OTHER_LEAD_INTERVAL,
            };
            (entry.turns + 1) * interval
        })?;
        self.entries[index].turns += 1;
        Some(LeadId(index))
    }

    pub fn finish(&mut self, id: LeadId) {
        self.entries[id.0].is_finished = true;
    }

    /// The entries that may have a turn, with their indices.
    fn available(&self) -> impl DoubleEndedIterator<Item = (usize, &Entry<L>)> {
        let started = self.entries.iter().filter(|entry| entry.turns > 0).count();
        self.entries.iter().enumerate().filter(move |(_, entry)| {
            !entry.is_finished && (entry.turns > 0 || started < MOST_STARTED)
        })
    }

    /// The index of the available lead that leaves the fewest wrong cases. On a tie it
    /// is the latest, which has passed the most counterexamples.
    fn best(&self) -> Option<usize> {
        let latest_first = self.available().rev();
        latest_first
            .filter_map(|(index, entry)| Some((index, entry.origin?.score)))
            .filter(|(_, score)| score.is_progress())
            .min_by_key(|(_, score)| score.wrong)
            .map(|(index, _)| index)
    }
}

impl<L> Index<LeadId> for Schedule<L> {
    type Output = L;

    fn index(&self, id: LeadId) -> &L {
        &self.entries[id.0].lead
    }
}

impl<L> IndexMut<LeadId> for Schedule<L> {
    fn index_mut(&mut self, id: LeadId) -> &mut L {
        &mut self.entries[id.0].lead
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaving(wrong: usize) -> Score {
        Score {
            wrong,
            wrong_before: 10,
            first_failed: None,
        }
    }

    #[test]
    fn the_best_lead_gets_most_turns_and_no_admitted_lead_starves() {
        let mut schedule = Schedule::new();
        let root = schedule.add_root(0);
        schedule.offer(1, root, leaving(9));
        schedule.offer(2, root, leaving(3));
        schedule.offer(3, root, leaving(5));

        let mut turns = [0; 4];
        for _ in 0..14 {
            let id = schedule.take_turn().unwrap();
            turns[schedule[id]] += 1;
        }
        assert_eq!(turns, [4, 2, 8, 0]);
    }
}
