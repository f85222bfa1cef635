//! Reasons why a comparison that found no regression still shows nothing.

use jailbreak_harness::text::counted;

use super::lines::Line;
use super::pairs::{PairedSeries, Pairs};
use crate::saved::{Manifest, State};

/// With fewer pairs, the spread of the samples says too little about the noise.
const LEAST_PAIRS: usize = 5;

/// A pass must rule out a slowdown of this many times the limit.
const RESOLUTION: f64 = 1.25;

/// One family has few samples and so a wide interval. It is in doubt only if it
/// seems this many times the limit.
const FAMILY_RESOLUTION: f64 = 2.0;

/// What narrows an interval.
const MORE_SAMPLES: &str = "raise --count or --repeat";

/// The doubts that the manifests raise. A bare table has no manifest.
pub(super) fn about_runs(old: Option<&Manifest>, new: Option<&Manifest>) -> Vec<String> {
    let mut doubts = Vec::new();
    for (age, run) in [("old", old), ("new", new)] {
        if run.is_some_and(|run| run.state != State::Finished) {
            doubts.push(format!(
                "the {age} run is unfinished; finish it with --resume"
            ));
        }
    }
    if let Some(old) = old
        && let Some(new) = new
        && !input_digests(old).eq(input_digests(new))
    {
        doubts.push("the runs read different input files".into());
    }
    doubts
}

fn input_digests(manifest: &Manifest) -> impl Iterator<Item = &str> {
    let settings = &manifest.settings;
    let files = settings.input.iter().chain(&settings.from);
    files.map(|file| file.sha256.as_str())
}

/// The doubts that the timings raise, with at most one for each solver. `limit`
/// is the greatest ratio that is not a regression.
pub(super) fn about_pairs(pairs: &Pairs, lines: &[Line], limit: f64) -> Vec<String> {
    let mut doubts = Vec::new();
    if pairs.unpaired > 0 {
        doubts.push(format!(
            "the runs do not share {}; give both the same --seed, --family, \
             --size and --count",
            counted(pairs.unpaired, "case")
        ));
    }
    for series in &pairs.series {
        // The ratio of the control measures the machine, so it may be anything.
        let is_control = series.is_reference() && pairs.series.len() > 1;
        if let Some(doubt) = about_samples(series) {
            doubts.push(doubt);
        } else if !is_control {
            doubts.extend(about_ratios(series, lines, limit));
        }
    }
    doubts
}

/// Why `series` lacks the samples for a verdict, if it does.
fn about_samples(series: &PairedSeries) -> Option<String> {
    let name = &series.name;
    if !series.is_paired {
        Some(format!("{name} is in only one of the runs"))
    } else if series.failures > 0 {
        let tests = counted(series.failures, "test");
        Some(format!("{name} fails {tests} in both runs"))
    } else if series.samples.len() < LEAST_PAIRS {
        let pairs = counted(series.samples.len(), "pair");
        Some(format!(
            "{name} has {pairs} of times, and needs {LEAST_PAIRS}; raise --count"
        ))
    } else {
        None
    }
}

/// The first doubt about those of the `lines` that belong to `series`.
fn about_ratios(series: &PairedSeries, lines: &[Line], limit: f64) -> Option<String> {
    lines
        .iter()
        .filter(|line| line.solver == series.name && line.unit == series.unit)
        .filter(|line| !line.is_regression)
        .find_map(|line| match &line.family {
            Some(family) => about_one_family(line, family, limit),
            None => about_all_families(line, limit),
        })
}

fn about_all_families(line: &Line, limit: f64) -> Option<String> {
    let Line { solver, ratio, .. } = line;
    // Only the reference can be significantly slower without that being a
    // regression.
    if ratio.is_significantly_above(limit) {
        return Some(format!(
            "{solver} or the machine got slower, and with one solver they look \
             alike; add another"
        ));
    }
    let high = ratio.interval.map_or(f64::INFINITY, |(_, high)| high);
    let may_be_slower = ratio.value > limit || high > limit * RESOLUTION;
    may_be_slower
        .then(|| format!("{solver} may take up to {high:.2} times as long; {MORE_SAMPLES}"))
}

fn about_one_family(line: &Line, family: &str, limit: f64) -> Option<String> {
    let ratio = line.ratio.value;
    (ratio > limit * FAMILY_RESOLUTION).then(|| {
        format!(
            "{} seems to take {ratio:.2} times as long on {family}; \
             {MORE_SAMPLES}",
            line.solver
        )
    })
}
