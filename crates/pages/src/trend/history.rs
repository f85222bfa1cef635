//! Comparing a solution in each run with its previous run, and with its first.

use jailbreak_report::Error;
use jailbreak_report::compare::{Comparison, Line, Ratio};
use jailbreak_report::saved::{Name, Unit, is_reference};
use strum::IntoStaticStr;

use super::comparisons::Comparisons;

/// With more, a sentence says only that the solution is slower.
const MOST_FAMILIES_NAMED: usize = 3;

/// One solver or program, in the runs that have it.
pub struct History {
    pub name: Name,
    pub unit: Unit,
    pub points: Vec<TrendPoint>,
}

pub struct TrendPoint {
    /// An index into [`Trend::runs`](super::Trend::runs).
    pub run: usize,
    /// The nanoseconds for one case. There are none if it failed.
    pub measured: Option<f64>,
    /// The same at the speed that the machine had in its first run.
    pub corrected: Option<f64>,
    /// Its time over that in its first run, with the drift taken out.
    pub to_first: Option<Ratio>,
    /// The same against its previous run.
    pub to_previous: Option<Ratio>,
    pub step: Step,
    /// The families in which it regressed, the worst first.
    pub slower_families: Vec<Name>,
}

/// How a solution did in one run. It converts to its word in CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    /// This is its first right run, which the others are measured by.
    First,
    Pass,
    Inconclusive,
    /// It is slower than in its previous run, overall or in a family.
    Regression,
    /// No one step was a regression, but here they first add up to one.
    Creep,
    Failed,
}

impl Step {
    pub fn is_finding(self) -> bool {
        self.is_regression() || self == Self::Failed
    }

    pub fn is_regression(self) -> bool {
        matches!(self, Self::Regression | Self::Creep)
    }
}

impl History {
    /// Adds its point for `run`.
    pub(super) fn extend(
        &mut self,
        run: usize,
        measured: Option<f64>,
        comparisons: &mut Comparisons<'_>,
    ) -> Result<(), Error> {
        let mut point = TrendPoint {
            run,
            measured,
            corrected: measured,
            to_first: None,
            to_previous: None,
            step: if measured.is_some() {
                Step::First
            } else {
                Step::Failed
            },
            slower_families: Vec::new(),
        };
        let mut earlier = self.points.iter().filter(|point| point.measured.is_some());
        if measured.is_some()
            && let Some(first) = earlier.next()
        {
            let previous = earlier.next_back().unwrap_or(first);
            self.judge_step(&mut point, comparisons.between(previous.run, run)?);
            self.judge_level(&mut point, first, comparisons.between(first.run, run)?);
        }
        self.points.push(point);
        Ok(())
    }

    /// Fills in what `point` has from the `comparison` with its previous run.
    fn judge_step(&self, point: &mut TrendPoint, comparison: &Comparison) {
        let overall = self.overall_line(comparison);
        point.to_previous = overall.map(|line| self.without_drift(line, comparison));
        let families = comparison.families_by_change().into_iter();
        let slower = families.filter(|line| self.owns(line) && line.is_regression);
        point.slower_families = slower.filter_map(|line| line.family.clone()).collect();

        let mut doubted = comparison.doubts.iter().map(|doubt| doubt.solver.as_ref());
        point.step = if self.has_regressed(comparison) {
            Step::Regression
        } else if doubted.any(|solver| solver.is_none_or(|solver| *solver == self.name)) {
            Step::Inconclusive
        } else {
            Step::Pass
        };
    }

    /// Fills in what `point` has from the `comparison` with its `first` run.
    fn judge_level(&self, point: &mut TrendPoint, first: &TrendPoint, comparison: &Comparison) {
        let overall = self.overall_line(comparison);
        point.to_first = overall.map(|line| self.without_drift(line, comparison));
        let base = first.measured.zip(point.to_first);
        point.corrected = base.map(|(time, ratio)| time * ratio.value);

        let mut earlier = self.points.iter();
        let was_marked = earlier.any(|earlier| earlier.step.is_regression());
        let is_marked = was_marked || point.step.is_regression();
        if !is_marked && self.has_regressed(comparison) {
            point.step = Step::Creep;
        }
    }

    fn owns(&self, line: &Line) -> bool {
        line.solver == self.name && line.unit == self.unit
    }

    fn overall_line<'a>(&self, comparison: &'a Comparison) -> Option<&'a Line> {
        comparison.overall_lines().find(|line| self.owns(line))
    }

    fn has_regressed(&self, comparison: &Comparison) -> bool {
        comparison
            .lines
            .iter()
            .any(|line| self.owns(line) && line.is_regression)
    }

    /// The reference solver's own change is the drift, unless it has regressed.
    fn without_drift(&self, line: &Line, comparison: &Comparison) -> Ratio {
        if is_reference(&self.name, self.unit) && !self.has_regressed(comparison) {
            return Ratio {
                value: 1.0,
                interval: None,
            };
        }
        line.ratio
    }
}

impl TrendPoint {
    /// What happened in this run, as a predicate.
    pub(super) fn describe_step(&self) -> String {
        let families: Vec<&str> = self.slower_families.iter().map(AsRef::as_ref).collect();
        let to_previous = self.to_previous.map_or(1.0, |ratio| ratio.value);
        let to_first = self.to_first.map_or(1.0, |ratio| ratio.value);
        match self.step {
            Step::Regression if (1..=MOST_FAMILIES_NAMED).contains(&families.len()) => format!(
                "is slower on {}, and takes {to_previous:.2} times as long overall",
                families.join(", ")
            ),
            Step::Regression => {
                format!("takes {to_previous:.2} times as long as in its previous run")
            }
            Step::Creep => format!(
                "is slower than in its first run, by small steps, and takes {to_first:.2} times as long overall"
            ),
            Step::Failed => "has failed".into(),
            Step::First | Step::Pass | Step::Inconclusive => <&str>::from(self.step).into(),
        }
    }
}
