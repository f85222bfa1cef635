//! A ratio and its confidence interval, from paired samples.

/// Samples are cut into at most this many blocks.
const MOST_BLOCKS: usize = 20;

/// Student's t for a two-sided 99% interval, with 1 to 19 degrees of freedom.
const T_99: [f64; MOST_BLOCKS - 1] = [
    63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169, 3.106, 3.055, 3.012,
    2.977, 2.947, 2.921, 2.898, 2.878, 2.861,
];

/// A block loses one sample in so many at each end, which is where a solve that
/// the system interrupted lands.
const BLOCK_TRIM: usize = 10;

/// Independent samples lose one in so many at each end.
const INDEPENDENT_TRIM: usize = 5;

/// The most that drift widens an interval by, as a logarithm, so that a much
/// slower machine cannot hide a real regression.
const MOST_SLACK: f64 = 0.06;

/// One time over another, such as new over old.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    /// The low and high ends of its 99% confidence interval. One sample gives
    /// none.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// Estimates from the logarithms of ratios, in the order that they were
    /// measured. Returns `None` if there are none.
    ///
    /// A machine stays busy for many cases on end, so neighbouring samples are
    /// not independent, and an interval that took them to be would be far too
    /// narrow. Consecutive blocks nearly are, so the interval comes from those.
    pub(crate) fn estimate(logs: &[f32]) -> Option<Self> {
        let blocks = block_means(logs);
        let freedom = blocks.len().checked_sub(1)?;
        let margin = (freedom > 0).then(|| {
            let variance = sum_of_squared_deviations(&blocks) / freedom as f64;
            let standard_error = (variance / blocks.len() as f64).sqrt();
            critical_t(freedom) * standard_error
        });
        Some(Self::from_logarithm(mean(&blocks), margin))
    }

    /// Estimates from the logarithms of ratios whose two times were measured
    /// back to back, so that they are independent. Returns `None` if there are
    /// none.
    ///
    /// This is the 20% trimmed mean with an interval from the winsorized
    /// variance, which outliers do not widen.
    pub(crate) fn estimate_independent(logs: &[f32]) -> Option<Self> {
        let sorted = sorted(logs);
        let kept = without_ends(&sorted, sorted.len() / INDEPENDENT_TRIM);
        let least = *kept.first()?;
        let most = *kept.last()?;
        let freedom = kept.len() - 1;
        let margin = (freedom > 0).then(|| {
            let winsorized: Vec<f64> = sorted.iter().map(|log| log.clamp(least, most)).collect();
            let squares = sum_of_squared_deviations(&winsorized);
            let divisor = kept.len() as f64 * freedom as f64;
            let standard_error = (squares / divisor).sqrt();
            critical_t(freedom) * standard_error
        });
        Some(Self::from_logarithm(mean(kept), margin))
    }

    /// The ratio whose logarithm is `log`, give or take `margin`.
    fn from_logarithm(log: f64, margin: Option<f64>) -> Self {
        Self {
            value: log.exp(),
            interval: margin.map(|margin| ((log - margin).exp(), (log + margin).exp())),
        }
    }

    /// The same ratio, with its interval widened because `drift` was taken out
    /// of it.
    ///
    /// Whatever slows a machine does not slow all code alike: a busy neighbour
    /// on the same core costs vector code up to twice what it costs the
    /// control's heap. So as much drift again may be left in the ratio, in the
    /// same direction.
    pub(crate) fn allowing_for(self, drift: f64) -> Self {
        let residue = drift.ln().clamp(-MOST_SLACK, MOST_SLACK).exp();
        let slowdown = residue.max(1.0);
        let speed_up = residue.min(1.0);
        let interval = self
            .interval
            .map(|(low, high)| (low / slowdown, high / speed_up));
        Self { interval, ..self }
    }

    /// Whether the whole interval lies above `limit`.
    pub(crate) fn is_significantly_above(self, limit: f64) -> bool {
        self.interval.is_some_and(|(low, _)| low > limit)
    }
}

/// Student's t for a 99% interval. Past the end of the table this is its last
/// value, which is a little too large.
fn critical_t(freedom: usize) -> f64 {
    T_99[freedom.min(T_99.len()) - 1]
}

/// Cuts `samples` into consecutive blocks of nearly equal length, and returns
/// the trimmed mean of each.
fn block_means(samples: &[f32]) -> Vec<f64> {
    let count = samples.len().min(MOST_BLOCKS);
    let mut means = Vec::new();
    for index in 0..count {
        let start = index * samples.len() / count;
        let end = (index + 1) * samples.len() / count;
        let block = sorted(&samples[start..end]);
        // Adding half the divisor rounds to the nearest whole sample.
        let trimmed = (block.len() + BLOCK_TRIM / 2) / BLOCK_TRIM;
        means.push(mean(without_ends(&block, trimmed)));
    }
    means
}

