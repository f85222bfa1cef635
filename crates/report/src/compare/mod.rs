//! Whether a solver got slower between two runs. `docs/timing.md` gives the
//! method and its limits.

mod doubts;
mod pairs;

use std::io::{self, Write};
use std::path::Path;

use jailbreak_harness::oracle::REFERENCE;

use self::pairs::{PairedSeries, Pairs, Sample};
use crate::Error;
use crate::saved::{Manifest, Name, SavedRun, TimingRow, Unit, as_text};
use crate::summary::Ratio;

pub struct Comparison {
    /// For each solver, a line over all families and then one for each.
    pub lines: Vec<Line>,
    /// The reference solver's new time over its old, which is attributed to the
    /// machine.
    pub drift: Option<f64>,
    pub paired: u64,
    /// Pairs of rows that differ in their answer, or that newly fail.
    pub changed: u64,
    /// The first few of those, old and new.
    pub changes: Vec<[TimingRow; 2]>,
    pub warnings: Vec<String>,
    /// Why the absence of a finding is not a pass.
    pub doubts: Vec<String>,
}

/// One solver on one family, or on all.
pub struct Line {
    pub solver: Name,
    pub unit: Unit,
    /// `None` for all.
    pub family: Option<Name>,
    /// Maps or files behind the ratio.
    pub pairs: usize,
    /// New time over old, with the drift taken out. For the reference itself,
    /// as measured.
    pub ratio: Ratio,
    /// Whether it is significantly slower by more than the threshold.
    pub is_regression: bool,
}

impl Comparison {
    /// Compares two folders or tables of timings. `threshold` is the slowdown
    /// allowed: 0.1 is 10%.
    pub fn between(old: &Path, new: &Path, threshold: f64) -> Result<Self, Error> {
        let (mut before, mut after) = (
            SavedRun::open_folder_or_table(old)?,
            SavedRun::open_folder_or_table(new)?,
        );
        let mut warnings = differences(before.manifest.as_ref(), after.manifest.as_ref());
        let pairs = Pairs::collect(&mut before, &mut after)?;
        if pairs.paired == 0 {
            let advice = "give both the same --seed, --family, --size and --solvers";
            let reasons = warnings
                .iter()
                .flat_map(|warning| ["\n  ", warning])
                .collect::<String>();
            return Err(Error(format!(
                "no solver met the same map in both runs; {advice}{reasons}"
            )));
        }
        if pairs.reference().is_none() {
            warnings.push(format!(
                "without {REFERENCE} in both runs, a busier machine looks like a slower solver"
            ));
        }

        let reference: Vec<f32> = pairs
            .reference()
            .iter()
            .flat_map(|series| &series.samples)
            .map(|each| each.log)
            .collect();
        let drift = Ratio::estimate(&reference).map(|ratio| ratio.value);
        let limit = 1.0 + threshold;
        let lines: Vec<Line> = pairs
            .series
            .iter()
            .flat_map(|series| lines(&pairs, series, drift, limit))
            .collect();
        let mut doubts = doubts::about_runs(before.manifest.as_ref(), after.manifest.as_ref());
        doubts.extend(doubts::about_pairs(&pairs, &lines, limit));
        Ok(Self {
            lines,
            drift,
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

    /// Writes [`Self::lines`] as `compare.csv`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record([
            "solver",
            "unit",
            "family",
            "pairs",
            "ratio",
            "low",
            "high",
            "regression",
        ])?;
        for line in &self.lines {
            let (low, high) = line.ratio.interval.unzip();
            let [ratio, low, high] = [Some(line.ratio.value), low, high]
                .map(|value| value.map(|value| format!("{value:.4}")).unwrap_or_default());
            let (solver, family) = (
                as_text(&line.solver),
                as_text(line.family.as_deref().unwrap_or("all")),
            );
            let (pairs, regression) = (
                line.pairs.to_string(),
                if line.is_regression { "yes" } else { "no" },
            );
            csv.write_record([
                &*solver,
                <&str>::from(line.unit),
                &family,
                &pairs,
                &ratio,
                &low,
                &high,
                regression,
            ])?;
        }
        csv.flush()
    }
}

fn lines(pairs: &Pairs, series: &PairedSeries, drift: Option<f64>, limit: f64) -> Vec<Line> {
    let is_reference = *series.name == *REFERENCE;
    let estimate = |family: Option<u32>, control: Option<&PairedSeries>| {
        let of_family = series
            .samples
            .iter()
            .filter(|sample| family.is_none_or(|family| family == sample.family));
        let logs: Vec<f32> = of_family
            .filter_map(|sample| {
                Some(sample.log - control.map_or(Some(0.0), |control| during(control, sample))?)
            })
            .collect();
        let drift = drift.filter(|_| !is_reference).unwrap_or(1.0);
        Some((logs.len(), Ratio::estimate(&logs)?.allowing_for(drift)))
    };
    // The reference has no control. It has regressed only if it also lost
    // against every other solver.
    let has_regressed = |family: Option<u32>| {
        let mut others = pairs
            .series
            .iter()
            .filter(|other| other.unit == Unit::Map && other.name != series.name);
        let mut ratios = others
            .by_ref()
            .filter_map(|other| estimate(family, Some(other)))
            .peekable();
        ratios.peek().is_some() && ratios.all(|(_, ratio)| ratio.is_significantly_above(limit))
    };
    let families = (0..pairs.families.len() as u32).map(Some);
    [None]
        .into_iter()
        .chain(families)
        .filter_map(|family| {
            let (count, ratio) = estimate(family, pairs.reference().filter(|_| !is_reference))?;
            Some(Line {
                solver: series.name.clone(),
                unit: series.unit,
                family: family.map(|family| pairs.families[family as usize].clone()),
                pairs: count,
                ratio,
                is_regression: ratio.is_significantly_above(limit)
                    && (!is_reference || has_regressed(family)),
            })
        })
        .collect()
}

/// How much `control` changed on the maps of `sample`.
fn during(control: &PairedSeries, sample: &Sample) -> Option<f32> {
    let from = |case: u64| control.samples.partition_point(|each| each.case < case);
    let same_maps =
        &control.samples[from(sample.case)..from(sample.case.saturating_add(sample.maps.into()))];
    (!same_maps.is_empty())
        .then(|| same_maps.iter().map(|each| each.log).sum::<f32>() / same_maps.len() as f32)
}

fn differences(old: Option<&Manifest>, new: Option<&Manifest>) -> Vec<String> {
    let (Some(old), Some(new)) = (old, new) else {
        return vec![
            "without both run.json files, the machines and settings cannot be compared".into(),
        ];
    };
    let mut warnings = Vec::new();
    if (&old.machine, &old.other_machines) != (&new.machine, &new.other_machines) {
        warnings.push(format!(
            "the machines differ: the old is {}; the new is {}",
            old.machine, new.machine
        ));
    }
    let mut settings = new.settings.differences(&old.settings);
    settings.extend(
        (old.threads != new.threads)
            .then(|| format!("threads is {}, not {}", new.threads, old.threads)),
    );
    warnings.extend(
        settings
            .iter()
            .map(|difference| format!("the settings differ: in the new run {difference}")),
    );
    for (run, age) in [(old, "old"), (new, "new")] {
        warnings.extend(
            run.mixed_origins()
                .iter()
                .map(|mixed| format!("in the {age} run, {mixed}")),
        );
    }
    warnings
}
