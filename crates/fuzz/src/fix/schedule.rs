//! Sharing the search among its leads, a batch of edits at a time.
//!
//! An edit that corrects some failures and adds none is usually right, so the lead
//! that leaves the fewest gets most of the turns. But it may only hide a mistake, so
//! the others still get some.

use super::screen::Score;

/// The original, which is the first lead.
const ORIGINAL: usize = 0;

/// Each lead costs a build and a diagnosis to start.
const MOST_STARTED: usize = 8;

/// So many leads from one parent are kept whatever their scores. Any further one
/// must beat them all.
const FREE_CHILDREN: usize = 2;

// A lead gets turns in inverse proportion to these.
const BEST_LEAD_INTERVAL: usize = 1;
const ORIGINAL_INTERVAL: usize = 2;
const OTHER_LEAD_INTERVAL: usize = 4;

pub(super) struct Schedule {
    /// By the number of the lead.
    entries: Vec<Entry>,
}

#[derive(Default)]
struct Entry {
    /// The lead that it adds an edit to, and how that edit did. The original has none.
    origin: Option<(usize, Score)>,
    turns: usize,
    is_finished: bool,
}

impl Schedule {
    pub fn new() -> Self {
        Self {
            entries: vec![Entry::default()],
        }
    }

    /// Adds a lead with the next number, if it is worth following.
    pub fn admit(&mut self, parent: usize, score: Score) -> bool {
        let origins = self.entries.iter().filter_map(|entry| entry.origin);
        let siblings: Vec<Score> = origins
            .filter(|&(own, _)| own == parent)
            .map(|(_, score)| score)
            .collect();
        let is_admitted = siblings.len() < FREE_CHILDREN
            || siblings.iter().all(|other| score.wrong < other.wrong);
        if is_admitted {
            self.entries.push(Entry {
                origin: Some((parent, score)),
                ..Entry::default()
            });
        }
        is_admitted
    }

    /// Adds a lead that has no edit, as the original has none.
    pub fn admit_second_start(&mut self) {
        self.entries.push(Entry::default());
    }

    /// The lead to work on now. `None` once all are finished.
    pub fn take_turn(&mut self) -> Option<usize> {
        let best = self.best();
        let lead = self.available().min_by_key(|&lead| {
            let interval = match self.entries[lead].origin {
                _ if Some(lead) == best => BEST_LEAD_INTERVAL,
                None => ORIGINAL_INTERVAL,
                Some(_) => OTHER_LEAD_INTERVAL,
            };
            (self.entries[lead].turns + 1) * interval
        })?;
        self.entries[lead].turns += 1;
        Some(lead)
    }

    pub fn finish(&mut self, lead: usize) {
        self.entries[lead].is_finished = true;
    }

    fn available(&self) -> impl DoubleEndedIterator<Item = usize> {
        let started = self.entries.iter().filter(|entry| entry.turns > 0).count();
        (0..self.entries.len()).filter(move |&lead| {
            let entry = &self.entries[lead];
            !entry.is_finished && (entry.turns > 0 || started < MOST_STARTED)
        })
    }

    /// The available lead that leaves the fewest wrong cases. On a tie it is the latest,
    /// which has passed the most counterexamples.
    fn best(&self) -> Option<usize> {
        let scored = self
            .available()
            .rev()
            .filter_map(|lead| Some((lead, self.entries[lead].origin?.1)));
        let progressing = scored.filter(|(_, score)| score.is_progress());
        progressing
            .min_by_key(|(_, score)| score.wrong)
            .map(|(lead, _)| lead)
    }

    /// The lead of one edit that came nearest, if that is nearly right.
    pub fn nearly_right(&self) -> Option<usize> {
        let scored = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(lead, entry)| Some((lead, entry.origin?)));
        scored
            .filter(|(_, (parent, score))| *parent == ORIGINAL && score.is_nearly_right())
            .min_by_key(|(_, (_, score))| score.wrong)
            .map(|(lead, _)| lead)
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
    fn the_best_lead_gets_most_turns_and_no_lead_starves() {
        let mut schedule = Schedule::new();
        assert!(schedule.admit(ORIGINAL, leaving(9)));
        assert!(schedule.admit(ORIGINAL, leaving(3)));
        assert!(!schedule.admit(ORIGINAL, leaving(5)));

        let mut turns = [0; 3];
        for _ in 0..14 {
            turns[schedule.take_turn().unwrap()] += 1;
        }
        assert_eq!(turns, [4, 2, 8]);
    }
}
