//! Comparing each run of a series with the one before, and with the first.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use jailbreak_builtin::oracle::REFERENCE;
use jailbreak_harness::text::counted;
use strum::IntoStaticStr;

use crate::compare::{Comparison, Line, Ratio};
use crate::saved::{Manifest, Name, SavedRun, Unit};
use crate::summary::{SolutionStats, Summary};
use crate::{Error, Tone};

/// With more, a sentence says only that the solution is slower.
const MOST_FAMILIES_NAMED: usize = 3;

pub struct Trend {
    /// The slowdown that is allowed, in percent.
    pub threshold: f64,
    /// Oldest first.
    pub runs: Vec<TrendRun>,
    /// The programs and then the solvers, each in order of appearance.
    pub histories: Vec<History>,
    /// What else could explain a difference in the times.
    pub warnings: Vec<String>,
}

pub struct TrendRun {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

/// One solver or program, in the runs that have it.
pub struct History {
    pub name: Name,
    pub unit: Unit,
    pub points: Vec<TrendPoint>,
}

pub struct TrendPoint {
    /// An index into [`Trend::runs`].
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

/// Compares runs by their indices, each two at most once.
struct Comparisons<'a> {
    folders: &'a [PathBuf],
    threshold: f64,
    done: BTreeMap<(usize, usize), Comparison>,
}

impl Trend {
    /// Reads the runs in `folders`, oldest first. `threshold` is in percent.
    pub fn read(folders: &[PathBuf], threshold: f64) -> Result<Self, Error> {
        let mut comparisons = Comparisons {
            folders,
            threshold,
            done: BTreeMap::new(),
        };
        let mut runs = Vec::new();
        let mut histories: Vec<History> = Vec::new();
        for (index, folder) in folders.iter().enumerate() {
            let mut run = SavedRun::open(folder)?;
            for solution in &Summary::read(&mut run)?.solutions {
                let history = history_of(&mut histories, solution);
                let measured = time_per_case(solution, &run.manifest);
                history.extend(index, measured, &mut comparisons)?;
            }
            runs.push(TrendRun {
                folder: folder.clone(),
                manifest: run.manifest,
            });
        }
        if histories.iter().all(|history| history.points.len() < 2) {
            let cause = "no solver or program is in two of these runs; give a program \
                         the same label in each";
            return Err(Error(cause.into()));
        }
        histories.sort_by_key(|history| history.unit == Unit::Map);
        Ok(Self {
            threshold,
            runs,
            histories,
            warnings: comparisons.warnings(),
        })
    }

    /// A sentence for each regression and failure, in order of run.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        for history in &self.histories {
            for point in history
                .points
                .iter()
                .filter(|point| point.step.is_finding())
            {
                let run = self.runs[point.run].folder.display();
                let what = point.describe_step();
                findings.push((point.run, format!("In {run}, {} {what}.", history.name)));
            }
        }
        findings.sort_by_key(|(run, _)| *run);
        findings.into_iter().map(|(_, sentence)| sentence).collect()
    }

    /// How many points have one of `steps`.
    fn count(&self, steps: &[Step]) -> usize {
        let points = self.histories.iter().flat_map(|history| &history.points);
        points.filter(|point| steps.contains(&point.step)).count()
    }

    pub fn tone(&self) -> Tone {
        if self.count(&[Step::Regression, Step::Creep, Step::Failed]) > 0 {
            Tone::Bad
        } else if self.count(&[Step::Inconclusive]) > 0 {
            Tone::Unsure
        } else {
            Tone::Good
        }
    }

    /// One sentence on whether all is well.
    pub fn verdict(&self) -> String {
        let runs = counted(self.runs.len(), "run");
        let threshold = self.threshold;
        let regressions = match self.count(&[Step::Regression, Step::Creep]) {
            0 => "No regression".into(),
            count => counted(count, "regression"),
        };
        let mut clauses = vec![format!("{regressions} past {threshold}% in {runs}")];
        for (step, noun) in [
            (Step::Failed, "failure"),
            (Step::Inconclusive, "inconclusive step"),
        ] {
            let count = self.count(&[step]);
            clauses.extend((count > 0).then(|| counted(count, noun)));
        }
        clauses.join("; ") + "."
    }
}

/// The history that `solution` belongs to, which is added if it is new.
fn history_of<'a>(histories: &'a mut Vec<History>, solution: &SolutionStats) -> &'a mut History {
    let known = histories
        .iter()
        .position(|history| history.name == solution.name && history.unit == solution.unit);
    let index = known.unwrap_or_else(|| {
        histories.push(History {
            name: solution.name.clone(),
            unit: solution.unit,
            points: Vec::new(),
        });
        histories.len() - 1
    });
    &mut histories[index]
}

/// The time by which `solution` is ranked, for one case. Returns `None` if it failed.
fn time_per_case(solution: &SolutionStats, manifest: &Manifest) -> Option<f64> {
    let times = solution.all_times();
    if solution.failed || times.count() == 0 {
        return None;
    }
    match solution.unit {
        Unit::Map => times.geometric_mean(),
        Unit::File | Unit::Part | Unit::Extra => {
            // As in a ratio, at most half comes off.
            let startup = solution.startup(manifest) * times.count() as f64;
            let net = (times.total - startup).max(times.total / 2.0);
            Some(net / times.maps as f64)
        }
    }
}

impl History {
    /// Adds its point for `run`.
    fn extend(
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
        let is_reference = self.unit == Unit::Map && *self.name == *REFERENCE;
        if is_reference && !self.has_regressed(comparison) {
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
    fn describe_step(&self) -> String {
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

impl Comparisons<'_> {
    fn between(&mut self, old: usize, new: usize) -> Result<&Comparison, Error> {
        let entry = match self.done.entry((old, new)) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let old = &self.folders[old];
        let new = &self.folders[new];
        let comparison = Comparison::between(old, new, self.threshold).map_err(|cause| {
            Error(format!(
                "cannot compare {} with {}: {cause}",
                new.display(),
                old.display()
            ))
        })?;
        Ok(entry.insert(comparison))
    }

    /// Those about consecutive runs.
    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (&(old, new), comparison) in self.done.iter().filter(|((old, new), _)| old + 1 == *new)
        {
            let old = self.folders[old].display();
            let new = self.folders[new].display();
            let own = comparison.warnings.iter();
            warnings.extend(own.map(|warning| format!("from {old} to {new}, {warning}")));
        }
        warnings
    }
}
