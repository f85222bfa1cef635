//! Noticing that a pass depends on a choice that not every judge makes. This
//! never changes a verdict.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::run::Run;
use crate::test::Test;

/// A stack of at least this many megabytes shows in a program's peak memory
/// when it is full.
const VISIBLE_STACK: u64 = 4;

/// A recursion through a smaller case than this fits in the smallest stack.
const SIZE_OF_A_DEEP_RECURSION: usize = 2000;

/// What the passing runs of one program have shown.
#[derive(Debug, Default)]
pub(crate) struct Leniencies {
    has_other_lines: AtomicBool,
    needs_large_stack: AtomicBool,
    /// The highest peak memory of a run that was repeated with the usual stack.
    probed_memory: AtomicU64,
}

impl Leniencies {
    /// Records whether the output's lines differ from those of the answer.
    pub fn check_lines(&self, test: &dyn Test, passed: &Run) {
        let is_laid_out = test.has_right_lines(&passed.output);
        self.has_other_lines
            .fetch_or(!is_laid_out, Ordering::Relaxed);
    }

    /// Whether a run may have used more than the `usual` megabytes of stack,
    /// and no run like it has been repeated.
    pub fn should_probe_stack(&self, test: &dyn Test, passed: &Run, usual: u64) -> bool {
        if self.needs_large_stack.load(Ordering::Relaxed) {
            return false;
        }
        let probed = self.probed_memory.load(Ordering::Relaxed);
        let is_record = probed == 0 || passed.memory > probed + (VISIBLE_STACK << 20);
        if is_record {
            self.probed_memory
                .fetch_max(passed.memory, Ordering::Relaxed);
            return true;
        }
        // A smaller stack can be full with no sign of it in the peak memory.
        let largest_case = test.case_sizes().into_iter().max().unwrap_or(0);
        usual < VISIBLE_STACK && largest_case >= SIZE_OF_A_DEEP_RECURSION
    }

    pub fn record_large_stack(&self) {
        self.needs_large_stack.store(true, Ordering::Relaxed);
    }

    /// A line for each leniency that was seen.
    pub fn describe(&self, usual_stack: Option<u64>) -> Vec<String> {
        let mut lines = Vec::new();
        if self.has_other_lines.load(Ordering::Relaxed) {
            let line = "it does not print each answer on a line of its own, \
                        which some judges require";
            lines.push(line.into());
        }
        if self.needs_large_stack.load(Ordering::Relaxed)
            && let Some(usual) = usual_stack
        {
            lines.push(format!(
                "it overflows the usual stack of {usual} MB, \
                 which not every judge raises"
            ));
        }
        lines
    }
}
