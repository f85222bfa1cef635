//! Commands that run one case of a run again.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use jailbreak_core::{Reader, contest};
use jailbreak_harness::Limits;
use jailbreak_harness::replay::{Invocation, Replay, with_variable};

use crate::saved::{
    FAILURES, Manifest, RunFolder, SLOWEST, Settings, TimingRow, Unit, saved_input,
};

/// The environment variable that narrows a Rust program's own campaign to one
/// case.
pub const CASE_VARIABLE: &str = "JAILBREAK_CASE";

/// The command that gives `row` again. `None` if its map was not saved, and no
/// seed can make it.
pub fn command(manifest: &Manifest, folder: RunFolder<'_>, row: &TimingRow) -> Option<String> {
    let settings = &manifest.settings;
    let name = saved_input(
        if row.status.is_finding() {
            FAILURES
        } else {
            SLOWEST
        },
        row,
    );
    let is_saved = folder.files.join(&name).is_file();
    if row.unit != Unit::Map {
        return is_saved.then(|| of_program(settings, row, folder, &name).to_string());
    } else if let Some(own) = &manifest.own_command {
        return Some(with_variable(CASE_VARIABLE, row.case, own));
    } else if *row.source != *TimingRow::GENERATED {
        // The original may have been a pipe, or may have changed since.
        let replay = Replay::new("run").flag("input", [folder.path.join(name)]);
        return is_saved.then(|| {
            replay
                .flag("solvers", [settings.solvers.join(",")])
                .to_string()
        });
    }
    let replay = Replay::new("run")
        .flag("family", &settings.family)
        .flag(
            "size",
            (!settings.size.is_empty()).then(|| settings.size.join(",")),
        )
        // Which size a case gets depends on how many cases there are.
        .flag(
            "count",
            (settings.size.len() > 1).then(|| settings.count.to_string()),
        )
        .flag("seed", [settings.seed.0.to_string()])
        .flag("solvers", [settings.solvers.join(",")])
        .flag("case", [row.case.to_string()]);
    Some(replay.to_string())
}

/// `stress` explains a failure as well, but it takes only legal input.
fn of_program(settings: &Settings, row: &TimingRow, folder: RunFolder<'_>, input: &Path) -> Replay {
    let program = settings
        .program
        .iter()
        .find(|program| program.name().trim() == &*row.solver);
    let path = program.map_or(&*row.solver, |program| &program.file.path);
    let limits = program.and_then(|program| {
        Some(Limits {
            time: Duration::try_from_secs_f64(program.time_limit).ok()?,
            megabytes: program.memory_limit,
        })
    });
    let is_legal = contest::SIDES.contains(&row.height.max(row.width))
        && File::open(folder.files.join(input))
            .into_iter()
            .flat_map(Reader::new)
            .flatten()
            .all(|map| contest::is_legal(&map));
    let replay = if is_legal {
        Replay::new("stress").program(&Invocation::File(path.into()))
    } else {
        Replay::new("run").flag("program", [path])
    };
    replay
        .flag("input", [folder.path.join(input)])
        .limits(limits)
}
