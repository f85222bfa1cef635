//! Reasons why a comparison that found no regression still shows nothing.

use jailbreak_harness::oracle::REFERENCE;
use jailbreak_harness::text::counted;

use super::Line;
use super::pairs::{PairedSeries, Pairs};
use crate::saved::{Manifest, State};

/// With fewer pairs, the spread of the samples says too little about the noise.
const LEAST_PAIRS: usize = 5;

/// A pass must rule out a slowdown of this many times the limit.
const RESOLUTION: f64 = 1.25;

/// One family has few samples and so a wide interval. It is in doubt only if it
/// seems this many times the limit.
const FAMILY_RESOLUTION: f64 = 2.0;

pub(super) fn about_runs(old: Option<&Manifest>, new: Option<&Manifest>) -> Vec<String> {
    let unfinished = [(old, "old"), (new, "new")]
        .into_iter()
        .filter(|(run, _)| run.is_some_and(|run| run.state != State::Finished))
        .map(|(_, age)| format!("the {age} run is unfinished; finish it with --resume"));
    let digests = |Manifest { settings, .. }: &Manifest| -> Vec<String> {
        settings
            .input
            .iter()
            .chain(&settings.from)
            .map(|file| file.sha256.clone())
            .collect()
    };
    let inputs_differ = old
        .zip(new)
        .is_some_and(|(old, new)| digests(old) != digests(new));
    unfinished
        .chain(inputs_differ.then(|| "the runs read different input files".into()))
        .collect()
}

/// `limit` is the greatest ratio that is not a regression.
pub(super) fn about_pairs(pairs: &Pairs, lines: &[Line], limit: f64) -> Vec<String> {
    let unpaired = (pairs.unpaired > 0).then(|| {
        let cases = counted(pairs.unpaired, "case");
        format!(
            "the runs do not share {cases}; give both the same --seed, --family, --size and --count"
        )
    });
    let about = |series: &PairedSeries| {
        let own = lines
            .iter()
            .filter(|line| line.solver == series.name && line.unit == series.unit);
        let is_control = *series.name == *REFERENCE && pairs.series.len() > 1;
        about_series(series).or_else(|| {
            own.filter(|_| !is_control)
                .find_map(|line| about_line(line, limit))
        })
    };
    unpaired
        .into_iter()
        .chain(pairs.series.iter().filter_map(about))
        .collect()
}

fn about_series(
    PairedSeries {
        name,
        samples,
        is_paired,
        failures,
        ..
    }: &PairedSeries,
) -> Option<String> {
    if !is_paired {
        Some(format!("{name} is in only one of the runs"))
    } else if *failures > 0 {
        Some(format!(
            "{name} fails {} in both runs",
            counted(failures, "test")
        ))
    } else {
        let pairs = counted(samples.len(), "pair");
        (samples.len() < LEAST_PAIRS)
            .then(|| format!("{name} has {pairs} of times, and needs {LEAST_PAIRS}; raise --count"))
    }
}

fn about_line(
    Line {
        solver,
        family,
        ratio,
        is_regression,
        ..
    }: &Line,
    limit: f64,
) -> Option<String> {
    let high = ratio.interval.map_or(f64::INFINITY, |(_, high)| high);
    let advice = "raise --count or --repeat";
    match family {
        _ if *is_regression => None,
        // Only the reference can be significantly slower without that being a
        // regression.
        None if ratio.is_significantly_above(limit) => Some(format!(
            "{solver} or the machine got slower, and with one solver they look alike; add another"
        )),
        None => (ratio.value > limit || high > limit * RESOLUTION)
            .then(|| format!("{solver} may take up to {high:.2} times as long; {advice}")),
        Some(family) => (ratio.value > limit * FAMILY_RESOLUTION).then(|| {
            format!(
                "{solver} seems to take {:.2} times as long on {family}; {advice}",
                ratio.value
            )
        }),
    }
}
