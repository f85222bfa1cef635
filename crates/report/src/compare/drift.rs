//! Estimating a ratio between two runs, in which the machine had different
//! speeds.
//!
//! A *control* is work that did not change, so its own ratio measures the
//! machine. Whatever slows a machine does not slow all code alike, and so each
//! solution's *sensitivity* is fitted: with 2, it loses 2% when the control loses
//! 1%. What that fit leaves open lowers the interval, so that noise can make a
//! comparison inconclusive but cannot make it a regression.

use super::ratio::{LogRatio, Ratio, TimePair, critical_t};

/// A machine stays busy for many cases on end, so neighbouring samples are not
/// independent. So many consecutive blocks nearly are.
const MOST_BLOCKS: usize = 20;

/// A block of solves loses one in so many at each end, which is where a solve that
/// the system interrupted lands.
const BLOCK_TRIM: usize = 10;

/// Until the samples show otherwise, a sensitivity is 1, with this standard
/// deviation.
const PRIOR_DEVIATION: f64 = 1.0;

/// Noise in the control biases a fitted sensitivity by up to this.
const SENSITIVITY_BIAS: f64 = 0.25;

/// Some noise lasts for a whole run, and so does not show between its blocks. It
/// is taken to add this share to the margin.
const LASTING_NOISE: f64 = 0.5;

/// The most, as a logarithm, that a solution is taken to lose beyond its fitted
/// share. So a much slower machine cannot hide a large regression.
pub(super) const MOST_EXCUSED: f64 = 0.25;

/// The same for what it may gain on a faster machine.
const MOST_HIDDEN: f64 = 0.06;

/// Consecutive samples, taken together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub times: TimePair,
    /// The logarithm of the control's new time over its old.
    pub drift: f64,
}

/// The least-squares line of the blocks' log ratios against their drift.
pub(super) struct Fit {
    sensitivity: f64,
    standard_error: f64,
    mean_drift: f64,
}

/// New time over old, at the old speed of the machine. `excused` is a slowdown,
/// as a logarithm, for which there is another explanation.
pub(super) fn corrected_ratio(blocks: &[Block], excused: f64) -> Option<Ratio> {
    let fit = Fit::new(blocks);
    let log = fit.corrected(blocks)?;
    let freedom = blocks.len().saturating_sub(2).max(1);
    let doubt = critical_t(freedom) * fit.standard_error + SENSITIVITY_BIAS;
    let drift = fit.mean_drift.abs();
    if fit.mean_drift > 0.0 {
        return Some(log.widened(excused + (doubt * drift).min(MOST_EXCUSED), 0.0));
    }
    // On a faster machine, the solution may have gained nothing at all.
    let overcorrection = doubt.min(fit.sensitivity) * drift;
    Some(log.widened(excused + overcorrection, (doubt * drift).min(MOST_HIDDEN)))
}

impl Fit {
    /// The ratio of any `blocks` of the same solution, with no allowance for an error
    /// in this fit.
    pub fn corrected(&self, blocks: &[Block]) -> Option<LogRatio> {
        let pairs = blocks.iter().map(|block| TimePair {
            old: block.times.old,
            new: block.times.new / (self.sensitivity * block.drift).exp(),
        });
        let mut log = LogRatio::of_totals(&pairs.collect::<Vec<_>>())?;
        log.margin = log.margin.map(|margin| margin * (1.0 + LASTING_NOISE));
        Some(log)
    }

    pub fn new(blocks: &[Block]) -> Self {
        let total: f64 = blocks.iter().map(|block| block.times.old).sum();
        let mut mean_drift = 0.0;
        let mut mean_log_ratio = 0.0;
        for block in blocks {
            mean_drift += block.drift * block.times.old / total;
            mean_log_ratio += block.log_ratio() * block.times.old / total;
        }
        let points: Vec<Centred> = blocks
            .iter()
            .map(|block| Centred {
                weight: block.times.old / total,
                drift: block.drift - mean_drift,
                log_ratio: block.log_ratio() - mean_log_ratio,
            })
            .collect();

        // The prior and the fitted slope are averaged by their precisions.
        let (slope, precision) = slope_and_precision(&points).unwrap_or_default();
        let prior_precision = PRIOR_DEVIATION.powi(-2);
        let total_precision = precision + prior_precision;
        Self {
            sensitivity: ((slope * precision + prior_precision) / total_precision).max(0.0),
            standard_error: total_precision.sqrt().recip(),
            mean_drift,
        }
    }
}

/// A block, less the weighted means of all the blocks.
struct Centred {
    weight: f64,
    drift: f64,
    log_ratio: f64,
}

