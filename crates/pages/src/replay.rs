//! Commands that run one case of a run again.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jailbreak_core::{Reader, contest};
use jailbreak_harness::Limits;
use jailbreak_harness::replay::{Invocation, Replay, with_variable};
use jailbreak_report::saved::{
    FAILURES, Manifest, ProgramSettings, RunFolder, SLOWEST, Settings, TimingRow, Unit, saved_input,
};

/// The environment variable that narrows a Rust program's own campaign to one
/// case.
pub const CASE_VARIABLE: &str = "JAILBREAK_CASE";

/// The command that gives `row` again. Returns `None` if its input was not
/// saved, and no seed can make it.
pub fn command(manifest: &Manifest, folder: RunFolder<'_>, row: &TimingRow) -> Option<String> {
    let settings = &manifest.settings;
    let replay = if row.unit != Unit::Map {
        replay_program(settings, folder, row)?
    } else if let Some(own_command) = &manifest.own_command {
        return Some(with_variable(CASE_VARIABLE, row.case, own_command));
    } else if row.is_generated() {
        replay_generated_map(settings, row.case)
    } else {
        replay_saved_map(settings, folder, row)?
    };
    Some(replay.to_string())
}

fn replay_generated_map(settings: &Settings, case: u64) -> Replay {
    let mut replay = Replay::new("run").flag("family", &settings.family);
    if !settings.size.is_empty() {
        replay = replay.flag("size", [settings.size.join(",")]);
    }
    // Which size a case gets depends on how many cases there are.
    if settings.size.len() > 1 {
        replay = replay.flag("count", [settings.count.to_string()]);
    }
    replay
        .flag("seed", [settings.seed.0.to_string()])
        .flag("solvers", [settings.solvers.join(",")])
        .flag("case", [case.to_string()])
}

/// Uses the run's copy of the map, because the original may have been a pipe or
/// may have changed since.
fn replay_saved_map(settings: &Settings, folder: RunFolder<'_>, row: &TimingRow) -> Option<Replay> {
    let input = find_input(folder, row)?;
    let replay = Replay::new("run")
        .flag("input", [folder.path.join(input)])
        .flag("solvers", [settings.solvers.join(",")]);
    Some(replay)
}

/// Prefers `stress`, which also explains a failure, but which takes only legal
/// input.
fn replay_program(settings: &Settings, folder: RunFolder<'_>, row: &TimingRow) -> Option<Replay> {
    let input = find_input(folder, row)?;
    let program = settings
        .program
        .iter()
        .find(|program| program.name().trim() == &*row.solver);
    let path = program.map_or(&*row.solver, |program| &program.file.path);
    let replay = if let Some(problem) = &settings.problem {
        let stress = Replay::new("stress").program(&Invocation::File(path.into()));
        stress.with_arguments(&problem.flags)
    } else if is_legal_input(row, &folder.files.join(&input)) {
        Replay::new("stress").program(&Invocation::File(path.into()))
    } else {
        Replay::new("run").flag("program", [path])
    };
    let replay = replay.flag("input", [folder.path.join(input)]);
    Some(replay.limits(program.and_then(limits)))
}

/// The path of the input of `row` within the run's folder, if it was saved.
fn find_input(folder: RunFolder<'_>, row: &TimingRow) -> Option<PathBuf> {
    let subfolder = if row.status.is_finding() {
        FAILURES
    } else {
        SLOWEST
    };
    let input = saved_input(subfolder, row);
    folder.files.join(&input).is_file().then_some(input)
}

/// Whether the contest allows every map that can be read from `input`.
fn is_legal_input(row: &TimingRow, input: &Path) -> bool {
    let longest_side = row.height.max(row.width);
    if !contest::SIDES.contains(&longest_side) {
        return false;
    }
    let Ok(file) = File::open(input) else {
        return true;
    };
    let mut maps = Reader::new(file).flatten();
    maps.all(|map| contest::is_legal(&map))
}

/// Returns `None` if the saved time limit is not a duration.
fn limits(program: &ProgramSettings) -> Option<Limits> {
    Some(Limits {
        time: Duration::try_from_secs_f64(program.time_limit).ok()?,
        megabytes: program.memory_limit,
    })
}
