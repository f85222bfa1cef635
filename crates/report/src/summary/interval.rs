//! A ratio and its confidence interval, from paired samples.

/// Samples are cut into at most this many blocks.
const BLOCKS: usize = 20;

/// Student's t for a two-sided 99% interval, with 1 to 19 degrees of freedom.
const T_99: [f64; BLOCKS - 1] = [
    63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169, 3.106, 3.055, 3.012,
    2.977, 2.947, 2.921, 2.898, 2.878, 2.861,
];

/// The most that drift widens an interval by, so that a much slower machine
/// cannot hide a real regression.
const MOST_SLACK: f64 = 0.06;

/// New time over old.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    /// Its 99% confidence interval. One sample gives none.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// Estimates from the logarithms of ratios, in the order that they were
    /// measured.
    ///
    /// A machine stays busy for many cases on end, so neighbouring samples are
    /// not independent, and an interval that took them to be would be far too
    /// narrow. Consecutive blocks nearly are, so the interval comes from those.
    pub(crate) fn estimate(logs: &[f32]) -> Option<Self> {
        let count = logs.len().min(BLOCKS);
        let block = |number: usize| {
            trimmed_mean(&logs[number * logs.len() / count..(number + 1) * logs.len() / count])
        };
        let blocks: Vec<f64> = (0..count).map(block).collect();
        let freedom = count.checked_sub(1)?;
        let mean = blocks.iter().sum::<f64>() / count as f64;
        let interval = (freedom > 0).then(|| {
            let variance = blocks
                .iter()
                .map(|block| (block - mean).powi(2))
                .sum::<f64>()
                / freedom as f64;
            let margin = T_99[freedom - 1] * (variance / count as f64).sqrt();
            ((mean - margin).exp(), (mean + margin).exp())
        });
        Some(Self {
            value: mean.exp(),
            interval,
        })
    }

    /// Estimates from the logarithms of ratios whose two times were measured
    /// back to back, so that they are independent.
    ///
    /// This is the 20% trimmed mean with an interval from the winsorized
    /// variance, which outliers do not widen.
    pub(crate) fn estimate_independent(logs: &[f32]) -> Option<Self> {
        let mut sorted: Vec<f64> = logs.iter().copied().map(f64::from).collect();
        sorted.sort_by(f64::total_cmp);
        let kept = &sorted[sorted.len() / 5..sorted.len() - sorted.len() / 5];
        let (least, most, count) = (*kept.first()?, *kept.last()?, kept.len() as f64);
        let mean = kept.iter().sum::<f64>() / count;
        let winsorized = || sorted.iter().map(|log| log.clamp(least, most));
        let centre = winsorized().sum::<f64>() / sorted.len() as f64;
        let interval = (kept.len() > 1).then(|| {
            let variance = winsorized().map(|log| (log - centre).powi(2)).sum::<f64>()
                / (count * (count - 1.0));
            // Past the end of the table, its last value is a little too large.
            let margin = T_99[kept.len().min(BLOCKS) - 2] * variance.sqrt();
            ((mean - margin).exp(), (mean + margin).exp())
        });
        Some(Self {
            value: mean.exp(),
            interval,
        })
    }

    /// The same with its interval widened for having had `drift` taken out of
    /// it.
    ///
    /// Whatever slows a machine does not slow all code alike: a busy neighbour
    /// on the same core costs vector code up to twice what it costs the
    /// control's heap. So as much drift again may be left in the ratio, in the
    /// same direction.
    pub(crate) fn allowing_for(self, drift: f64) -> Self {
        let left = drift.ln().clamp(-MOST_SLACK, MOST_SLACK).exp();
        Self {
            interval: self
                .interval
                .map(|(low, high)| (low / left.max(1.0), high / left.min(1.0))),
            ..self
        }
    }

    /// Whether the whole interval lies above `limit`.
    pub(crate) fn is_significantly_above(self, limit: f64) -> bool {
        self.interval.is_some_and(|(low, _)| low > limit)
    }
}

