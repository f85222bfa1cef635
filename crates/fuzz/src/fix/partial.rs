//! Edits that correct only some of the failures, and when to follow one with a
//! second edit.

use jailbreak_harness::Budget;
use jailbreak_repair::Edit;

use super::screen::Score;

/// How many partial fixes are tried with a second edit.
const MOST_FOLLOWED: usize = 3;

/// Once this share of the time has gone, second edits start although single
/// edits remain.
const LATE_SHARE: f64 = 0.6;

/// The share of the remaining time that one partial fix gets while single edits
/// remain.
const SHARE_WHILE_SINGLE_EDITS_REMAIN: f64 = 0.3;

/// Its share when only other partial fixes are left.
const SHARE_WHILE_PARTIAL_FIXES_REMAIN: f64 = 0.5;

/// An edit that corrects the counterexample, and a test that it still fails.
pub(super) struct PartialFix<T> {
    pub edit: Edit,
    pub score: Score,
    pub failed_test: T,
}

/// Whether there are single edits that have not been tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SingleEdits {
    SomeLeft,
    AllTried,
}

/// The partial fixes that have been found.
pub(super) struct PartialFixes<T> {
    waiting: Vec<PartialFix<T>>,
    followed: Vec<PartialFix<T>>,
    /// Whether the diagnosis has shown that one edit is not enough.
    expects_second_fault: bool,
}

impl<T> PartialFixes<T> {
    pub fn new(expects_second_fault: bool) -> Self {
        Self {
            waiting: Vec::new(),
            followed: Vec::new(),
            expects_second_fault,
        }
    }

    pub fn extend(&mut self, found: Vec<PartialFix<T>>) {
        self.waiting.extend(found);
    }

    /// The best waiting fix and its share of `budget`, if one should be
    /// followed now.
    pub fn next_to_follow<'b>(
        &mut self,
        single_edits: SingleEdits,
        budget: Budget<'b>,
    ) -> Option<(&PartialFix<T>, Budget<'b>)> {
        let best = (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].score)?;
        if !self.is_due(&self.waiting[best], single_edits, budget) {
            return None;
        }
        self.followed.push(self.waiting.remove(best));
        let share = match single_edits {
            SingleEdits::SomeLeft => SHARE_WHILE_SINGLE_EDITS_REMAIN,
            SingleEdits::AllTried if self.waiting.is_empty() => 1.0,
            SingleEdits::AllTried => SHARE_WHILE_PARTIAL_FIXES_REMAIN,
        };
        let own_budget = budget.restart(budget.remaining()).share(share);
        Some((self.followed.last()?, own_budget))
    }

    /// A single edit is the likelier fix, so partial fixes wait until those
    /// have all been tried. One goes early if there is a sign of a second
    /// fault.
    fn is_due(&self, fix: &PartialFix<T>, single_edits: SingleEdits, budget: Budget<'_>) -> bool {
        if self.followed.len() == MOST_FOLLOWED {
            return false;
        }
        let is_promising = self.expects_second_fault || fix.score.is_nearly_right();
        single_edits == SingleEdits::AllTried
            || budget.share(LATE_SHARE).is_spent()
            || (is_promising && self.followed.is_empty())
    }

    /// The best edit, if it is nearly right.
    pub fn nearest(&self) -> Option<&Edit> {
        let all = self.followed.iter().chain(&self.waiting);
        let best = all.min_by_key(|fix| fix.score)?;
        best.score.is_nearly_right().then_some(&best.edit)
    }
}