/// The weighted slope, and the reciprocal of its variance. Returns `None` if the
/// points cannot show one.
fn slope_and_precision(points: &[Centred]) -> Option<(f64, f64)> {
    /// A smaller variance is only the rounding of the times.
    const LEAST_VARIANCE: f64 = 1e-6;

    let spread: f64 = points
        .iter()
        .map(|point| point.weight * point.drift.powi(2))
        .sum();
    if points.len() <= 2 || spread < LEAST_VARIANCE {
        return None;
    }
    let products = points
        .iter()
        .map(|point| point.weight * point.drift * point.log_ratio);
    let slope = products.sum::<f64>() / spread;
    let errors = points
        .iter()
        .map(|point| point.weight * (point.log_ratio - slope * point.drift));
    let squares: f64 = errors.map(|error| error.powi(2)).sum();
    let count = points.len() as f64;
    let variance = squares * count / (count - 2.0);
    Some((slope, spread / variance.max(LEAST_VARIANCE / count)))
}

impl Block {
    /// Several timed files, by their total times.
    pub fn of_files(files: &[Self]) -> Self {
        let old: f64 = files.iter().map(|file| file.times.old).sum();
        let new = files.iter().map(|file| file.times.new).sum();
        let drift: f64 = files.iter().map(|file| file.drift * file.times.old).sum();
        Self {
            times: TimePair { old, new },
            drift: drift / old,
        }
    }

    /// Several solves, by the trimmed means of their logarithms. Every map counts
    /// alike, whatever its size.
    pub fn of_solves(solves: &[ControlledSolve]) -> Self {
        let log_ratio = trimmed_mean(solves.iter().map(|solve| solve.log_ratio));
        Self {
            times: TimePair {
                old: 1.0,
                new: log_ratio.exp(),
            },
            drift: trimmed_mean(solves.iter().map(|solve| solve.drift)),
        }
    }

    fn log_ratio(&self) -> f64 {
        (self.times.new / self.times.old).ln()
    }
}

/// The logarithms of new time over old on one map, for a solver and its control.
#[derive(Clone, Copy)]
pub(super) struct ControlledSolve {
    pub log_ratio: f32,
    pub drift: f32,
}

/// Cuts `samples` into consecutive blocks of nearly equal length.
pub(super) fn in_blocks<T>(samples: &[T], join: fn(&[T]) -> Block) -> Vec<Block> {
    let count = samples.len().min(MOST_BLOCKS);
    let mut blocks = Vec::new();
    for index in 0..count {
        let start = index * samples.len() / count;
        let end = (index + 1) * samples.len() / count;
        blocks.push(join(&samples[start..end]));
    }
    blocks
}

fn trimmed_mean(values: impl Iterator<Item = f32>) -> f64 {
    let mut sorted: Vec<f64> = values.map(f64::from).collect();
    sorted.sort_by(f64::total_cmp);
    // Adding half the divisor rounds to the nearest whole sample.
    let trimmed = (sorted.len() + BLOCK_TRIM / 2) / BLOCK_TRIM;
    let kept = &sorted[trimmed..sorted.len() - trimmed];
    kept.iter().sum::<f64>() / kept.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: f64 = 1.1;

    /// The ratio for a solution that is truly `factor` times as slow and has this
    /// `sensitivity`. The control's drift takes turns between two values.
    fn measured(factor: f64, sensitivity: f64, drifts: [f64; 2]) -> Ratio {
        let blocks = drifts.repeat(10).into_iter().map(|drift| Block {
            times: TimePair {
                old: 1.0,
                new: factor * drift.powf(sensitivity),
            },
            drift: drift.ln(),
        });
        corrected_ratio(&blocks.collect::<Vec<_>>(), 0.0).unwrap()
    }

    #[test]
    fn a_machine_that_varies_within_the_runs_shows_each_sensitivity() {
        for sensitivity in [0.0, 1.0, 3.0] {
            for drifts in [[1.0, 1.2], [0.8, 1.0]] {
                let same = measured(1.0, sensitivity, drifts);
                assert!((same.value - 1.0).abs() < 0.001, "{same:?}");
                assert!(measured(1.15, sensitivity, drifts).is_significantly_above(LIMIT));
            }
        }
    }

    #[test]
    fn a_steady_drift_is_no_regression_whatever_the_sensitivity() {
        for (sensitivity, drift) in [(3.0, 1.15), (1.5, 1.5), (0.0, 0.6), (0.5, 0.6)] {
            let ratio = measured(1.0, sensitivity, [drift; 2]);
            assert!(ratio.value > LIMIT);
            assert!(!ratio.is_significantly_above(LIMIT), "{ratio:?}");
        }
    }

    #[test]
    fn a_much_slower_machine_does_not_hide_a_large_regression() {
        assert!(measured(1.5, 1.0, [3.0; 2]).is_significantly_above(LIMIT));
    }

    #[test]
    fn blocks_of_solves_are_consecutive_and_lose_their_outliers() {
        let mut logs = Vec::new();
        for block in 0..20_u8 {
            logs.extend([f32::from(block); 8]);
            logs.extend([50.0, -9.0]);
        }
        let solves = logs.into_iter().map(|log_ratio| ControlledSolve {
            log_ratio,
            drift: -log_ratio,
        });
        let blocks = in_blocks(&solves.collect::<Vec<_>>(), Block::of_solves);
        assert!((blocks[7].log_ratio() - 7.0).abs() < 1e-9);
        assert!((blocks[7].drift + 7.0).abs() < 1e-9);
    }
}
