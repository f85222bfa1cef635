//! A series of runs, and the verdict on it.

use std::path::PathBuf;

use jailbreak_harness::text::counted;
use jailbreak_report::saved::{Manifest, SavedRun, Unit};
use jailbreak_report::summary::{SolutionStats, Summary};
use jailbreak_report::{Error, Tone};

use super::comparisons::Comparisons;
use super::history::{History, Step};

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

impl Trend {
    /// Reads the runs in `folders`, oldest first. `threshold` is in percent.
    pub fn read(folders: &[PathBuf], threshold: f64) -> Result<Self, Error> {
        let mut comparisons = Comparisons::new(folders, threshold);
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
