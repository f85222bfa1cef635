//! The result of a comparison.

use strum::IntoStaticStr;

use super::line::Line;
use crate::saved::{Name, Subject, TimingRow};

/// The percentage by which a solution may be slower, unless the user gives one.
pub const DEFAULT_THRESHOLD: f64 = 10.0;

/// How new times differ from old ones: those of two runs, or those of a run's
/// later programs from its first.
pub struct Comparison {
    /// The slowdown that is allowed, in percent.
    pub threshold: f64,
    /// Whether the new times are of a new version. Without a threshold, a run's
    /// programs may just be different ones.
    pub(super) is_of_versions: bool,
    /// Within one run, the first program.
    pub baseline: Option<Name>,
    pub subject: Subject,
    /// For each solver or program, a line over all families and then one for each.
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
    pub doubts: Vec<Doubt>,
}

/// A reason why a comparison that found no regression still shows nothing.
pub struct Doubt {
    /// The solver or program that it is about, unless it is about all.
    pub solver: Option<Name>,
    pub reason: String,
}

/// What a comparison shows. It converts to its word in JSON and CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Conclusion {
    Pass,
    Inconclusive,
    Regression,
    ChangedAnswer,
}

impl Conclusion {
    /// Whether a gate exits 1.
    pub fn is_finding(self) -> bool {
        matches!(self, Self::Regression | Self::ChangedAnswer)
    }
}

impl Comparison {
    pub fn conclusion(&self) -> Conclusion {
        if self.changed > 0 {
            Conclusion::ChangedAnswer
        } else if self.lines.iter().any(|line| line.is_regression) {
            Conclusion::Regression
        } else if self.doubts.is_empty() {
            Conclusion::Pass
        } else {
            Conclusion::Inconclusive
        }
    }

    /// Whether more samples could change the conclusion. A pass may yet become a
    /// regression, if an interval over all families reaches past the threshold.
    pub(crate) fn is_undecided(&self) -> bool {
        let mut intervals = self.overall_lines().filter_map(|line| line.ratio.interval);
        match self.conclusion() {
            Conclusion::Pass => intervals.any(|(_, high)| high > limit(self.threshold)),
            Conclusion::Inconclusive => true,
            Conclusion::Regression | Conclusion::ChangedAnswer => false,
        }
    }

    pub fn reasons_for_doubt(&self) -> Vec<String> {
        self.doubts
            .iter()
            .map(|doubt| doubt.reason.clone())
            .collect()
    }

    /// Each solver's or program's line over all families.
    pub fn overall_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.family.is_none())
    }

    /// The lines for single families, from the most certain change to the least.
    pub fn families_by_change(&self) -> Vec<&Line> {
        let mut lines: Vec<&Line> = self
            .lines
            .iter()
            .filter(|line| line.family.is_some())
            .collect();
        lines.sort_by(|a, b| {
            b.ratio
                .certain_change()
                .total_cmp(&a.ratio.certain_change())
        });
        lines
    }
}

/// The greatest ratio that is not a regression, for a `threshold` in percent.
pub fn limit(threshold: f64) -> f64 {
    1.0 + threshold / 100.0
}
