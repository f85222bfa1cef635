//! The lines of the solvers in two runs. The reference solver is the control of
//! the others.

use std::iter;
use std::ops::Range;

use super::drift::{Block, ControlledSolve, MOST_EXCUSED, corrected_ratio, in_blocks};
use super::line::{Estimate, Line};
use super::pairs::{PairedSeries, Pairs, SolverSamples};
use crate::saved::Unit;

/// The control is taken over so many cases on either side. That covers the usual
/// families, on some of which it hardly notices a slower machine.
const NEIGHBOURS: u64 = 9;

pub(super) struct SolverLines<'a> {
    pub pairs: &'a Pairs,
    /// The greatest ratio that is not a regression.
    pub limit: f64,
    /// A slowdown, as a logarithm, that a busier machine would explain.
    pub excused: f64,
}

impl SolverLines<'_> {
    /// The reference solver's new time over its old.
    pub fn drift(&self) -> Option<f64> {
        let reference = self
            .pairs
            .series
            .iter()
            .find(|series| series.is_reference())?;
        let estimate = self.estimate(reference, None, None)?;
        Some(estimate.ratio.value)
    }

    /// The slowdown of `series`, as a logarithm, that the machine may explain though
    /// no control shows it.
    pub fn excused_for(&self, series: &PairedSeries) -> f64 {
        if self.pairs.lacks_control(series) {
            MOST_EXCUSED
        } else {
            self.excused
        }
    }

    /// A line over all families, and then one for each.
    pub fn lines(&self, series: &PairedSeries) -> Vec<Line> {
        let each_family = (0..self.pairs.families.len() as u32).map(Some);
        let families = iter::once(None).chain(each_family);
        families
            .filter_map(|family| self.line(series, family))
            .collect()
    }

    /// Returns `None` if `series` has no samples in `family`.
    fn line(&self, series: &PairedSeries, family: Option<u32>) -> Option<Line> {
        let is_reference = series.is_reference();
        let control = self.pairs.reference().filter(|_| !is_reference);
        let estimate = self.estimate(series, family, control)?;
        let family_name = family.map(|index| &self.pairs.families[index as usize]);
        let mut line = Line::new(&series.name, Unit::Map, family_name, estimate, self.limit);
        if line.is_regression && is_reference {
            // The reference has no control, so the machine may be to blame.
            line.is_regression = self.lost_to_every_other_solver(series, family);
        }
        Some(line)
    }

    /// Whether `series` is significantly slower with each other solver as its
    /// control, and there is at least one.
    fn lost_to_every_other_solver(&self, series: &PairedSeries, family: Option<u32>) -> bool {
        let others = self
            .pairs
            .series
            .iter()
            .filter(|other| other.name != series.name);
        let mut estimates = others
            .filter_map(|other| self.estimate(series, family, Some(&other.solves)))
            .peekable();
        estimates.peek().is_some() && estimates.all(|estimate| estimate.is_regression(self.limit))
    }

    /// On one family or on all. A map is left out if the `control` has no time near
    /// it.
    fn estimate(
        &self,
        series: &PairedSeries,
        family: Option<u32>,
        control: Option<&SolverSamples>,
    ) -> Option<Estimate> {
        let mut solves = Vec::new();
        for sample in series.solves.in_family(family) {
            let drift = match control {
                Some(control) => control.mean_log_ratio(neighbourhood(sample.case)),
                None => Some(0.0),
            };
            let log_ratio = sample.log_ratio;
            solves.extend(drift.map(|drift| ControlledSolve { log_ratio, drift }));
        }
        Some(Estimate {
            ratio: corrected_ratio(
                &in_blocks(&solves, Block::of_solves),
                self.excused_for(series),
            )?,
            pairs: solves.len(),
        })
    }
}

fn neighbourhood(case: u64) -> Range<u64> {
    case.saturating_sub(NEIGHBOURS)..case.saturating_add(NEIGHBOURS + 1)
}
