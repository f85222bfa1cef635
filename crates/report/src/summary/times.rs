//! A set of times, in constant memory. All times are in nanoseconds.

use hdrhistogram::Histogram;

use crate::saved::{TimingRow, Unit};

/// Longer times count as this in quantiles: about five hours.
const LONGEST: u64 = 1 << 44;

/// No input is this large, and no sum of such weights overflows.
const MOST_WEIGHT: u64 = 1 << 32;

/// Two significant digits give buckets under 0.8% wide, so the middle of one is
/// within 0.4% of any time in it.
const SIGNIFICANT_DIGITS: u8 = 2;

/// The time that a process takes to start varies by a quarter, so only a time
/// over this multiple of it can be told apart from it.
const LEAST_MULTIPLE_OF_STARTUP: f64 = 1.25;

/// Counts, means and quantiles of some rows.
#[derive(Clone, Debug)]
pub struct Times {
    /// A file counts once for each of its cells. Otherwise the many small files of a
    /// family would decide its median, though they take little of its time.
    histogram: Histogram<u64>,
    /// How many times there are.
    count: u64,
    /// The sum of the logarithms of the times.
    log_sum: f64,
    /// The sum of the logarithms of the ratios to the reference solver.
    log_ratio_sum: f64,
    /// How many rows have such a ratio.
    ratio_count: u64,
    /// The sum of the times.
    pub total: f64,
    pub maximum: u64,
    /// How many maps were solved in these times.
    pub maps: u64,
    /// Their total size.
    pub cells: u64,
    /// Rows left out because the solver failed.
    pub failures: u64,
    /// Rows left out because the solver declined.
    pub declined: u64,
}

impl Default for Times {
    fn default() -> Self {
        Self {
            histogram: Histogram::new(SIGNIFICANT_DIGITS).expect("the constant is within range"),
            count: 0,
            log_sum: 0.0,
            log_ratio_sum: 0.0,
            ratio_count: 0,
            total: 0.0,
            maximum: 0,
            maps: 0,
            cells: 0,
            failures: 0,
            declined: 0,
        }
    }
}

/// The logarithm of a time, which a coarse clock may have given as 0.
pub(super) fn log_time(nanoseconds: u64) -> f64 {
    (nanoseconds.max(1) as f64).ln()
}

/// What is left of `time` after `startup`, if that is enough to measure.
pub(super) fn less_startup(time: f64, startup: f64) -> Option<f64> {
    (time > LEAST_MULTIPLE_OF_STARTUP * startup).then_some(time - startup)
}

impl Times {
    /// Adds the time of `row`, with the logarithm of the reference solver's time on
    /// the same map.
    pub(super) fn record(&mut self, row: &TimingRow, reference_log_time: Option<f64>) {
        let nanoseconds = row.nanoseconds;
        let weight = match row.unit {
            Unit::Map => 1,
            Unit::File | Unit::Part | Unit::Extra => row.cells.clamp(1, MOST_WEIGHT),
        };
        let own_log_time = log_time(nanoseconds);
        self.histogram
            .record_n(nanoseconds.min(LONGEST), weight)
            .expect("the histogram grows as needed");
        self.count += 1;
        self.log_sum += own_log_time;
        self.total += nanoseconds as f64;
        self.maximum = self.maximum.max(nanoseconds);
        self.maps = self.maps.saturating_add(row.maps);
        self.cells = self.cells.saturating_add(row.cells);
        if let Some(reference_log_time) = reference_log_time {
            self.log_ratio_sum += own_log_time - reference_log_time;
            self.ratio_count += 1;
        }
    }

    /// Adds all the rows of `other`.
    pub(super) fn join(&mut self, other: &Self) {
        self.histogram += &other.histogram;
        self.count += other.count;
        self.log_sum += other.log_sum;
        self.log_ratio_sum += other.log_ratio_sum;
        self.ratio_count += other.ratio_count;
        self.total += other.total;
        self.maximum = self.maximum.max(other.maximum);
        self.maps = self.maps.saturating_add(other.maps);
        self.cells = self.cells.saturating_add(other.cells);
        self.failures += other.failures;
        self.declined += other.declined;
    }

