//! Users' programs as solutions: where the judge, which knows no maps, meets the fuzzer, which knows no processes.

use std::path::Path;
use std::time::Duration;

use jailbreak_fuzz::{Run, RunOptions, Solution, Stop, TestFile, Verdict};
use jailbreak_judge::{Error, Executable, Execution, Judge, Limits, Termination};
use jailbreak_report::text::{duration, one_line};

use crate::input::files;
use crate::interrupt;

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
    pub program: Executable,
    pub limits: Limits,
    /// It was built with sanitizers, whose reports are then failures of their own kind.
    is_checked: bool,
}

impl Entry {
    pub fn new(name: String, program: Executable, overrides: Overrides) -> Self {
        let usual = Limits::contest(program.default_limits());
        let limits = Limits {
            time: overrides.time.unwrap_or(usual.time),
            megabytes: overrides.megabytes.unwrap_or(usual.megabytes),
        };
        Self { name, program, limits, is_checked: false }
    }

    pub fn build(path: &Path, overrides: Overrides) -> Result<Self, Error> {
        Ok(Self::new(files::name(path), Executable::from_file(path, &interrupt::is_raised)?, overrides))
    }

    /// The build with sanitizers, if there can be one. Its limits only stop a runaway, and are never a verdict.
    pub fn build_checked(path: &Path, is_cancelled: &dyn Fn() -> bool) -> Option<Self> {
        let program =
            Executable::with_sanitizers(path, &|| interrupt::is_raised() || is_cancelled()).ok()??;
        let limits = Limits { time: Duration::from_secs(3), megabytes: 2048 };
        Some(Self { name: files::name(path), program, limits, is_checked: true })
    }

    pub fn solution(&self) -> Box<dyn Solution> {
        Box::new(Process { entry: self.clone(), judge: Judge::default() })
    }

    fn trouble(&self, execution: &Execution, limits: &Limits) -> Option<(Verdict, String)> {
        Some(match &execution.termination {
            Termination::Finished => return None,
            Termination::Crashed(how) => {
                match self.is_checked.then(|| self.program.sanitizer_report(&execution.errors)).flatten() {
                    Some(sanitizer_report) => {
                        let place = sanitizer_report
                            .line
                            .map(|(number, text)| format!(", at {}:{number}: {text}", self.name));
                        (
                            Verdict::UndefinedBehaviour,
                            one_line(&(sanitizer_report.message + &place.unwrap_or_default())),
                        )
                    }
                    None => (Verdict::Crash, how.clone()),
                }
            }
            Termination::TimeLimit => {
                (Verdict::TimeLimit, format!("over {} of CPU time", duration(limits.time.as_nanos() as f64)))
            }
            Termination::Idle => (Verdict::TimeLimit, "it sleeps or waits, and does not end".into()),
            Termination::MemoryLimit => (Verdict::MemoryLimit, format!("over {} MB", limits.megabytes)),
            Termination::OutputLimit => {
                (Verdict::OutputLimit, format!("over {} MB on standard output", Limits::OUTPUT >> 20))
            }
        })
    }
}

struct Process {
    entry: Entry,
    judge: Judge,
}

impl Solution for Process {
    fn run(&mut self, input: &TestFile, options: RunOptions<'_>) -> Result<Run, Stop> {
        let limits =
            Limits { time: self.entry.limits.time.mul_f64(options.time_factor), ..self.entry.limits };
        let cancelled = || interrupt::is_raised() || (options.is_cancelled)();
        match self.judge.run(&self.entry.program, &input.text(options.lines), &limits, &cancelled) {
            Ok(execution) => Ok(Run {
                trouble: self.entry.trouble(&execution, &limits),
                printed: execution.output,
                errors: execution.errors,
                time: execution.time,
                memory: execution.memory,
            }),
            Err(Error::Cancelled) => Err(Stop::Cancelled),
            Err(error) => Err(Stop::Broken(error.to_string())),
        }
    }
}
