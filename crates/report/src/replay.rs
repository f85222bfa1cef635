//! Commands that run one case of a run again.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use jailbreak_core::{Reader, contest};
use jailbreak_harness::Limits;
use jailbreak_harness::replay::{Invocation, Replay, with_variable};

use crate::saved::{FAILURES, Manifest, Row, SLOWEST, Settings, Unit, saved_input};

/// The environment variable that narrows a Rust program's own campaign to one case.
pub const CASE_VARIABLE: &str = "JAILBREAK_CASE";

/// The command that gives `row` again, for a run saved in `folder`.
pub fn command(manifest: &Manifest, folder: &Path, row: &Row) -> String {
    let settings = &manifest.settings;
    let saved = folder.join(saved_input(if row.status.is_finding() { FAILURES } else { SLOWEST }, row));
    if row.unit != Unit::Map {
        return of_program(settings, row, &saved).to_string();
    } else if let Some(own) = &manifest.own_command {
        return with_variable(CASE_VARIABLE, row.case, own);
    } else if *row.source != *Row::GENERATED && saved.is_file() {
        // The original may have been a pipe, or may have changed since.
        return Replay::new("run")
            .flag("input", [saved])
            .flag("solvers", [settings.solvers.join(",")])
            .to_string();
    }
    Replay::new("run")
        .flag("input", settings.input.iter().map(|input| &input.path))
        .flag("from", settings.from.iter().map(|plan| &plan.path))
        .flag("family", &settings.family)
        .flag("size", (!settings.size.is_empty()).then(|| settings.size.join(",")))
        // Which size a case gets depends on how many cases there are.
        .flag("count", (settings.size.len() > 1).then(|| settings.count.to_string()))
        .flag("seed", settings.input.is_empty().then(|| settings.seed.0.to_string()))
        .flag("solvers", [settings.solvers.join(",")])
        .flag("case", [row.case.to_string()])
        .to_string()
}

/// `stress` explains a failure as well, but it takes only legal input.
fn of_program(settings: &Settings, row: &Row, input: &Path) -> Replay {
    let program = settings.program.iter().find(|program| program.name().trim() == &*row.solver);
    let path = program.map_or(&*row.solver, |program| &program.file.path);
    let limits = program.and_then(|program| {
        Some(Limits {
            time: Duration::try_from_secs_f64(program.time_limit).ok()?,
            megabytes: program.memory_limit,
        })
    });
    let is_legal = contest::SIDES.contains(&row.height.max(row.width))
        && File::open(input).into_iter().flat_map(Reader::new).flatten().all(|map| contest::is_legal(&map));
    let replay = if is_legal {
        Replay::new("stress").program(&Invocation::File(path.into()))
    } else {
        Replay::new("run").flag("program", [path])
    };
    replay.flag("input", [input]).limits(limits)
}
