//! `jailbreak run`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use jailbreak_core::contest::MAX_CASES;
use jailbreak_files::digest::sha256;
use jailbreak_files::digest::sha256_of_file;
use jailbreak_harness::replay::{command_line, operand};
use jailbreak_harness::{InProcess, Program};
use jailbreak_report::saved::{Shard, State};

use super::Exit;
use super::flags::{
    LimitArgs, MapArgs, OutArgs, ThreadArgs, count_of_cases, refuse_stream, solver_names,
};
use crate::cli::terminal::{self, progress, results};
use crate::input::find;
use crate::input::set::Set;
use crate::input::source::Source;
use crate::run::{self, DEFAULT_COUNT, DEFAULT_SOLVERS, Job};

/// The point here is to time a program, so it may take this many times the
/// judge's limit.
const TIME_FACTOR: u32 = 10;

/// Generate maps, solve them in parallel, cross-check the answers and time
/// every solve
#[derive(Args)]
#[command(after_help = "Writes timings.csv, summary.csv, run.json and report.html. Without --out they go to a new folder.

Examples:
  jailbreak run
  jailbreak run --family maze --size 30,100,300,1000 --count 40 --repeat 3
  jailbreak run --program my.cpp --count 2000 --out results
  jailbreak run --program old=v1/my.cpp --program new=v2/my.cpp
  jailbreak run --count 1000000 --shard 3/8 --out part3 --resume",
    mut_arg("time_limit", |arg| arg.help("CPU seconds for each input file [default: 10; 50 for Java, 150 for Python]")))]
pub struct Flags {
    /// The number of maps [default: 10000, or all those of --input]
    #[arg(long, value_name = "N", value_parser = count_of_cases(1), help_heading = "Maps")]
    count: Option<u64>,
    #[command(flatten, next_help_heading = "Maps")]
    maps: MapArgs,
    /// Take the maps from these files or folders instead
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["family", "size", "from"], help_heading = "Maps")]
    input: Vec<PathBuf>,
    /// Comma-separated built-in solvers to time
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = solver_names(), default_values = DEFAULT_SOLVERS, help_heading = "Solvers and programs")]
    solvers: Vec<String>,
    /// Also time this solution: source or an executable. A label names it in
    /// the results. May be repeated
    #[arg(
        long,
        value_name = "[LABEL=]FILE",
        help_heading = "Solvers and programs"
    )]
    program: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Solvers and programs")]
    limits: LimitArgs,
    /// Timed solves of each map by each solver
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000), help_heading = "Timing")]
    repeat: u32,
    /// Untimed solves before a map that is the largest so far
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(0..=10_000), help_heading = "Timing")]
    warmup: u32,
    #[command(flatten, next_help_heading = "Timing")]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
    /// Run only part I of N, counted from 1; `merge` joins the parts
    #[arg(
        long,
        value_name = "I/N",
        conflicts_with = "case",
        help_heading = "Long runs"
    )]
    shard: Option<Shard>,
    /// Finish the run in --out, or start it if there is none
    #[arg(
        long,
        requires = "out",
        conflicts_with = "force",
        help_heading = "Long runs"
    )]
    resume: bool,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let found = find::tests(&self.input, terminal::note)?;
        let source = if self.input.is_empty() {
            self.maps.source(self.count.unwrap_or(DEFAULT_COUNT))?
        } else {
            let _spinner = progress::spinner("reading the input");
            Source::files(&found.inputs(), self.count, terminal::note_skipped)?
        };
        let (labels, paths): (Vec<_>, Vec<_>) =
            self.program.iter().map(|word| split_label(word)).unzip();
        paths
            .iter()
            .try_for_each(|path| refuse_stream(path))
            .map_err(|cause| anyhow!("--program: {cause}"))?;
        let package = if paths.is_empty() {
            None
        } else {
            found.package()?
        };
        let mut programs = self.limits.build_all(&paths, package)?;
        programs
            .iter_mut()
            .zip(labels)
            .for_each(|(program, label)| {
                label.into_iter().for_each(|label| program.set_label(label))
            });
        let digest = |(program, path): (&Program, &PathBuf)| {
            program
                .executable
                .source()
                .map_or_else(|| sha256_of_file(path), |source| Ok(sha256(&source.bytes)))
        };
        let digests: Vec<String> = programs
            .iter()
            .zip(&paths)
            .map(digest)
            .collect::<Result<_>>()?;
        for program in programs
            .iter_mut()
            .filter(|_| self.limits.time_limit.is_none())
        {
            program.limits.time *= time_factor(package);
        }
        let job = Arc::new(Job {
            source,
            case: self.maps.case,
            shard: self.shard,
            solvers: self
                .solvers
                .iter()
                .filter_map(|name| InProcess::built_in(name))
                .collect(),
            programs: programs.into_iter().zip(digests).collect(),
            repeat: self.repeat,
            warmup: self.warmup,
            threads: self.threads.get(),
            destination: self.out.destination(),
            resume: self.resume,
            own_command: None,
        });
        if cfg!(debug_assertions) {
            terminal::warn("this is a debug build, so its times mean little; build with --release");
        } else if job.threads > run::cores() {
            terminal::warn(
                "there are more threads than cores, so times include waiting for a core; lower --threads",
            );
        }
        let bar = progress::bar();
        let finished = run::run(&job, &|done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })?;
        drop(bar);
        for (program, _) in &job.programs {
            terminal::warn_of_leniencies(program);
        }
        finished
            .manifest
            .mixed_origins()
            .iter()
            .for_each(terminal::warn);
        terminal::say(results::of_run(&finished))?;
        if finished.manifest.state != State::Finished {
            let folder = command_line([operand(finished.folder.as_ref())]);
            terminal::note(format!(
                "interrupted; to finish, run the same command with --out {folder} --resume, and with no --force"
            ));
        }
        Ok(Exit::finding_if(finished.summary.findings > 0)
            .unless(found.doubts.into_iter().chain(finished.summary.doubt())))
    }
}

/// A run gathers maps into files of the contest's length. Each gets a package's
/// time for every test that it could hold.
fn time_factor(package: Option<&Set>) -> u32 {
    let Some(package) = package.filter(|package| {
        package
            .limits
            .as_ref()
            .is_ok_and(|limits| limits.time.is_some())
    }) else {
        return TIME_FACTOR;
    };
    let cases = package
        .constraints
        .as_ref()
        .map_or(MAX_CASES, |constraints| constraints.cases);
    MAX_CASES.div_ceil(cases) as u32
}

/// `LABEL=FILE`, unless the whole word names a file.
fn split_label(word: &Path) -> (Option<&str>, PathBuf) {
    match word
        .to_str()
        .and_then(|word| word.split_once('='))
        .filter(|_| !word.exists())
    {
        Some((label, path)) => (Some(label.trim()), path.into()),
        None => (None, word.into()),
    }
}
