//! The main job: generate, solve, check and time in parallel, and write it all
//! down.

mod breakdown;
mod contents;
mod journal;
mod machine;
mod merge;
mod resume;
mod schedule;
mod slowest;
mod worker;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use jailbreak_harness::replay::command_line;
use jailbreak_harness::{Error, InProcess, Program, Solution, TestFile};
use jailbreak_report::saved::{
    self, FAILURES, MANIFEST, Manifest, Row, SLOWEST, Settings, Shard, State, Unit, saved_input,
};
use jailbreak_report::summary::Summary;

use self::journal::Journal;
pub use self::machine::cores;
pub use self::merge::merge;
use self::resume::SavedProgress;
use self::worker::{GroupResult, Worker};
use crate::input::source::CaseSource;
use crate::{interrupt, pipeline};
use jailbreak_files::{Contents, Destination, STAGING, Writer};

pub const DEFAULT_COUNT: u64 = 10_000;
pub const DEFAULT_SOLVERS: [&str; 3] = ["bfs01", "dijkstra", "bitboard"];

pub struct Job {
    pub source: CaseSource,
    pub case: Option<u64>,
    pub shard: Option<Shard>,
    /// At least one.
    pub solvers: Vec<InProcess>,
    /// Each with the digest of its file.
    pub programs: Vec<(Program, String)>,
    pub repeat: u32,
    pub warmup: u32,
    pub threads: usize,
    pub destination: Destination,
    pub resume: bool,
    pub own_command: Option<String>,
}

/// A run whose files are all written. It may have been interrupted.
pub struct CompletedRun {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub summary: Summary,
}

/// The journal, until the run is over and someone takes it to close it.
type SharedJournal = Mutex<Option<Journal>>;

fn lock(journal: &SharedJournal) -> MutexGuard<'_, Option<Journal>> {
    journal.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `progress` is told, many times a second, how many cases are done and how
/// many there are.
pub fn run(job: &Arc<Job>, progress: &dyn Fn(u64, u64)) -> Result<CompletedRun> {
    let started = Instant::now();
    let (journal, next) = job.open()?;
    let _saving = interrupt::Saving::start();
    let shared = Arc::new(Mutex::new(Some(journal)));

    // A solver cannot be stopped in the middle of a map, and a huge map takes
    // minutes. So the work is on a thread that an interrupted run can leave
    // behind.
    let (sender, receiver) = mpsc::channel();
    let workers = thread::Builder::new()
        .spawn({
            let (job, shared) = (job.clone(), shared.clone());
            move || sender.send(job.work(next, &shared))
        })
        .context("cannot start a thread")?;
    let mut polls_since_interrupt = 0;
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(Err(error)) if !interrupt::is_raised() => {
                return Err(error.context("the run stopped; --resume continues it"));
            }
            Ok(_) | Err(RecvTimeoutError::Disconnected) => {
                _ = workers
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                break;
            }
            // The workers get long enough to end any program.
            Err(RecvTimeoutError::Timeout) if polls_since_interrupt > 5 => break,
            Err(RecvTimeoutError::Timeout) if interrupt::is_raised() => polls_since_interrupt += 1,
            Err(RecvTimeoutError::Timeout) => lock(&shared)
                .iter()
                .for_each(|journal| progress(journal.summary.cases, journal.manifest.cases)),
        }
    }

    let mut journal = lock(&shared).take().ok_or(Error::Cancelled)?;
    journal.manifest.seconds += started.elapsed().as_secs_f64();
    journal.close()
}

impl Job {
    /// The journal, and the first case to run.
    fn open(&self) -> Result<(Journal, u64)> {
        self.case
            .iter()
            .try_for_each(|&case| self.source.check_case(case))?;
        let mut manifest = self.manifest()?;
        self.destination
            .path
            .iter()
            .try_for_each(|path| jailbreak_files::recover(path))?;
        let own = contents::of_writer(Writer::Run);
        let has_run = |path: &PathBuf| {
            [path, &path.join(STAGING)]
                .iter()
                .any(|path| path.join(MANIFEST).exists())
        };
        if self.resume && self.destination.path.as_ref().is_some_and(has_run) {
            let mut folder = self.destination.lock(own)?;
            let (earlier, done) = self.resume(&mut folder, &manifest)?;
            let next = done.last_whole_case + 1;
            return Ok((Journal::open(folder, earlier, done)?, next));
        }
        let advice = if self.resume {
            ""
        } else {
            "add --resume to finish the run in it, "
        };
        let mut folder = self
            .destination
            .claim(Contents { advice, ..own }, &self.source.paths())?;
        manifest.startup_nanoseconds = self.startup_costs()?;
        // The run is written in place, where it can be watched, unless that
        // could overwrite something.
        if contents::files_in(&folder.path).is_empty() {
            folder.write_in_place();
        }
        folder.keep_staged();
        Ok((
            Journal::open(folder, manifest, SavedProgress::default())?,
            1,
        ))
    }

