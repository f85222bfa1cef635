//! Comparing each solver and program with itself in an older run.

use std::path::Path;

use super::comparison::{Comparison, Doubt, limit};
use super::drift::MOST_EXCUSED;
use super::file_pairs::FilePairs;
use super::line::Line;
use super::pairs::{PairedSeries, Pairs};
use super::programs::{Conditions, ProgramLines};
use super::solvers::SolverLines;
use super::startups::Startups;
use super::{doubts, warnings};
use crate::Error;
use crate::saved::{AnyRun, Manifest, Unit};

/// A run's elapsed time may grow by this much more than its timed work, as a
/// logarithm, with no other load on the machine.
const USUAL_WAITING: f64 = 0.1;

/// Other processes evict a solution's data from the caches, which no control
/// shows. It loses up to this share of the logarithm of its further waiting.
const LOSS_PER_WAITING: f64 = 0.5;

/// The pairs of two runs, and their manifests. A bare table has no manifest.
struct TwoRuns<'a> {
    old: Option<&'a Manifest>,
    new: Option<&'a Manifest>,
    solvers: SolverLines<'a>,
    drift: Option<f64>,
}

impl Comparison {
    /// Compares two folders or tables of timings. `threshold` is in percent.
    pub fn between(old: &Path, new: &Path, threshold: f64) -> Result<Self, Error> {
        let mut old = AnyRun::open_folder_or_table(old)?;
        let mut new = AnyRun::open_folder_or_table(new)?;
        let pairs = Pairs::collect(&mut old, &mut new)?;
        let old = old.manifest.as_ref();
        let new = new.manifest.as_ref();

        let mut warnings = warnings::about_runs(old, new);
        if pairs.paired == 0 {
            return Err(nothing_in_common(&warnings));
        }
        warnings.extend(warnings::about_control(&pairs));

        let runs = TwoRuns::new(&pairs, old, new, limit(threshold));
        let mut lines = Vec::new();
        let mut doubts = doubts::about_runs(old, new, pairs.unpaired);
        for series in &pairs.series {
            let (own_lines, doubt) = runs.judge(series);
            lines.extend(own_lines);
            doubts.extend(doubt);
        }
        Ok(Self {
            threshold,
            is_of_versions: true,
            baseline: None,
            subject: new.map(|new| new.settings.subject()).unwrap_or_default(),
            lines,
            drift: runs.drift,
            paired: pairs.paired,
            changed: pairs.changed,
            changes: pairs.changes,
            warnings,
            doubts,
        })
    }
}

impl<'a> TwoRuns<'a> {
    fn new(
        pairs: &'a Pairs,
        old: Option<&'a Manifest>,
        new: Option<&'a Manifest>,
        limit: f64,
    ) -> Self {
        let excused = old
            .zip(new)
            .map_or(0.0, |(old, new)| excused_by_load(pairs, old, new));
        let solvers = SolverLines {
            pairs,
            limit,
            excused,
        };
        Self {
            old,
            new,
            drift: solvers.drift(),
            solvers,
        }
    }

    /// The lines of `series`, and any reason why they do not make a pass.
    fn judge(&self, series: &PairedSeries) -> (Vec<Line>, Option<Doubt>) {
        let SolverLines { pairs, limit, .. } = self.solvers;
        let mut doubt = doubts::about_series(series);
        let lines = if series.unit == Unit::Map {
            self.solvers.lines(series)
        } else {
            let program = self.program_lines(series);
            if program.pairs.has_unpaired_parts {
                doubt.get_or_insert_with(|| doubts::unpaired_parts(&series.name));
            }
            program.in_two_runs(self.conditions(series))
        };
        let is_control = series.is_reference() && pairs.series.len() > 1;
        let doubt = doubt.or_else(|| {
            if is_control {
                // Its ratio measures the machine, so it may be anything.
                doubts::about_sample_count(&series.name, &lines)
            } else {
                doubts::about_lines(&series.name, &lines, limit)
            }
        });
        (lines, doubt)
    }

    fn program_lines(&self, series: &'a PairedSeries) -> ProgramLines<'a> {
        let name = &series.name;
        ProgramLines {
            name,
            pairs: FilePairs::new(&series.old_files, &series.new_files),
            startups: Startups {
                old: self.old.map_or(0.0, |run| run.startup_of(name)),
                new: self.new.map_or(0.0, |run| run.startup_of(name)),
            },
            limit: self.solvers.limit,
        }
    }

    fn conditions(&self, series: &PairedSeries) -> Conditions<'a> {
        Conditions {
            reference: self.solvers.pairs.reference(),
            reference_drift: self.drift.map_or(0.0, f64::ln),
            excused: self.solvers.excused_for(series),
        }
    }
}

/// The slowdown, as a logarithm, that other processes would explain. They show as
/// a new run that spent more of its time waiting for a core.
fn excused_by_load(pairs: &Pairs, old: &Manifest, new: &Manifest) -> f64 {
    let old_elapsed = old.seconds * old.threads as f64 / pairs.old_nanoseconds;
    let new_elapsed = new.seconds * new.threads as f64 / pairs.new_nanoseconds;
    let waiting = (new_elapsed / old_elapsed).ln() - USUAL_WAITING;
    if waiting > 0.0 {
        (LOSS_PER_WAITING * waiting).min(MOST_EXCUSED)
    } else {
        0.0
    }
}

/// The error lists the `warnings`, since they may say why.
fn nothing_in_common(warnings: &[String]) -> Error {
    let mut message = String::from(
        "no solver met the same input in both runs; give both the same flags for \
         their inputs and solvers, and each program the same label",
    );
    for warning in warnings {
        message.push_str("\n  ");
        message.push_str(warning);
    }
    Error(message)
}
