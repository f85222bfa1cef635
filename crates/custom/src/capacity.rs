//! Learning how much a slow reference can manage, so as not to wait for it in
//! vain each time.

use jailbreak_harness::Lock;

/// The two things that make a brute force slow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bulk {
    pub values: u64,
    /// The largest absolute value.
    pub magnitude: u64,
}

#[derive(Default)]
pub(crate) struct Capacity(Lock<Experience>);

#[derive(Default)]
struct Experience {
    /// The answered inputs that no other covers.
    answered: Vec<Bulk>,
    /// An input is not tried if it covers one of these, unless an answered one
    /// covers it.
    cutoffs: Vec<Bulk>,
}

impl Bulk {
    /// Whether it has at least as much of both.
    fn covers(self, other: Self) -> bool {
        self.values >= other.values && self.magnitude >= other.magnitude
    }
}

impl Capacity {
    /// Whether the reference has answered an input as bulky. If it fails on this
    /// one, then size is not the reason.
    pub fn has_managed(&self, bulk: Bulk) -> bool {
        self.0.lock().answered.iter().any(|each| each.covers(bulk))
    }

    pub fn is_exceeded_by(&self, bulk: Bulk) -> bool {
        !self.has_managed(bulk)
            && self
                .0
                .lock()
                .cutoffs
                .iter()
                .any(|&cutoff| bulk.covers(cutoff))
    }

    pub fn record_answer(&self, bulk: Bulk) {
        if !self.has_managed(bulk) {
            let answered = &mut self.0.lock().answered;
            answered.retain(|&each| !bulk.covers(each));
            answered.push(bulk);
        }
    }

    pub fn record_failure(&self, failed: Bulk) {
        let mut experience = self.0.lock();
        let answered = experience.answered.iter();
        let most_values = answered.clone().map(|each| each.values).max();
        let most_magnitude = answered.map(|each| each.magnitude).max();
        let values = halfway(most_values.unwrap_or(0), failed.values);
        let magnitude = halfway(most_magnitude.unwrap_or(0), failed.magnitude);
        experience.cutoffs.push(match (values, magnitude) {
            // It has managed as much of each, but not of both at once.
            (None, None) => Bulk {
                values: failed.values / 2,
                magnitude: failed.magnitude / 2,
            },
            _ => Bulk {
                values: values.unwrap_or(0),
                magnitude: magnitude.unwrap_or(0),
            },
        });
    }
}

/// Just above the geometric mean of the two. `None` if as much has been
/// `answered`, since this was then not the cause.
fn halfway(answered: u64, failed: u64) -> Option<u64> {
    let mean = (u128::from(answered.max(1)) * u128::from(failed)).isqrt() as u64;
    (answered < failed).then_some(failed.min(mean + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bulk(values: u64, magnitude: u64) -> Bulk {
        Bulk { values, magnitude }
    }

    #[test]
    fn after_a_failure_on_many_values_it_still_tries_large_numbers() {
        let capacity = Capacity::default();
        capacity.record_answer(bulk(10, 1_000_000));
        capacity.record_failure(bulk(1000, 1000));
        assert!(capacity.is_exceeded_by(bulk(200, 1)));
        assert!(!capacity.is_exceeded_by(bulk(50, 1_000_000_000)));
    }

    #[test]
    fn a_failure_never_rules_out_what_has_been_answered() {
        let capacity = Capacity::default();
        capacity.record_failure(bulk(8, 4));
        capacity.record_answer(bulk(100, 100));
        assert!(!capacity.is_exceeded_by(bulk(50, 50)));
    }

    #[test]
    fn after_a_failure_on_a_large_number_it_still_tries_many_values() {
        let capacity = Capacity::default();
        capacity.record_answer(bulk(10, 100));
        capacity.record_failure(bulk(3, 100_000_000));
        assert!(capacity.is_exceeded_by(bulk(1, 1_000_000)));
        assert!(!capacity.is_exceeded_by(bulk(100_000, 1000)));
    }
}