    fn manifest(&self) -> Result<Manifest> {
        let solvers: Vec<String> = self
            .solvers
            .iter()
            .map(|solver| solver.name.to_string())
            .collect();
        let mut names = BTreeSet::new();
        let mut every_name = solvers
            .iter()
            .map(String::as_str)
            .chain(self.programs.iter().map(|(program, _)| program.name()));
        if let Some(name) = every_name.find(|name| name.is_empty() || !names.insert(*name)) {
            bail!("each solver and program needs a name of its own, and `{name}` is not one");
        }
        let program = self
            .programs
            .iter()
            .map(|(program, sha256)| saved::ProgramSettings {
                label: (program.name() != program.origin()).then(|| program.name().into()),
                file: saved::FileDigest {
                    path: program.origin(),
                    sha256: sha256.clone(),
                },
                time_limit: program.limits.time.as_millis() as f64 / 1000.0,
                memory_limit: program.limits.megabytes,
            });
        Ok(Manifest {
            format: saved::VERSION,
            version: env!("CARGO_PKG_VERSION").into(),
            build: machine::this_build(),
            other_builds: Vec::new(),
            state: State::Running,
            settings: Settings {
                case: self.case,
                solvers,
                program: program.collect(),
                repeat: self.repeat,
                warmup: self.warmup,
                ..self.source.settings()
            },
            shard: self.shard,
            threads: self.threads,
            machine: machine::this_machine(),
            other_machines: Vec::new(),
            cases: self.case_count(),
            rows: 0,
            timings_sha256: None,
            seconds: 0.0,
            startup_nanoseconds: BTreeMap::new(),
            own_command: self.own_command.clone(),
            started: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
            command: self.own_command.clone().or_else(|| {
                Some(command_line(
                    ["jailbreak".into()]
                        .into_iter()
                        .chain(env::args_os().skip(1)),
                ))
            }),
            slowest: Vec::new(),
        })
    }

    /// Each program's median time on next to no input. These runs also bring it
    /// into the system's cache.
    fn startup_costs(&self) -> Result<BTreeMap<String, u64>> {
        let trivial = TestFile::new(vec!["$$ ..".parse()?]);
        let cost = |program: &Program| {
            let mut times = Vec::new();
            while times.len() < 9 {
                let run = program.run(&trivial, interrupt::CANCEL.into())?;
                times.push(run.time.as_nanos() as u64);
                if !run.finished() {
                    break;
                }
            }
            times.sort_unstable();
            Ok((program.name().into(), times[times.len() / 2]))
        };
        self.programs
            .iter()
            .map(|(program, _)| cost(program))
            .collect()
    }

    fn work(&self, next: u64, journal: &SharedJournal) -> Result<()> {
        let mut cursor = self.source.cursor();
        let groups = self
            .groups()
            .filter(|group| group.end > next)
            .take_while(|_| !interrupt::is_raised());
        let pieces = groups.map(move |group| {
            (
                (group.start.max(next)..group.end)
                    .map(&mut cursor)
                    .collect::<Result<Vec<_>>>(),
                group,
            )
        });
        let worker = || {
            let mut worker = Worker::new(self);
            move |(cases, group): (Result<_>, _)| worker.measure(&group, cases?)
        };
        pipeline::ordered(self.threads, pieces, worker, |measured| {
            record(lock(journal).as_mut().ok_or(Error::Cancelled)?, measured?)
        })?;
        interrupt::CANCEL.check()?;
        self.follow_up(journal)
    }

    /// The measurements that depend on the results of all the cases.
    fn follow_up(&self, shared: &SharedJournal) -> Result<()> {
        let summary = lock(shared)
            .as_ref()
            .filter(|journal| !journal.is_followed_up)
            .map(|journal| journal.summary.clone());
        let Some(summary) = summary else {
            return Ok(());
        };
        let save = |kind: &str, row: &Row, input: &TestFile| {
            lock(shared)
                .as_ref()
                .ok_or(Error::Cancelled)?
                .folder
                .write_test(saved_input(kind, row), input)
                .map(drop)
        };
        let slowest = self.time_slowest_again(&summary)?;
        let parts = self.break_down(&summary, |row, input| save(FAILURES, row, input))?;
        let manifest = lock(shared).as_mut().map(|journal| {
            journal.manifest.slowest = slowest;
            journal.manifest.clone()
        });
        if !self.source.is_generated() {
            let rows = summary.slowest_maps(&manifest.ok_or(Error::Cancelled)?);
            self.for_each_map(&rows, |row, map| {
                save(SLOWEST, row, &TestFile::new(vec![map.clone()]))
            })?;
        }
        lock(shared)
            .as_mut()
            .ok_or(Error::Cancelled)?
            .follow_up(parts)
    }
}

fn record(journal: &mut Journal, GroupResult { rows, input }: GroupResult) -> Result<()> {
    for (index, mut rows) in rows.into_iter().enumerate() {
        journal.add_case(&mut rows, |folder, row| {
            let one = || TestFile {
                maps: vec![input.maps[index].clone()],
                answers: vec![input.answers[index]],
            };
            let one = (row.unit == Unit::Map).then(one);
            folder
                .write_test(saved_input(FAILURES, row), one.as_ref().unwrap_or(&input))
                .map(drop)
        })?;
    }
    journal.flush()
}