/// Leaves out a tenth at each end, which is where a solve that the system
/// interrupted lands.
fn trimmed_mean(samples: &[f32]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f32::total_cmp);
    let cut = (sorted.len() + 5) / 10;
    let kept = &sorted[cut..sorted.len() - cut];
    kept.iter().copied().map(f64::from).sum::<f64>() / kept.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(logs: &[f32]) -> String {
        let Ratio { value, interval } = Ratio::estimate(logs).unwrap();
        format!(
            "{:.3} {:.3?}",
            value.ln(),
            interval.map(|(low, high)| (low.ln(), high.ln()))
        )
    }

    #[test]
    fn the_interval_is_students_t_on_the_logarithms() {
        // The mean is 0.3 and its standard error 0.0707, and t is 4.604 at four
        // degrees of freedom.
        assert_eq!(
            estimate(&[0.1, 0.2, 0.3, 0.4, 0.5]),
            "0.300 Some((-0.026, 0.626))"
        );
        assert_eq!(estimate(&[0.25]), "0.250 None");
        assert_eq!(Ratio::estimate(&[]), None);
    }

    #[test]
    fn blocks_are_consecutive_and_lose_their_outliers() {
        // Ten blocks have mean 0 and ten have mean 1: the standard error is
        // 0.1147, and t is 2.861.
        let block = |mean: f32| [mean; 8].into_iter().chain([50.0, -9.0]);
        let logs: Vec<f32> = [[0.0; 10], [1.0; 10]]
            .concat()
            .into_iter()
            .flat_map(block)
            .collect();
        assert_eq!(estimate(&logs), "0.500 Some((0.172, 0.828))");
    }

    #[test]
    fn independent_samples_are_trimmed_and_winsorized() {
        let estimate = |logs: &[f32]| {
            let Ratio { value, interval } = Ratio::estimate_independent(logs)?;
            Some(format!(
                "{:.3} {:.3?}",
                value.ln(),
                interval.map(|(low, high)| (low.ln(), high.ln()))
            ))
        };
        // Three are kept. The squares about the winsorized mean, 0.34, sum to
        // 0.092, and t is 9.925.
        assert_eq!(
            estimate(&[9.0, 0.2, 0.3, 0.5, -7.0]).unwrap(),
            "0.333 Some((-0.896, 1.562))"
        );
        // Sixty are kept, the squares sum to 25, and t is the table's last.
        assert_eq!(
            estimate(&[0.0, 1.0].repeat(50)).unwrap(),
            "0.500 Some((0.260, 0.740))"
        );
        assert_eq!(
            [estimate(&[0.25]), estimate(&[])],
            [Some("0.250 None".into()), None]
        );
    }

    #[test]
    fn the_table_leaves_one_percent_in_the_tails() {
        // With t = √ν tan θ, the density is proportional to cos^(ν − 1) θ.
        for (freedom, t) in (1..).zip(T_99) {
            let area = |end: f64| {
                end * (0..4000)
                    .map(|step| {
                        (end * (f64::from(step) + 0.5) / 4000.0)
                            .cos()
                            .powi(freedom - 1)
                    })
                    .sum::<f64>()
            };
            let inside =
                area((t / f64::from(freedom).sqrt()).atan()) / area(std::f64::consts::FRAC_PI_2);
            assert!((inside - 0.99).abs() < 2e-5, "{freedom}: {inside}");
        }
    }

    #[test]
    fn only_a_machine_that_got_slower_excuses_a_slower_solver_and_only_so_far() {
        let is_flagged = |value: f64, drift| {
            Ratio {
                value,
                interval: Some((value, value)),
            }
            .allowing_for(drift)
            .is_significantly_above(1.1)
        };
        assert!(is_flagged(1.12, 1.0) && is_flagged(1.12, 0.8));
        assert!(!is_flagged(1.12, 1.05));
        assert!(is_flagged(1.2, 3.0) && !is_flagged(1.1, 1.0));
        let widened = Ratio {
            value: 2.0,
            interval: Some((1.5, 2.4)),
        }
        .allowing_for(0.96)
        .interval;
        assert_eq!(format!("{widened:.3?}"), "Some((1.500, 2.500))");
    }
}
