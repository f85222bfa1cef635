//! A ratio of total times and its confidence interval, from paired samples.

/// Student's t for a two-sided 99% interval, with 1 to 19 degrees of freedom.
const T_99: [f64; 19] = [
    63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169, 3.106, 3.055, 3.012,
    2.977, 2.947, 2.921, 2.898, 2.878, 2.861,
];

/// For more degrees of freedom, t is this polynomial in their reciprocal.
const T_99_SERIES: [f64; 3] = [2.5758, 4.9165, 8.835];

/// Taking start-up off magnifies the noise, so at most this share of a time is
/// taken off.
const MOST_STARTUP_SHARE: f64 = 0.5;

/// One time over another, such as new over old.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    /// The low and high ends of its 99% confidence interval. One sample gives
    /// none.
    pub interval: Option<(f64, f64)>,
}

/// Two positive times for the same work.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimePair {
    pub old: f64,
    pub new: f64,
}

/// The logarithm of a ratio, give or take a margin.
#[derive(Clone, Copy, Debug)]
pub(super) struct LogRatio {
    pub value: f64,
    pub margin: Option<f64>,
}

impl LogRatio {
    /// The sum of the new times over that of the old. The `pairs` must be
    /// independent of each other. Returns `None` if there are none.
    ///
    /// The variance is by the delta method. Long times count for more, so the
    /// degrees of freedom come from Kish's effective sample size.
    pub fn of_totals(pairs: &[TimePair]) -> Option<Self> {
        pairs.first()?;
        let old_total: f64 = pairs.iter().map(|pair| pair.old).sum();
        let new_total: f64 = pairs.iter().map(|pair| pair.new).sum();
        let mut squared_errors = 0.0;
        let mut squared_shares = 0.0;
        for pair in pairs {
            let old_share = pair.old / old_total;
            let new_share = pair.new / new_total;
            squared_errors += (new_share - old_share).powi(2);
            squared_shares += old_share.powi(2);
        }
        let samples = squared_shares.recip().round();
        let margin = (samples >= 2.0).then(|| {
            let variance = squared_errors * samples / (samples - 1.0);
            critical_t(samples as usize - 1) * variance.sqrt()
        });
        let value = (new_total / old_total).ln();
        Some(Self { value, margin })
    }

    /// The ratio, with the ends of its interval moved `down` and `up` by so much
    /// more than the margin.
    pub fn widened(self, down: f64, up: f64) -> Ratio {
        let Self { value, margin } = self;
        let ends = margin.map(|margin| (value - margin - down, value + margin + up));
        Ratio {
            value: value.exp(),
            interval: ends.map(|(low, high)| (low.exp(), high.exp())),
        }
    }
}

impl From<LogRatio> for Ratio {
    fn from(log: LogRatio) -> Self {
        log.widened(0.0, 0.0)
    }
}

impl Ratio {
    /// The ratio that is left when the same start-up is taken off both times.
    /// `share` is its part of the old time.
    pub(super) fn less_startup(self, share: f64) -> Self {
        let share = share.min(MOST_STARTUP_SHARE * self.value.min(1.0));
        let interval = self.interval;
        Self {
            value: net_ratio(self.value, share),
            interval: interval.map(|(low, high)| (net_ratio(low, share), net_ratio(high, share))),
        }
    }

    /// This ratio over `divisor`, times `factor`. The interval has the errors of both
    /// this and `factor`.
    pub(super) fn rescaled(self, divisor: f64, factor: Self) -> Self {
        let intervals = self.interval.zip(factor.interval);
        Self {
            value: self.value / divisor * factor.value,
            interval: intervals
                .map(|(own, others)| (own.0 / divisor * others.0, own.1 / divisor * others.1)),
        }
    }

    /// Whether the whole interval lies above `limit`.
    pub(super) fn is_significantly_above(self, limit: f64) -> bool {
        self.interval.is_some_and(|(low, _)| low > limit)
    }

    /// The logarithm of the least factor, up or down, by which the times differ.
    /// It is negative if the interval includes 1.
    pub(super) fn certain_change(self) -> f64 {
        match self.interval {
            Some((low, high)) => low.ln().max(-high.ln()),
            None => f64::NEG_INFINITY,
        }
    }
}

fn net_ratio(ratio: f64, startup_share: f64) -> f64 {
    ((ratio - startup_share) / (1.0 - startup_share)).max(0.0)
}

/// Student's t for a 99% interval. There is at least one degree of `freedom`.
pub(super) fn critical_t(freedom: usize) -> f64 {
    T_99.get(freedom - 1).copied().unwrap_or_else(|| {
        let terms = T_99_SERIES.iter().zip(0..);
        terms
            .map(|(factor, power)| factor / (freedom as f64).powi(power))
            .sum()
    })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    fn estimate(times: &[(f64, f64)]) -> Option<LogRatio> {
        let pairs: Vec<_> = times
            .iter()
            .map(|&(old, new)| TimePair { old, new })
            .collect();
        LogRatio::of_totals(&pairs)
    }

    #[test]
    fn with_equal_old_times_the_margin_is_students_t_on_the_mean() {
        // The new times have a mean of 3 and a standard error of 0.707, and t is
        // 4.604 at four degrees of freedom.
        let log = estimate(&[1.0, 2.0, 3.0, 4.0, 5.0].map(|new| (1.0, new))).unwrap();
        assert!((log.value.exp() - 3.0).abs() < 1e-9);
        assert!((log.margin.unwrap() - 4.604 * 0.5_f64.sqrt() / 3.0).abs() < 1e-5);
    }

    #[test]
    fn the_ratio_is_of_totals_and_not_of_typical_files() {
        let log = estimate(&[(1.0, 1.0), (1.0, 1.0), (8.0, 618.0)]).unwrap();
        assert!((log.value.exp() - 62.0).abs() < 1e-9);
    }

    #[test]
    fn one_sample_that_outweighs_the_rest_gives_no_interval() {
        assert_eq!(estimate(&[(1.0, 2.0)]).unwrap().margin, None);
        assert_eq!(estimate(&[(1.0, 2.0), (99.0, 198.0)]).unwrap().margin, None);
        assert!(estimate(&[]).is_none());
    }

    fn net(value: f64, share: f64) -> String {
        let interval = None;
        format!("{:.3}", Ratio { value, interval }.less_startup(share).value)
    }

    #[test]
    fn start_up_comes_off_both_times_but_never_over_half_of_either() {
        assert_eq!(net(1.12, 0.2), "1.150");
        assert_eq!(net(1.12, 0.9), "1.240");
        assert_eq!(net(0.2, 0.5), "0.111");
    }

    /// A fixed multiple of the integral of cos^`power` from 0 to `end`, by the
    /// midpoint rule.
    fn area_under_cosine(power: i32, end: f64) -> f64 {
        let midpoints = (0..4000).map(|step| end * (f64::from(step) + 0.5) / 4000.0);
        end * midpoints.map(|angle| angle.cos().powi(power)).sum::<f64>()
    }

    #[test]
    fn the_critical_value_leaves_one_percent_in_the_tails() {
        // With t = √ν tan θ, the density is proportional to cos^(ν − 1) θ.
        for freedom in (1..=25).chain([60, 400]) {
            let t = critical_t(freedom as usize);
            let angle = (t / f64::from(freedom).sqrt()).atan();
            let whole = area_under_cosine(freedom - 1, FRAC_PI_2);
            let inside = area_under_cosine(freedom - 1, angle) / whole;
            assert!((inside - 0.99).abs() < 1e-4, "{freedom}: {inside}");
        }
    }
}
