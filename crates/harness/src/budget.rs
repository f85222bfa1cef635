//! Time budgets, on a clock that a test can replace.

use std::time::{Duration, Instant};

/// An amount of time, which starts to run out when the budget is made.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    clock: &'a (dyn Fn() -> Instant + Sync),
    start: Instant,
    pub length: Duration,
}

impl<'a> Budget<'a> {
    /// A budget on the system's monotonic clock.
    pub fn new(length: Duration) -> Self {
        Self::on_clock(&Instant::now, length)
    }

    /// A budget that is never spent.
    pub fn unlimited() -> Self {
        // Unlike `Duration::MAX`, this can be multiplied and added to.
        const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);
        Self::new(CENTURY)
    }

    pub fn on_clock(clock: &'a (dyn Fn() -> Instant + Sync), length: Duration) -> Self {
        Self {
            clock,
            start: clock(),
            length,
        }
    }

    /// A new budget on the same clock, from now.
    #[must_use]
    pub fn restart(self, length: Duration) -> Self {
        Self::on_clock(self.clock, length)
    }

    /// The first `share` of this budget, where 1 is all of it.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self {
            length: self.length.mul_f64(share),
            ..self
        }
    }

    pub fn elapsed(self) -> Duration {
        (self.clock)() - self.start
    }

    pub fn remaining(self) -> Duration {
        self.length.saturating_sub(self.elapsed())
    }

    pub fn is_spent(self) -> bool {
        self.elapsed() >= self.length
    }
}
