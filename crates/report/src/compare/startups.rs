//! What two programs take to start, and how much of that counts against them.

use super::ratio::TimePair;

/// Two measurements of one start-up may differ by this share of it.
const NOISE: f64 = 0.1;

/// Nanoseconds, or 0 where that is not known.
#[derive(Clone, Copy, Default)]
pub(super) struct Startups {
    pub old: f64,
    pub new: f64,
}

impl Startups {
    /// What both programs pay.
    pub fn shared(self) -> f64 {
        self.old.min(self.new)
    }

    /// The `times` on a part that is this `share` of a usual file, if a longer
    /// start-up were paid once for such a file. Otherwise that cost would count for
    /// more, the more finely the maps were sorted.
    pub fn spread_over_parts(self, times: TimePair, share: f64) -> TimePair {
        let excess = (self.new - self.old).abs();
        if excess <= NOISE * self.shared() {
            return times;
        }
        let refund = excess * (1.0 - share.min(1.0));
        let TimePair { old, new } = times;
        if self.new > self.old {
            let new = (new - refund).max(1.0);
            TimePair { old, new }
        } else {
            let old = (old - refund).max(1.0);
            TimePair { old, new }
        }
    }
}
