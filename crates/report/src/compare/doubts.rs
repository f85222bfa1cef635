//! Reasons why a comparison that found no regression still shows nothing.

use jailbreak_harness::text::counted;

use super::comparison::Doubt;
use super::line::{LEAST_PAIRS, Line};
use super::pairs::PairedSeries;
use crate::saved::{Manifest, Name, State};

/// A pass must rule out a slowdown of this many times the limit. One family has
/// few samples and so a wide interval, so it only must not seem that slow.
const RESOLUTION: f64 = 1.25;

/// What narrows an interval.
const MORE_SAMPLES: &str = "raise --count or --repeat";

impl Doubt {
    fn about_all(reason: String) -> Self {
        let solver = None;
        Self { solver, reason }
    }

    fn about(solver: &Name, reason: String) -> Self {
        let solver = Some(solver.clone());
        Self { solver, reason }
    }
}

/// `which` is the words before "run".
pub(super) fn about_state(which: &str, run: &Manifest) -> Option<Doubt> {
    let reason = format!("{which} run is unfinished; finish it with --resume");
    (run.state != State::Finished).then(|| Doubt::about_all(reason))
}

/// The doubts about two runs as a whole, which do not share so many `unpaired`
/// cases. A bare table has no manifest.
pub(super) fn about_runs(
    old: Option<&Manifest>,
    new: Option<&Manifest>,
    unpaired: u64,
) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    doubts.extend(old.and_then(|old| about_state("the old", old)));
    doubts.extend(new.and_then(|new| about_state("the new", new)));
    if let Some(old) = old
        && let Some(new) = new
        && !input_digests(old).eq(input_digests(new))
    {
        doubts.push(Doubt::about_all(
            "the runs read different input files".into(),
        ));
    }
    if unpaired > 0 {
        doubts.push(Doubt::about_all(format!(
            "the runs do not share {}; give both the same --seed, --count and other \
             flags for their inputs",
            counted(unpaired, "case")
        )));
    }
    doubts
}

fn input_digests(manifest: &Manifest) -> impl Iterator<Item = &str> {
    let settings = &manifest.settings;
    let problem = settings.problem.iter().map(|problem| &problem.inputs);
    let files = settings.input.iter().chain(&settings.from).chain(problem);
    files.map(|file| file.sha256.as_str())
}

/// Why `series` has no times to compare on some inputs, if that is so.
pub(super) fn about_series(series: &PairedSeries) -> Option<Doubt> {
    let name = &series.name;
    let reason = if !series.is_paired {
        format!("{name} is in only one of the runs")
    } else if series.failures > 0 {
        format!(
            "{name} fails {} in both runs",
            counted(series.failures, "test")
        )
    } else {
        return None;
    };
    Some(Doubt::about(name, reason))
}

pub(super) fn unpaired_parts(program: &Name) -> Doubt {
    let reason = format!(
        "{program} cannot be compared in every family, since the runs' \
         breakdown.csv hold different files; make both runs with one version of \
         jailbreak and as many shards"
    );
    Doubt::about(program, reason)
}

/// `lines` are those of the solver or program called `name`.
pub(super) fn about_sample_count(name: &Name, lines: &[Line]) -> Option<Doubt> {
    let count = lines.first().map_or(0, |overall| overall.pairs);
    let pairs = counted(count, "pair");
    let reason = format!("{name} has {pairs} of times, and needs {LEAST_PAIRS}; raise --count");
    (count < LEAST_PAIRS).then(|| Doubt::about(name, reason))
}

/// The first doubt about those same `lines`. `limit` is the greatest ratio that is
/// not a regression.
pub(super) fn about_lines(name: &Name, lines: &[Line], limit: f64) -> Option<Doubt> {
    if lines.iter().any(|line| line.is_regression) {
        return None;
    }
    about_sample_count(name, lines).or_else(|| {
        let reason = lines.iter().find_map(|line| match &line.family {
            Some(family) => about_one_family(line, family, limit),
            None => about_all_families(line, limit),
        })?;
        Some(Doubt::about(name, reason))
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
    let Some((_, high)) = ratio.interval else {
        return Some(format!(
            "one file takes nearly all the time of {solver}; {MORE_SAMPLES}"
        ));
    };
    let may_be_slower = ratio.value > limit || high > limit * RESOLUTION;
    may_be_slower
        .then(|| format!("{solver} may take up to {high:.2} times as long; {MORE_SAMPLES}"))
}

fn about_one_family(line: &Line, family: &str, limit: f64) -> Option<String> {
    let ratio = line.ratio.value;
    (ratio > limit * RESOLUTION).then(|| {
        format!(
            "{} seems to take {ratio:.2} times as long on {family}; \
             {MORE_SAMPLES}",
            line.solver
        )
    })
}
