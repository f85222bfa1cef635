//! The `run.json` with which a run starts.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;
use std::{env, iter};

use anyhow::{Result, ensure};
use jailbreak_harness::replay::command_line;
use jailbreak_harness::{Program, Solution};
use jailbreak_report::saved::{FileDigest, Format, Manifest, ProgramSettings, Settings, State};

use super::job::Job;
use super::{machine, schedule};

/// The manifest of `job` before any case has run.
pub(super) fn for_job(job: &Job) -> Result<Manifest> {
    check_names(job)?;
    let format = if job.programs.is_empty() {
        Format::Basic
    } else {
        Format::WithUsage
    };
    Ok(Manifest {
        format,
        version: env!("CARGO_PKG_VERSION").into(),
        build: machine::this_build(),
        other_builds: Vec::new(),
        state: State::Running,
        settings: settings(job),
        shard: job.shard,
        threads: job.threads,
        machine: machine::this_machine(),
        other_machines: Vec::new(),
        cases: schedule::case_count(job),
        rows: 0,
        timings_sha256: None,
        seconds: 0.0,
        startup_nanoseconds: BTreeMap::new(),
        own_command: job.own_command.clone(),
        started: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        command: Some(job.own_command.clone().unwrap_or_else(this_command)),
        slowest: Vec::new(),
        threshold: job.threshold,
    })
}

/// A row identifies its solver or program by name alone, so the names must
/// differ.
fn check_names(job: &Job) -> Result<()> {
    let solvers = job.solvers.iter().map(Solution::name);
    let programs = job.each_program().map(Program::name);
    let mut seen = BTreeSet::new();
    for name in solvers.chain(programs) {
        ensure!(
            !name.is_empty(),
            "each solver and program needs a name, and one is empty"
        );
        ensure!(
            seen.insert(name),
            "each solver and program needs a name of its own, and `{name}` is used twice"
        );
    }
    Ok(())
}

fn settings(job: &Job) -> Settings {
    let solvers = job.solvers.iter().map(|solver| solver.name.to_string());
    let programs = job
        .programs
        .iter()
        .map(|(program, sha256)| program_settings(program, sha256));
    Settings {
        case: job.case,
        solvers: solvers.collect(),
        program: programs.collect(),
        repeat: job.repeat,
        warmup: job.warmup,
        ..job.workload.settings()
    }
}

fn program_settings(program: &Program, sha256: &str) -> ProgramSettings {
    let has_label = program.name() != program.origin();
    ProgramSettings {
        label: has_label.then(|| program.name().into()),
        file: FileDigest {
            path: program.origin(),
            sha256: sha256.into(),
        },
        time_limit: program.limits.time.as_millis() as f64 / 1000.0,
        memory_limit: program.limits.megabytes,
    }
}

/// This process's command line, with `jailbreak` in place of the executable's
/// path.
fn this_command() -> String {
    let arguments = env::args_os().skip(1);
    command_line(iter::once("jailbreak".into()).chain(arguments))
}
