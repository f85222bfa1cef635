//! The steps of a comparison, and its result.

use std::path::Path;

use jailbreak_builtin::oracle::REFERENCE;

use super::lines::{Estimator, Line};
use super::pairs::Pairs;
use super::{doubts, warnings};
use crate::Error;
use crate::saved::{SavedRun, TimingRow};

/// How a new run differs from an old one.
pub struct Comparison {
    /// For each solver, a line over all families and then one for each.
    pub lines: Vec<Line>,
    /// The reference solver's new time over its old, which is attributed to the
    /// machine.
    pub drift: Option<f64>,
    /// Cases in which some solver met the same input in both runs.
    pub paired: u64,
    /// Pairs of rows that differ in their answer, or that newly fail.
    pub changed: u64,
    /// The first few of those, old and new.
    pub changes: Vec<[TimingRow; 2]>,
    /// What else could explain a difference in the times.
    pub warnings: Vec<String>,
    /// Why the absence of a finding is not a pass.
    pub doubts: Vec<String>,
}

impl Comparison {
    /// Compares two folders or tables of timings. `threshold` is the slowdown
    /// allowed: 0.1 is 10%.
    pub fn between(old: &Path, new: &Path, threshold: f64) -> Result<Self, Error> {
        let mut old = SavedRun::open_folder_or_table(old)?;
        let mut new = SavedRun::open_folder_or_table(new)?;
        let pairs = Pairs::collect(&mut old, &mut new)?;
        let old = old.manifest.as_ref();
        let new = new.manifest.as_ref();

        let mut warnings = warnings::about_runs(old, new);
        if pairs.paired == 0 {
            return Err(nothing_in_common(&warnings));
        }
        if pairs.reference().is_none() {
            warnings.push(format!(
                "without {REFERENCE} in both runs, a busier machine looks like \
                 a slower solver"
            ));
        }

        let limit = 1.0 + threshold;
        let estimator = Estimator::new(&pairs, limit);
        let lines = estimator.lines();
        let mut doubts = doubts::about_runs(old, new);
        doubts.extend(doubts::about_pairs(&pairs, &lines, limit));
        Ok(Self {
            lines,
            drift: estimator.drift,
            paired: pairs.paired,
            changed: pairs.changed,
            changes: pairs.changes,
            warnings,
            doubts,
        })
    }

    /// Whether `compare` exits 1.
    pub fn has_finding(&self) -> bool {
        self.changed > 0 || self.lines.iter().any(|line| line.is_regression)
    }
}

/// The error lists the `warnings`, since they may say why.
fn nothing_in_common(warnings: &[String]) -> Error {
    let mut message = String::from(
        "no solver met the same map in both runs; give both the same --seed, \
         --family, --size and --solvers",
    );
    for warning in warnings {
        message.push_str("\n  ");
        message.push_str(warning);
    }
    Error(message)
}
