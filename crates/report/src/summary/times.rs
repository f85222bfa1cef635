//! A set of times, in constant memory.

use hdrhistogram::Histogram;

/// Longer times count as this in quantiles: about five hours.
const LONGEST: u64 = 1 << 44;

/// Counts, means and quantiles of some rows.
#[derive(Clone, Debug)]
pub struct Times {
    /// Two significant digits give buckets under 0.8% wide, so the middle of
    /// one is within 0.4% of any time in it.
    histogram: Histogram<u64>,
    log_sum: f64,
    log_ratio_sum: f64,
    paired: u64,
    /// Nanoseconds in all.
    pub total: f64,
    pub maximum: u64,
    pub maps: u64,
    /// Rows left out because the solver failed.
    pub faults: u64,
    /// Rows left out because the solver declined.
    pub declined: u64,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            histogram: Histogram::new_with_max(LONGEST, 2)
                .expect("the bounds are constants within range"),
            log_sum: 0.0,
            log_ratio_sum: 0.0,
            paired: 0,
            total: 0.0,
            maximum: 0,
            maps: 0,
            faults: 0,
            declined: 0,
        }
    }
}

/// The logarithm of a time, which a coarse clock may have given as 0.
pub(super) fn log(nanoseconds: u64) -> f64 {
    (nanoseconds.max(1) as f64).ln()
}

/// `None` if what is left is under a quarter of the start-up, which varies by
/// that much.
pub(super) fn less_startup(time: f64, startup: f64) -> Option<f64> {
    (time > 1.25 * startup).then_some(time - startup)
}

impl Times {
    /// `reference` is the logarithm of the reference solver's time on the same
    /// map.
    pub(super) fn record(&mut self, nanoseconds: u64, maps: u64, reference: Option<f64>) {
        self.histogram.saturating_record(nanoseconds);
        self.log_sum += log(nanoseconds);
        self.total += nanoseconds as f64;
        self.maximum = self.maximum.max(nanoseconds);
        self.maps = self.maps.saturating_add(maps);
        if let Some(reference) = reference {
            self.log_ratio_sum += log(nanoseconds) - reference;
            self.paired += 1;
        }
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.histogram += &other.histogram;
        self.log_sum += other.log_sum;
        self.log_ratio_sum += other.log_ratio_sum;
        self.paired += other.paired;
        self.total += other.total;
        self.maximum = self.maximum.max(other.maximum);
        self.maps = self.maps.saturating_add(other.maps);
        self.faults += other.faults;
        self.declined += other.declined;
    }

    pub fn count(&self) -> u64 {
        self.histogram.len()
    }

    /// The least time that at least `share` of the times do not exceed, within
    /// 1%.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let middle = self
            .histogram
            .median_equivalent(self.histogram.value_at_quantile(share));
        (self.count() > 0).then(|| middle.min(self.maximum) as f64)
    }

    pub fn longest(&self) -> Option<f64> {
        (self.count() > 0).then_some(self.maximum as f64)
    }

    pub fn geometric_mean(&self) -> Option<f64> {
        (self.count() > 0).then(|| (self.log_sum / self.count() as f64).exp())
    }

    /// The mean time for a map, once `startup` is taken off each run, if enough
    /// is left to tell.
    pub fn per_map(&self, startup: f64) -> Option<f64> {
        Some(less_startup(self.total, startup * self.count() as f64)? / self.maps as f64)
    }

    /// The geometric mean, map by map, of the time over the reference solver's.
    /// Under 1 is faster.
    pub fn ratio_to_reference(&self) -> Option<f64> {
        (self.paired > 0).then(|| (self.log_ratio_sum / self.paired as f64).exp())
    }

    /// Each time seen, within 1%, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.histogram
            .iter_recorded()
            .map(|step| (step.value_iterated_to(), step.count_at_value()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(values: impl IntoIterator<Item = u64>) -> Times {
        let mut times = Times::default();
        values
            .into_iter()
            .for_each(|value| times.record(value, 2, Some(log(50))));
        times
    }

    #[test]
    fn quantiles_are_by_nearest_rank() {
        let quantiles =
            |times: &Times| [0.0, 0.5, 0.95, 1.0].map(|share| times.quantile(share).unwrap());
        assert_eq!(
            quantiles(&times(1..=100)).map(f64::to_bits),
            [1.0, 50.0, 95.0, 100.0].map(f64::to_bits)
        );
        for (found, exact) in quantiles(&times((1..=100).map(|step| step * 1_000_003)))
            .iter()
            .zip([1.0, 50.0, 95.0, 100.0])
        {
            assert!(
                (found / (exact * 1_000_003.0) - 1.0).abs() < 0.004,
                "{found}"
            );
        }
        assert_eq!(times([1_000_001]).quantile(1.0), Some(1_000_001.0));
        assert_eq!(
            times([7, 3, 7]).counts().collect::<Vec<_>>(),
            [(3, 1), (7, 2)]
        );
    }

    #[test]
    fn joined_times_have_the_means_of_the_whole() {
        let mut all = Times {
            faults: 2,
            declined: 3,
            ..times([10, 1000])
        };
        all.join(&Times {
            faults: 4,
            declined: 5,
            ..times([100, 100, 100])
        });
        assert!((all.geometric_mean().unwrap() - 100.0).abs() < 1e-9);
        assert!((all.ratio_to_reference().unwrap() - 2.0).abs() < 1e-9);
        assert_eq!(
            (all.count(), all.maps, all.total as u64, all.longest()),
            (5, 10, 1310, Some(1000.0))
        );
        assert_eq!((all.faults, all.declined), (6, 8));
        assert_eq!(
            [all.per_map(2.0), all.per_map(220.0), times([]).per_map(0.0)],
            [Some(130.0), None, None]
        );
    }

    #[test]
    fn no_times_give_no_figures_and_a_time_of_zero_counts_as_one() {
        let none = times([]);
        assert_eq!(
            [
                none.quantile(0.5),
                none.longest(),
                none.geometric_mean(),
                none.ratio_to_reference()
            ],
            [None; 4]
        );
        assert_eq!(times([0]).geometric_mean(), Some(1.0));
    }
}