fn sorted(samples: &[f32]) -> Vec<f64> {
    let mut sorted: Vec<f64> = samples.iter().copied().map(f64::from).collect();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// `values` without the first `count` and the last `count`.
fn without_ends(values: &[f64], count: usize) -> &[f64] {
    &values[count..values.len() - count]
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn sum_of_squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    /// The logarithms of a ratio and of its interval, to three decimals.
    fn logarithms(ratio: Option<Ratio>) -> String {
        let Ratio { value, interval } = ratio.unwrap();
        let interval = interval.map(|(low, high)| (low.ln(), high.ln()));
        format!("{:.3} {interval:.3?}", value.ln())
    }

    #[test]
    fn the_interval_is_students_t_on_the_logarithms() {
        // The mean is 0.3 and its standard error 0.0707, and t is 4.604 at four
        // degrees of freedom.
        let ratio = Ratio::estimate(&[0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(logarithms(ratio), "0.300 Some((-0.026, 0.626))");
    }

    #[test]
    fn one_sample_gives_no_interval_and_none_gives_no_ratio() {
        for estimate in [Ratio::estimate, Ratio::estimate_independent] {
            assert_eq!(logarithms(estimate(&[0.25])), "0.250 None");
            assert_eq!(estimate(&[]), None);
        }
    }

    #[test]
    fn blocks_are_consecutive_and_lose_their_outliers() {
        // Ten blocks have mean 0 and ten have mean 1: the standard error is
        // 0.1147, and t is 2.861.
        let mut logs = Vec::new();
        for block_mean in [[0.0; 10], [1.0; 10]].concat() {
            logs.extend([block_mean; 8]);
            logs.extend([50.0, -9.0]);
        }
        let ratio = Ratio::estimate(&logs);
        assert_eq!(logarithms(ratio), "0.500 Some((0.172, 0.828))");
    }

    #[test]
    fn independent_samples_are_trimmed_and_winsorized() {
        // Three are kept. The squares about the winsorized mean, 0.34, sum to
        // 0.092, and t is 9.925.
        let few = Ratio::estimate_independent(&[9.0, 0.2, 0.3, 0.5, -7.0]);
        assert_eq!(logarithms(few), "0.333 Some((-0.896, 1.562))");
        // Sixty are kept, the squares sum to 25, and t is the table's last.
        let many = Ratio::estimate_independent(&[0.0, 1.0].repeat(50));
        assert_eq!(logarithms(many), "0.500 Some((0.260, 0.740))");
    }

    /// A fixed multiple of the integral of cos^`power` from 0 to `end`, by the
    /// midpoint rule.
    fn area_under_cosine(power: i32, end: f64) -> f64 {
        let midpoints = (0..4000).map(|step| end * (f64::from(step) + 0.5) / 4000.0);
        end * midpoints.map(|angle| angle.cos().powi(power)).sum::<f64>()
    }

    #[test]
    fn the_table_leaves_one_percent_in_the_tails() {
        // With t = √ν tan θ, the density is proportional to cos^(ν − 1) θ.
        for (freedom, t) in (1..).zip(T_99) {
            let angle = (t / f64::from(freedom).sqrt()).atan();
            let whole = area_under_cosine(freedom - 1, FRAC_PI_2);
            let inside = area_under_cosine(freedom - 1, angle) / whole;
            assert!((inside - 0.99).abs() < 2e-5, "{freedom}: {inside}");
        }
    }

    /// Whether a ratio of exactly `value` is a slowdown of over 10%.
    fn is_flagged(value: f64, drift: f64) -> bool {
        let interval = Some((value, value));
        let ratio = Ratio { value, interval }.allowing_for(drift);
        ratio.is_significantly_above(1.1)
    }

    #[test]
    fn only_a_machine_that_got_slower_excuses_a_slower_solver_and_only_so_far() {
        assert!(is_flagged(1.12, 1.0));
        assert!(is_flagged(1.12, 0.8));
        assert!(!is_flagged(1.12, 1.05));
        assert!(is_flagged(1.2, 3.0));
        assert!(!is_flagged(1.1, 1.0));
    }

    #[test]
    fn a_machine_that_got_faster_raises_the_top_of_the_interval() {
        let ratio = Ratio {
            value: 2.0,
            interval: Some((1.5, 2.4)),
        };
        let widened = ratio.allowing_for(0.96).interval;
        assert_eq!(format!("{widened:.3?}"), "Some((1.500, 2.500))");
    }
}
