//! Flags that several commands share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use jailbreak_core::solvers;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, Error, Limits, Program};
use jailbreak_report::saved::Seed;

use crate::cli::terminal::progress;
use crate::input::problem::Problem;
use crate::input::source::Source;
use crate::output::Destination;
use crate::{interrupt, run};

/// Far more than could ever finish, and small enough that no sum of case numbers overflows.
const MOST_CASES: u64 = 1 << 40;

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0.001 to 10000000")
}

pub fn solver_names() -> PossibleValuesParser {
    let names = solvers::all().into_iter().map(|solver| &*solver.name().to_owned().leak());
    PossibleValuesParser::new(names)
}

#[derive(Args)]
pub struct SeedArgs {
    /// The seed, in decimal or in hexadecimal after 0x
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: Seed,
}

#[derive(Args)]
pub struct MapArgs {
    /// Only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_CASES))]
    pub case: Option<u64>,
    /// Comma-separated families or mixes; `gen --list` shows them [default: mix1]
    #[arg(long, value_name = "NAMES")]
    family: Option<Mix>,
    /// 100 (square), 30x50 (rows by columns) or 2-20 (each side drawn from the range). Several comma-separated sizes
    /// share the maps equally [default: 2-100]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    size: Vec<Size>,
    /// Make the maps from a floor plan in the Moving AI benchmark format. With --size, use random parts of it
    #[arg(long, value_name = "FILE.map", conflicts_with = "family")]
    from: Option<PathBuf>,
    #[command(flatten)]
    seeded: SeedArgs,
}

pub fn count_of_cases(least: u64) -> clap::builder::RangedU64ValueParser {
    value_parser!(u64).range(least..=MOST_CASES)
}

impl MapArgs {
    pub fn source(&self, count: u64) -> Result<Source> {
        let (sizes, seed) = (self.size.clone(), self.seeded.seed.0);
        if let Some(plan) = &self.from {
            return Source::plan(plan, sizes, seed, count);
        }
        let sizes = if sizes.is_empty() { vec![Size::default()] } else { sizes };
        Ok(Source::families(self.family.clone().unwrap_or_default(), sizes, seed, count))
    }
}

#[derive(Args)]
#[group(id = "constraints")]
pub struct ConstraintArgs {
    /// The sizes that the problem allows: 2-20 (each side in the range), 2-5x2-100 (rows by columns) or 30 (exactly
    /// 30x30) [default: 2-100]
    #[arg(long)]
    pub size: Option<Size>,
    /// The most cases in a file [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(Constraints::MOST_CASES)))]
    cases: Option<u16>,
    /// Forbid sealed pockets: every cell but a wall must be reachable from outside
    #[arg(long)]
    no_pockets: bool,
    /// Subtasks, in TOML: each group has a name, points, and optionally size, cases and pockets
    #[arg(long, value_name = "FILE")]
    pub groups: Option<PathBuf>,
}

impl ConstraintArgs {
    pub fn is_given(&self) -> bool {
        self.size.is_some() || self.cases.is_some() || self.no_pockets || self.groups.is_some()
    }

    pub fn problem(&self) -> Result<Problem> {
        let Constraints { size, cases, .. } = Constraints::default();
        let (size, cases) = (self.size.clone().unwrap_or(size), self.cases.map_or(cases, usize::from));
        Problem::load(Constraints { size, cases, pockets: !self.no_pockets }, self.groups.as_deref())
    }
}

#[derive(Args, Default)]
pub struct ThreadArgs {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn get(&self) -> usize {
        self.threads.map_or_else(run::cores, usize::from)
    }

    /// Starts rayon's global pool, which would otherwise panic on first use if a thread cannot start.
    pub fn start_pool(&self) -> Result<(), Error> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.get()).build_global()?)
    }
}

#[derive(Args)]
pub struct OutArgs {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write to --out even if it is not empty. Only jailbreak's own files are replaced
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutArgs {
    pub fn destination(&self) -> Destination {
        Destination { path: self.out.clone(), force: self.force }
    }
}

#[derive(Args)]
pub struct LimitArgs {
    /// CPU seconds for each input file [default: 1; 3 for Go, 5 for Java, Kotlin and JavaScript, 15 for Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Megabytes of memory, stack included [default: 256; 512 for Go, Java, Kotlin, JavaScript and Python]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(8..=1 << 20))]
    memory_limit: Option<u64>,
    /// Do not use the cache of builds and earlier counterexamples
    #[arg(long)]
    no_cache: bool,
}

impl LimitArgs {
    /// Each flag replaces its default outright.
    pub fn or(&self, default: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            megabytes: self.memory_limit.unwrap_or(default.megabytes),
        }
    }

    pub fn cache(&self) -> Option<Cache> {
        Cache::of_user().filter(|_| !self.no_cache)
    }

    pub fn build(&self, invocation: Invocation) -> Result<Program> {
        let _spinner = progress::spinner(format!("compiling {}", invocation.name()));
        Ok(self.build_quietly(invocation)?)
    }

    pub fn build_quietly(&self, invocation: Invocation) -> Result<Program, Error> {
        let mut program = Program::build(invocation, self.cache().as_ref(), interrupt::CANCEL)?;
        program.limits = self.or(program.limits);
        Ok(program)
    }

    pub fn build_all(&self, paths: &[PathBuf]) -> Result<Vec<Program>> {
        paths.iter().map(|path| self.build(Invocation::File(path.clone()))).collect()
    }
}

#[derive(Args)]
#[group(id = "program", multiple = false)]
pub struct ProgramArgs {
    /// Source in C, C++, Rust, Go, Java, Kotlin, Python or JavaScript, or an executable
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Any other command, which runs with no shell
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// In `--input tests my.cpp`, the list of paths has taken the program too.
    pub fn take_from(&mut self, paths: &mut Vec<PathBuf>) -> Result<()> {
        if self.file.is_none() && self.command.is_empty() {
            ensure!(paths.len() > 1, "name a program: a source file, an executable, or a command after `--`");
            self.file = paths.pop();
        }
        Ok(())
    }

    pub fn invocation(&self) -> Invocation {
        self.file.clone().map_or_else(|| Invocation::Command(self.command.clone()), Invocation::File)
    }
}
