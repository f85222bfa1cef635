//! Users' programs as solutions: where the judge, which knows no maps, meets the fuzzer, which knows no processes.

use std::path::Path;
use std::time::Duration;

use jailbreak_fuzz::{Input, Kind, Run, Solution, Stop, Terms};
use jailbreak_judge::{Ending, Error, Judge, Limits, Outcome, Program};
use jailbreak_report::text::{duration, one_line};

use crate::{files, interrupt};

/// Limits that the user has set. Each replaces the default outright, with no allowance on top.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

/// A built program with its limits.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub program: Program,
    pub limits: Limits,
    /// It was built with sanitizers, whose reports are then failures of their own kind.
    is_checked: bool,
}

impl Entry {
    pub fn new(name: String, program: Program, overrides: Overrides) -> Self {
        let usual = Limits::contest(program.allowance());
        let limits = Limits {
            time: overrides.time.unwrap_or(usual.time),
            megabytes: overrides.megabytes.unwrap_or(usual.megabytes),
        };
        Self { name, program, limits, is_checked: false }
    }

    pub fn build(path: &Path, overrides: Overrides) -> Result<Self, Error> {
        Ok(Self::new(files::name(path), Program::from_file(path, &interrupt::is_raised)?, overrides))
    }

    /// The build with sanitizers, if there can be one. Its limits only stop a runaway, and are never a verdict.
    pub fn build_checked(path: &Path, unwanted: &dyn Fn() -> bool) -> Option<Self> {
        let program = Program::with_checks(path, &|| interrupt::is_raised() || unwanted()).ok()??;
        let limits = Limits { time: Duration::from_secs(3), megabytes: 2048 };
        Some(Self { name: files::name(path), program, limits, is_checked: true })
    }

    pub fn solution(&self) -> Box<dyn Solution> {
        Box::new(Process { entry: self.clone(), judge: Judge::default() })
    }

    fn trouble(&self, outcome: &Outcome, limits: &Limits) -> Option<(Kind, String)> {
        Some(match &outcome.ending {
            Ending::Finished => return None,
            Ending::Crashed(how) => match self
                .is_checked
                .then(|| self.program.complaint(&outcome.errors))
                .flatten()
            {
                Some(complaint) => {
                    let place =
                        complaint.line.map(|(number, text)| format!(", at {}:{number}: {text}", self.name));
                    (Kind::UndefinedBehaviour, one_line(&(complaint.message + &place.unwrap_or_default())))
                }
                None => (Kind::Crash, how.clone()),
            },
            Ending::TimeLimit => {
                (Kind::TimeLimit, format!("over {} of CPU time", duration(limits.time.as_nanos() as f64)))
            }
            Ending::Idle => (Kind::TimeLimit, "it sleeps or waits, and does not end".into()),
            Ending::MemoryLimit => (Kind::MemoryLimit, format!("over {} MB", limits.megabytes)),
            Ending::OutputLimit => {
                (Kind::OutputLimit, format!("over {} MB on standard output", Limits::OUTPUT >> 20))
            }
        })
    }
}

struct Process {
    entry: Entry,
    judge: Judge,
}

impl Solution for Process {
    fn run(&mut self, input: &Input, terms: Terms<'_>) -> Result<Run, Stop> {
        let limits = Limits { time: self.entry.limits.time.mul_f64(terms.patience), ..self.entry.limits };
        let cancelled = || interrupt::is_raised() || (terms.unwanted)();
        match self.judge.run(&self.entry.program, &input.text(terms.lines), &limits, &cancelled) {
            Ok(outcome) => Ok(Run {
                trouble: self.entry.trouble(&outcome, &limits),
                printed: outcome.output,
                errors: outcome.errors,
                time: outcome.time,
                memory: outcome.memory,
            }),
            Err(Error::Cancelled) => Err(Stop::Cancelled),
            Err(error) => Err(Stop::Broken(error.to_string())),
        }
    }
}
