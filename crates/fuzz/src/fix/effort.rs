//! The CPU time that the runs of edited programs have taken. Unlike the time that
//! has elapsed, it does not grow with the load on the machine.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub(super) struct Effort {
    start: Instant,
    nanoseconds: AtomicU64,
}

impl Effort {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            nanoseconds: AtomicU64::new(0),
        }
    }

    pub fn charge(&self, time: Duration) {
        self.nanoseconds
            .fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    fn total(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }

    /// Whether the runs would have kept every thread busy for `time`.
    pub fn exceeds(&self, time: Duration) -> bool {
        self.total() / rayon::current_num_threads() as u32 >= time
    }

    /// A clock for a [`Budget`](jailbreak_harness::Budget), which only charges advance.
    pub fn now(&self) -> Instant {
        self.start + self.total()
    }
}
