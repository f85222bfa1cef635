//! Learning how much a slow reference can manage, so as not to wait for it in
//! vain each time.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The two things that make a brute force slow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bulk {
    pub values: u64,
    /// The largest absolute value.
    pub magnitude: u64,
}

#[derive(Default)]
pub(crate) struct Capacity(Mutex<Experience>);

#[derive(Default)]
struct Experience {
    /// The most of each that any answered input has had.
    answered: Bulk,
    /// An input is not tried if it has as much of both as one of these.
    cutoffs: Vec<Bulk>,
}

impl Capacity {
    pub fn is_exceeded_by(&self, bulk: Bulk) -> bool {
        let experience = self.lock();
        let mut cutoffs = experience.cutoffs.iter();
        cutoffs.any(|cutoff| bulk.values >= cutoff.values && bulk.magnitude >= cutoff.magnitude)
    }

    pub fn record_answer(&self, bulk: Bulk) {
        let answered = &mut self.lock().answered;
        answered.values = answered.values.max(bulk.values);
        answered.magnitude = answered.magnitude.max(bulk.magnitude);
    }

    pub fn record_failure(&self, failed: Bulk) {
        let mut experience = self.lock();
        let answered = experience.answered;
        let values = halfway(answered.values, failed.values);
        let magnitude = halfway(answered.magnitude, failed.magnitude);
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

    fn lock(&self) -> MutexGuard<'_, Experience> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
    fn after_a_failure_on_a_large_number_it_still_tries_many_values() {
        let capacity = Capacity::default();
        capacity.record_answer(bulk(10, 100));
        capacity.record_failure(bulk(3, 100_000_000));
        assert!(capacity.is_exceeded_by(bulk(1, 1_000_000)));
        assert!(!capacity.is_exceeded_by(bulk(100_000, 1000)));
    }
}
