//! Estimating each solver's ratio of new time to old, and deciding whether that
//! is a regression.
//!
//! A change in the speed of the machine is taken out by way of a *control*:
//! another solver, whose change on the same maps is subtracted.

use std::iter;

use super::pairs::{PairedSeries, Pairs};
use crate::saved::{Name, Unit};
use crate::summary::Ratio;

/// One solver on one family, or on all.
pub struct Line {
    pub solver: Name,
    pub unit: Unit,
    /// `None` for all families.
    pub family: Option<Name>,
    /// Maps or files behind the ratio.
    pub pairs: usize,
    /// New time over old, with the drift taken out. For the reference itself,
    /// it is as measured.
    pub ratio: Ratio,
    /// Whether it is significantly slower by more than the threshold.
    pub is_regression: bool,
}

/// Makes the lines of a comparison from its pairs.
pub(super) struct Estimator<'a> {
    pairs: &'a Pairs,
    /// The greatest ratio that is not a regression.
    limit: f64,
    /// The reference solver's new time over its old.
    pub drift: Option<f64>,
}

impl<'a> Estimator<'a> {
    pub fn new(pairs: &'a Pairs, limit: f64) -> Self {
        let drift = pairs
            .reference()
            .and_then(|reference| Ratio::estimate(&log_ratios(reference, None, None)))
            .map(|ratio| ratio.value);
        Self {
            pairs,
            limit,
            drift,
        }
    }

    /// For each solver, a line over all families and then one for each.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for series in &self.pairs.series {
            let each_family = (0..self.pairs.families.len() as u32).map(Some);
            for family in iter::once(None).chain(each_family) {
                lines.extend(self.line(series, family));
            }
        }
        lines
    }

    /// Returns `None` if `series` has no samples in `family`.
    fn line(&self, series: &PairedSeries, family: Option<u32>) -> Option<Line> {
        let is_reference = series.is_reference();
        let control = self.pairs.reference().filter(|_| !is_reference);
        let logs = log_ratios(series, family, control);
        let mut ratio = Ratio::estimate(&logs)?;
        if !is_reference && let Some(drift) = self.drift {
            ratio = ratio.allowing_for(drift);
        }
        let mut is_regression = ratio.is_significantly_above(self.limit);
        if is_regression && is_reference {
            // The reference has no control, so the machine may be to blame.
            is_regression = self.lost_to_every_other_solver(series, family);
        }
        Some(Line {
            solver: series.name.clone(),
            unit: series.unit,
            family: family.map(|index| self.pairs.families[index as usize].clone()),
            pairs: logs.len(),
            ratio,
            is_regression,
        })
    }

    /// Whether `series` is significantly slower with each other solver as its
    /// control, and there is at least one.
    fn lost_to_every_other_solver(&self, series: &PairedSeries, family: Option<u32>) -> bool {
        let mut has_lost = false;
        for other in &self.pairs.series {
            if other.unit != Unit::Map || other.name == series.name {
                continue;
            }
            let logs = log_ratios(series, family, Some(other));
            let Some(ratio) = Ratio::estimate(&logs) else {
                continue;
            };
            if !ratio.is_significantly_above(self.limit) {
                return false;
            }
            has_lost = true;
        }
        has_lost
    }
}

/// The logarithms of new time over old, on one family or on all. With a
/// `control`, each is less the control's on the same maps, and is left out if
/// the control has none.
fn log_ratios(
    series: &PairedSeries,
    family: Option<u32>,
    control: Option<&PairedSeries>,
) -> Vec<f32> {
    let mut logs = Vec::new();
    for sample in &series.samples {
        if family.is_some_and(|family| family != sample.family) {
            continue;
        }
        let baseline = match control {
            Some(control) => control.mean_log_ratio(sample.cases()),
            None => Some(0.0),
        };
        if let Some(baseline) = baseline {
            logs.push(sample.log_ratio - baseline);
        }
    }
    logs
}
