//! The library interface to `jailbreak run`.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, ensure};
use jailbreak_core::Solver;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::InProcess;
use jailbreak_harness::replay::command_line;
use jailbreak_report::replay::CASE_VARIABLE;

use crate::cli::terminal::moving_run::of_run;
use crate::input::source::Source;
use crate::run::{self, CompletedRun, Job};
use jailbreak_files::Destination;

/// A run of generated maps through the built-in solvers and your own. It starts
/// with the defaults of `jailbreak run`, and writes the same files.
///
/// A wrong answer or a panic is recorded and the run goes on. To keep those
/// panics off standard error, the first campaign wraps the process's panic
/// hook; other panics still reach the hook that was there.
///
/// If the environment variable `JAILBREAK_CASE` holds a case number, only that
/// case runs, in a new folder. The replay commands of a campaign rely on that.
#[must_use]
pub struct Campaign {
    own: Vec<InProcess>,
    count: u64,
    families: Mix,
    size: Size,
    seed: u64,
    repeat: u32,
    threads: usize,
    destination: Destination,
}

/// A campaign could not start, or could not write its files. A wrong solver is
/// no error: see [`Outcome::is_clean`].
pub struct CampaignError(anyhow::Error);

/// How a campaign went. It prints as the table and verdict of `jailbreak run`.
pub struct Outcome(CompletedRun);

impl Campaign {
    /// 10,000 mixed maps through `bfs01`, `dijkstra` and `bitboard`, on every
    /// core.
    pub fn new() -> Self {
        Self {
            own: Vec::new(),
            count: run::DEFAULT_COUNT,
            families: Mix::default(),
            size: Size::default(),
            seed: 0,
            repeat: 1,
            threads: run::cores(),
            destination: Destination::default(),
        }
    }

    /// Adds a solver. `make` is called for each thread, and again after a
    /// panic.
    pub fn solver<S: Solver + 'static>(
        mut self,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.own.push(InProcess::new(move || Box::new(make())));
        self
    }

    /// The number of maps.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The families, as in `.families("maze,rooms".parse()?)`.
    pub fn families(self, families: Mix) -> Self {
        Self { families, ..self }
    }

    /// The sizes, as in `.size("2-20".parse()?)`.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The run's seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Timed solves of each map by each solver. 0 counts as 1.
    pub fn repeat(self, repeat: u32) -> Self {
        Self {
            repeat: repeat.max(1),
            ..self
        }
    }

    /// Worker threads. 0 counts as 1.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            ..self
        }
    }

    /// The folder for the results. Without this, a new one is made in the
    /// current folder.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.destination.path = Some(folder.into());
        self
    }

    /// Allows that folder to hold something already. Only the files of an
    /// earlier run are replaced.
    pub fn force(mut self) -> Self {
        self.destination.force = true;
        self
    }

    /// Runs to the end. It prints nothing.
    ///
    /// # Errors
    /// If the count is 0, two solvers have one name, or the folder is in use,
    /// is not empty or cannot be written.
    pub fn run(self) -> Result<Outcome, CampaignError> {
        self.job()
            .and_then(|job| run::run(&job.into(), &|_, _| {}))
            .map(Outcome)
            .map_err(CampaignError)
    }

    fn job(self) -> anyhow::Result<Job> {
        ensure!(
            self.count > 0,
            "a campaign needs a count of 1 or more; with no maps it would check nothing"
        );
        let case = env::var(CASE_VARIABLE)
            .ok()
            .map(|text| text.parse::<std::num::NonZeroU32>())
            .transpose();
        let case = case
            .with_context(|| format!("{CASE_VARIABLE} must be a case number"))?
            .map(|case| case.get().into());
        let built_in = run::DEFAULT_SOLVERS
            .iter()
            .filter_map(|name| InProcess::built_in(name));
        Ok(Job {
            source: Source::families(self.families, vec![self.size], self.seed, self.count),
            case,
            shard: None,
            solvers: built_in.chain(self.own).collect(),
            programs: Vec::new(),
            repeat: self.repeat,
            warmup: 1,
            threads: self.threads,
            destination: if case.is_some() {
                Destination::default()
            } else {
                self.destination
            },
            resume: false,
            own_command: Some(command_line(env::args_os())),
        })
    }
}

impl Default for Campaign {
    fn default() -> Self {
        Self::new()
    }
}

impl Outcome {
    /// Whether every answer was right and nothing panicked.
    pub fn is_clean(&self) -> bool {
        self.0.summary.findings == 0
    }

    /// The folder with `timings.csv`, `summary.csv`, `run.json` and
    /// `report.html`.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            anstream::adapter::strip_str(of_run(&self.0).trim_end())
        )
    }
}

impl fmt::Display for CampaignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for CampaignError {}

impl fmt::Debug for CampaignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("is_clean", &self.is_clean())
            .field("folder", &self.folder())
            .finish()
    }
}

impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Campaign")
            .field("count", &self.count)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
