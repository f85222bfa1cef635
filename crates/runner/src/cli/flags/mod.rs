//! Flags that several commands share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use jailbreak_core::solvers;
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, ChosenLimits, Error, Program};
use jailbreak_report::saved::Seed;

use crate::cli::terminal::progress;
use crate::input::find::TestPaths;
use crate::input::problem::{GroupsFile, Problem};
use crate::input::set::Set;
use crate::input::source::Source;
use crate::{interrupt, run};
use jailbreak_files::Destination;

/// Far more than could ever finish, and small enough that no sum of case
/// numbers overflows.
const MOST_CASES: u64 = 1 << 40;

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds, from 0.001 to 10000000")
}

/// For a path where no standard stream would do.
pub fn named_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| refuse_stream(&path).map(|()| path))
}

pub fn refuse_stream(path: &Path) -> Result<(), &'static str> {
    if input::is_standard_input(path) {
        return Err(
            "a standard stream cannot be used here; for a file or folder of that name, write ./-",
        );
    }
    Ok(())
}

pub fn solver_names() -> PossibleValuesParser {
    let names = solvers::all()
        .into_iter()
        .map(|solver| &*solver.name().to_owned().leak());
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
    /// Comma-separated families or mixes; `gen --list` shows them [default:
    /// mix1]
    #[arg(long, value_name = "NAMES")]
    family: Option<Mix>,
    /// 100 (square), 30x50 (rows by columns) or 2-20 (each side drawn from the
    /// range). Several comma-separated sizes share the maps equally [default:
    /// 2-100]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    size: Vec<Size>,
    /// Make the maps from a floor plan in the Moving AI benchmark format. With
    /// --size, use random parts of it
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
        let sizes = if sizes.is_empty() {
            vec![Size::default()]
        } else {
            sizes
        };
        Ok(Source::families(
            self.family.clone().unwrap_or_default(),
            sizes,
            seed,
            count,
        ))
    }
}

#[derive(Args)]
#[group(id = "constraints")]
pub struct ConstraintArgs {
    /// The sizes that the problem allows: 2-20 (each side in the range),
    /// 2-5x2-100 (rows by columns) or 30 (exactly 30x30) [default: 2-100]
    #[arg(long)]
    size: Option<Size>,
    /// The most cases in a file [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(Constraints::MOST_CASES)))]
    cases: Option<u16>,
    /// Forbid sealed pockets: every cell but a wall must be reachable from
    /// outside
    #[arg(long)]
    no_pockets: bool,
    /// Subtasks, in TOML: each group has a name, points, and optionally size,
    /// cases and pockets
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
}

impl ConstraintArgs {
    pub fn read_groups(&self) -> Result<Option<GroupsFile>> {
        self.groups.as_deref().map(GroupsFile::read).transpose()
    }

    /// The problem of `set`, or else the contest's, with each flag that is
    /// given in place of its part.
    pub fn problem(&self, set: Option<&Set>, groups: Option<&GroupsFile>) -> Result<Problem> {
        let mut problem = Problem::of_set(set);
        let Constraints {
            size,
            cases,
            pockets,
        } = problem.constraints.clone();
        problem.constrain(Constraints {
            size: self.size.clone().unwrap_or(size),
            cases: self.cases.map_or(cases, usize::from),
            pockets: pockets && !self.no_pockets,
        });
        if let Some(file) = groups {
            problem.groups = file.parse(&problem.constraints)?;
        }
        Ok(problem)
    }

    /// The same for `tests`, which were found under the paths `given`. Part of
    /// a set need not have all its groups.
    pub fn problem_of(
        &self,
        tests: &[&TestPaths],
        given: &[PathBuf],
        groups: Option<&GroupsFile>,
    ) -> Result<Problem> {
        let set = Set::common(tests.iter().flat_map(|test| &test.membership))?;
        let mut problem = self.problem(set, groups)?;
        if let Some(set) = set
            && groups.is_none()
        {
            problem.narrow(set, given, tests);
        }
        Ok(problem)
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

    /// Starts rayon's global pool, which would otherwise panic on first use if
    /// a thread cannot start.
    pub fn start_pool(&self) -> Result<(), Error> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.get())
            .build_global()?)
    }
}

#[derive(Args)]
pub struct OutArgs {
    /// The folder to write to
    #[arg(long, value_name = "DIR", value_parser = named_path())]
    pub out: Option<PathBuf>,
    /// Write to --out even if it is not empty. Only this command's own unedited
    /// files are replaced
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutArgs {
    pub fn destination(&self) -> Destination {
        Destination {
            path: self.out.clone(),
            force: self.force,
        }
    }
}

#[derive(Args)]
pub struct LimitArgs {
    /// CPU seconds for each input file [default: 1; 3 for Go, 5 for Java,
    /// Kotlin and JavaScript, 15 for Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Megabytes of memory, stack included [default: 256; 512 for Go, Java,
    /// Kotlin, JavaScript and Python]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(8..=1 << 20))]
    memory_limit: Option<u64>,
    /// Do not use the cache of builds and earlier counterexamples
    #[arg(long)]
    no_cache: bool,
}

impl LimitArgs {
    /// Those of the flags, and for the rest those of `set`. Each replaces the
    /// default of every language.
    pub fn chosen(&self, set: Option<&Set>) -> Result<ChosenLimits, Error> {
        let flags = ChosenLimits {
            time: self.time_limit,
            megabytes: self.memory_limit,
        };
        match set.filter(|_| flags.time.is_none() || flags.megabytes.is_none()) {
            Some(set) => Ok(flags.or(set.limits.clone().map_err(Error::System)?)),
            None => Ok(flags),
        }
    }

    pub fn cache(&self) -> Option<Cache> {
        Cache::of_user().filter(|_| !self.no_cache)
    }

    pub fn build(&self, invocation: Invocation, set: Option<&Set>) -> Result<Program> {
        let _spinner = progress::spinner(format!("compiling {}", invocation.name()));
        Ok(self.build_quietly(invocation, set)?)
    }

    pub fn build_quietly(
        &self,
        invocation: Invocation,
        set: Option<&Set>,
    ) -> Result<Program, Error> {
        let mut program = Program::build(invocation, self.cache().as_ref(), interrupt::CANCEL)?;
        program.choose_limits(self.chosen(set)?);
        Ok(program)
    }

    pub fn build_all(&self, paths: &[PathBuf], set: Option<&Set>) -> Result<Vec<Program>> {
        paths
            .iter()
            .map(|path| self.build(Invocation::File(path.clone()), set))
            .collect()
    }
}

#[derive(Args)]
#[group(id = "program", multiple = false)]
pub struct ProgramArgs {
    /// Source in C, C++, Rust, Go, Java, Kotlin, Python or JavaScript, or an
    /// executable
    #[arg(value_name = "FILE", value_parser = named_path())]
    file: Option<PathBuf>,
    /// Any other command, which runs with no shell
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// In `--input tests my.cpp`, the list of paths has taken the program too.
    pub fn take_from(&mut self, paths: &mut Vec<PathBuf>) -> Result<()> {
        if self.file.is_none() && self.command.is_empty() {
            ensure!(
                paths.len() > 1,
                "name a program: a source file, an executable, or a command after `--`"
            );
            self.file = paths.pop();
            self.file
                .iter()
                .try_for_each(|path| refuse_stream(path))
                .map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }

    pub fn invocation(&self) -> Invocation {
        self.file.clone().map_or_else(
            || Invocation::Command(self.command.clone()),
            Invocation::File,
        )
    }
}