    /// How many times there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The least time that at least `share` of the times do not exceed, within
    /// 1%.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let bucket = self.histogram.value_at_quantile(share);
        let middle = self.histogram.median_equivalent(bucket);
        (self.count() > 0).then(|| middle.min(self.maximum) as f64)
    }

    pub fn longest(&self) -> Option<f64> {
        (self.count() > 0).then_some(self.maximum as f64)
    }

    pub fn geometric_mean(&self) -> Option<f64> {
        geometric_mean(self.log_sum, self.count())
    }

    /// The mean time for a map, once `startup` is taken off each run, if enough
    /// is left to measure.
    pub fn per_map(&self, startup: f64) -> Option<f64> {
        let total_startup = startup * self.count() as f64;
        let solving = less_startup(self.total, total_startup)?;
        Some(solving / self.maps as f64)
    }

    /// The geometric mean, map by map, of the time over the reference solver's.
    /// Under 1 is faster.
    pub fn ratio_to_reference(&self) -> Option<f64> {
        geometric_mean(self.log_ratio_sum, self.ratio_count)
    }

    /// How many times as fast as the reference solver this is.
    pub fn speed_up(&self) -> Option<f64> {
        self.ratio_to_reference().map(f64::recip)
    }

    /// Each time seen, within 1%, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.histogram
            .iter_recorded()
            .map(|step| (step.value_iterated_to(), step.count_at_value()))
    }
}

/// The geometric mean of `count` numbers whose logarithms add up to `log_sum`.
fn geometric_mean(log_sum: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| (log_sum / count as f64).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each value is for two maps, on which the reference takes 50.
    fn times(values: impl IntoIterator<Item = u64>) -> Times {
        let mut times = Times::default();
        for value in values {
            let row = TimingRow {
                nanoseconds: value,
                maps: 2,
                ..TimingRow::default()
            };
            times.record(&row, Some(log_time(50)));
        }
        times
    }

    /// Shares, each with its quantile of the numbers from 1 to 100.
    const QUANTILES: [(f64, f64); 4] = [(0.0, 1.0), (0.5, 50.0), (0.95, 95.0), (1.0, 100.0)];

    #[test]
    fn quantiles_are_by_nearest_rank() {
        let times = times(1..=100);
        for (share, exact) in QUANTILES {
            assert_eq!(times.quantile(share), Some(exact));
        }
    }

    #[test]
    fn quantiles_of_long_times_are_within_half_a_bucket() {
        let times = times((1..=100).map(|step| step * 1_000_003));
        for (share, step) in QUANTILES {
            let found = times.quantile(share).unwrap();
            let error = found / (step * 1_000_003.0) - 1.0;
            assert!(error.abs() < 0.004, "{found}");
        }
    }

    #[test]
    fn small_files_do_not_decide_the_median_of_a_program() {
        let mut times = Times::default();
        for (cells, nanoseconds) in [(10, 3), (10, 3), (1000, 62)] {
            let row = TimingRow {
                unit: Unit::Part,
                cells,
                nanoseconds,
                ..TimingRow::default()
            };
            times.record(&row, None);
        }
        assert_eq!(times.quantile(0.5), Some(62.0));
        assert_eq!(times.count(), 3);
    }

    #[test]
    fn no_quantile_exceeds_the_longest_time() {
        assert_eq!(times([1_000_001]).quantile(1.0), Some(1_000_001.0));
    }

    #[test]
    fn equal_times_are_counted_together() {
        let counts: Vec<_> = times([7, 3, 7]).counts().collect();
        assert_eq!(counts, [(3, 1), (7, 2)]);
    }

    #[test]
    fn joined_times_have_the_means_of_the_whole() {
        let mut all = Times {
            failures: 2,
            declined: 3,
            ..times([10, 1000])
        };
        all.join(&Times {
            failures: 4,
            declined: 5,
            ..times([100, 100, 100])
        });
        assert!((all.geometric_mean().unwrap() - 100.0).abs() < 1e-9);
        assert!((all.ratio_to_reference().unwrap() - 2.0).abs() < 1e-9);
        assert!((all.speed_up().unwrap() - 0.5).abs() < 1e-9);
        assert_eq!(all.count(), 5);
        assert_eq!(all.maps, 10);
        assert_eq!(all.total as u64, 1310);
        assert_eq!(all.longest(), Some(1000.0));
        assert_eq!(all.failures, 6);
        assert_eq!(all.declined, 8);
        assert_eq!(all.per_map(2.0), Some(130.0));
        assert_eq!(all.per_map(220.0), None);
    }

    #[test]
    fn no_times_give_no_figures() {
        let none = times([]);
        assert_eq!(none.quantile(0.5), None);
        assert_eq!(none.longest(), None);
        assert_eq!(none.geometric_mean(), None);
        assert_eq!(none.ratio_to_reference(), None);
        assert_eq!(none.per_map(0.0), None);
    }

    #[test]
    fn a_time_of_zero_counts_as_one() {
        assert_eq!(times([0]).geometric_mean(), Some(1.0));
    }
}
