//! The library interface to `jailbreak run`.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt};

use anstream::adapter::strip_str;
use anyhow::{Context, ensure};
use jailbreak_batch::input::source::CaseSource;
use jailbreak_batch::run::{self, CompletedRun, Job, Workload};
use jailbreak_builtin::InProcess;
use jailbreak_core::Solver;
use jailbreak_files::Destination;
use jailbreak_gen::{Mix, Size};
use jailbreak_harness::replay::command_line;
use jailbreak_pages::replay::CASE_VARIABLE;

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
    own_solvers: Vec<InProcess>,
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
            own_solvers: Vec::new(),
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
        let solver = InProcess::new(move || Box::new(make()));
        self.own_solvers.push(solver);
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
        let job = self.into_job().map_err(CampaignError)?;
        let completed = run::run(&Arc::new(job), &|_, _| {}).map_err(CampaignError)?;
        Ok(Outcome(completed))
    }

    fn into_job(self) -> anyhow::Result<Job> {
        ensure!(
            self.count > 0,
            "a campaign needs a count of 1 or more; with no maps it would \
             check nothing"
        );
        let case = case_to_replay()?;
        // A replay must not replace the results that it was copied from.
        let destination = match case {
            Some(_) => Destination::default(),
            None => self.destination,
        };
        let built_in = run::DEFAULT_SOLVERS
            .into_iter()
            .filter_map(InProcess::built_in);
        let maps = CaseSource::families(self.families, vec![self.size], self.seed, self.count);
        Ok(Job {
            workload: Workload::Maps(maps),
            case,
            shard: None,
            solvers: built_in.chain(self.own_solvers).collect(),
            programs: Vec::new(),
            repeat: self.repeat,
            warmup: 1,
            threshold: None,
            threads: self.threads,
            destination,
            resume: false,
            own_command: Some(command_line(env::args_os())),
        })
    }
}

/// The one case that the environment asks for, if it does.
fn case_to_replay() -> anyhow::Result<Option<u64>> {
    let Ok(text) = env::var(CASE_VARIABLE) else {
        return Ok(None);
    };
    let case: NonZeroU32 = text
        .parse()
        .with_context(|| format!("{CASE_VARIABLE} must be a case number"))?;
    Ok(Some(case.get().into()))
}

impl Default for Campaign {
    fn default() -> Self {
        Self::new()
    }
}

impl Outcome {
    /// Whether every answer was right and nothing panicked.
    pub fn is_clean(&self) -> bool {
        self.0.results.summary.findings == 0
    }

    /// The folder with `timings.csv`, `summary.csv`, `run.json` and
    /// `report.html`.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let styled = run::describe(&self.0);
        write!(f, "{}", strip_str(styled.trim_end()))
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
