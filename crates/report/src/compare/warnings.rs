//! Differences between two runs, besides their solvers, that can change times.

use jailbreak_builtin::oracle::REFERENCE;

use super::pairs::Pairs;
use crate::saved::{Manifest, Settings};

/// A phrase for each difference. A bare table has no manifest.
pub(super) fn about_runs(old: Option<&Manifest>, new: Option<&Manifest>) -> Vec<String> {
    let (Some(old), Some(new)) = (old, new) else {
        let warning = "without both run.json files, the machines and settings \
                       cannot be compared";
        return vec![warning.into()];
    };
    let mut warnings = Vec::new();
    if !old.machines().eq(new.machines()) {
        warnings.push(format!(
            "the machines differ: the old is {}; the new is {}",
            old.machine, new.machine
        ));
    }
    for difference in differences_in_settings(old, new) {
        warnings.push(format!("the settings differ: in the new run {difference}"));
    }
    for (age, run) in [("old", old), ("new", new)] {
        for mixture in run.mixed_origins() {
            warnings.push(format!("in the {age} run, {mixture}"));
        }
    }
    warnings
}

/// A phrase if some solver or program has no control.
pub(super) fn about_control(pairs: &Pairs) -> Option<String> {
    let mut all_series = pairs.series.iter();
    let is_lacking = all_series.any(|series| pairs.lacks_control(series));
    is_lacking.then(|| {
        format!(
            "without {REFERENCE} in both runs, nothing measures the machine's \
             speed, so only a large slowdown counts"
        )
    })
}

fn differences_in_settings(old: &Manifest, new: &Manifest) -> Vec<String> {
    let mut differences = conditions(new).differences(&conditions(old));
    for program in &new.settings.program {
        let mut earlier = old.settings.program.iter();
        let earlier = earlier.find(|earlier| earlier.name() == program.name());
        // The size of the JVM's heap follows the limit.
        if earlier.is_some_and(|earlier| earlier.memory_limit != program.memory_limit) {
            differences.push(format!("{} has another memory limit", program.name()));
        }
    }
    if let Some(old) = &old.settings.problem
        && let Some(new) = &new.settings.problem
        && old.answers_sha256 != new.answers_sha256
    {
        differences.push("the reference or the checker has changed, and so may the answers".into());
    }
    if old.threads != new.threads {
        differences.push(format!("threads is {}, not {}", new.threads, old.threads));
    }
    differences
}

/// The settings, less the programs and the problem's files. A program is expected
/// to change, and other inputs are a doubt of their own.
fn conditions(run: &Manifest) -> Settings {
    Settings {
        program: Vec::new(),
        problem: None,
        ..run.settings.clone()
    }
}
