//! Running users' programs on every file of their test set.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::table::{self, Runs, Test};
use jailbreak_harness::text::counted;
use jailbreak_harness::{Error, Program, RunOptions, Solution, Verdict};
use jailbreak_judge::Language;
use jailbreak_report::verdicts::{Judged, Outcome, SAFETY_FACTOR, VerdictTable};
use rayon::prelude::*;

use crate::input::find::{self, TestPaths};
use crate::input::{files, test};
use crate::interrupt;

pub struct Judging {
    pub table: VerdictTable,
    /// Why a table in which all pass is not a pass.
    pub doubts: Vec<String>,
    pub warnings: Vec<String>,
}

/// `paths`, with each folder replaced by the source files anywhere under it. `note` is told of any other file.
pub fn programs(paths: &[PathBuf], mut note: impl FnMut(String)) -> Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files::open(path)?;
            programs.push(path.clone());
            continue;
        }
        let (sources, others): (Vec<_>, Vec<_>) =
            find::files_in(path, &mut note)?.into_iter().partition(|file| Language::of_file(file).is_some());
        if sources.is_empty() {
            bail!("{} holds no source ({})", files::name(path), Language::all_extensions());
        }
        for other in others {
            note(format!("skipped {}, because it is not source in a known language", files::name(&other)));
        }
        programs.extend(sources);
    }
    Ok(programs)
}

impl Judging {
    pub fn of(
        tests: &[TestPaths],
        programs: &[PathBuf],
        compile: impl Fn(Invocation) -> Result<Program, Error> + Sync,
        status: impl Fn(String) + Sync,
    ) -> Result<Self> {
        status(format!("compiling {}", counted(programs.len(), "program")));
        let built: Vec<_> =
            programs.par_iter().with_max_len(1).map(|path| compile(Invocation::File(path.clone()))).collect();
        let solutions: Vec<&dyn Solution> = built.iter().flatten().map(|program| program as _).collect();
        let (notes, begun) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let load = |number: usize| -> Result<Test> {
            status(format!("test {} of {}", begun.fetch_add(1, Ordering::Relaxed) + 1, tests.len()));
            let (test, mismatches) = test::read(&tests[number], |_, _| {})?;
            test.input.confirm()?;
            let doubt = mismatches
                .first()
                .map(|first| format!("{first}; the programs were judged by the right answers"));
            let warning = first_violation(&test)?
                .map(|cause| format!("{}: {cause}", files::name(&tests[number].input)));
            notes.lock().unwrap_or_else(PoisonError::into_inner).push((number, doubt, warning));
            Ok(test)
        };
        let mut runs = table::run_all(&solutions, tests.len(), load, interrupt::CANCEL)?.into_iter();
        let judged = |(path, built): (&PathBuf, &Result<Program, Error>)| {
            let outcome = match built.as_ref().map(|_| runs.next()) {
                Ok(Some(Ok(runs))) => Outcome::Ran(runs),
                Err(error) if error.is_compile_error() && Language::of_file(path).is_some() => {
                    Outcome::CompileError(error.to_string())
                }
                Err(error) => Outcome::NotRun(error.to_string()),
                Ok(other) => Outcome::NotRun(
                    other.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect(),
                ),
            };
            Judged { name: files::name(path), outcome, is_safely_slow: None }
        };
        let files = tests.iter().map(|test| files::name(&test.input)).collect();
        let mut table = VerdictTable { files, programs: programs.iter().zip(&built).map(judged).collect() };

        status("timing the programs that are too slow".into());
        let safe = table.suggested_time_limit().map(|limit| limit.mul_f64(SAFETY_FACTOR));
        table.programs.par_iter_mut().zip(&built).try_for_each(|(judged, built)| -> Result<()> {
            if let (Outcome::Ran(runs), Ok(program), Some(safe)) = (&judged.outcome, built, safe)
                && runs.fails_only_with(Verdict::TimeLimit)
            {
                judged.is_safely_slow = Some(takes_over(safe, program, runs, tests)?);
            }
            Ok(())
        })?;
        let mut notes = notes.into_inner().unwrap_or_else(PoisonError::into_inner);
        notes.sort();
        let not_run = table.programs.iter().filter(|program| matches!(program.outcome, Outcome::NotRun(_)));
        let not_run = not_run.map(|program| {
            format!("{} did not run: {}", program.name, program.message().unwrap_or_default())
        });
        let doubts = not_run.chain(notes.iter().filter_map(|(_, doubt, _)| doubt.clone())).collect();
        Ok(Self { table, doubts, warnings: notes.into_iter().filter_map(|(.., warning)| warning).collect() })
    }
}

/// A right program may fail a file that is not in the contest's format. Its limits are the setter's own business.
fn first_violation(test: &Test) -> Result<Option<String>> {
    let any = Constraints {
        size: format!("2-{}", jailbreak_core::Map::MAX_SIDE).parse()?,
        cases: usize::MAX,
        pockets: true,
    };
    let mut first = None;
    any.validate(test.bytes.as_deref().unwrap_or_default(), |violation| {
        first.get_or_insert(violation.message);
    })?;
    Ok(first.map(|message| format!("the programs get it as it is, although it is not legal: {message}")))
}

/// Whether a program that was stopped at its own limit would take longer than `time` on some file.
fn takes_over(time: Duration, program: &Program, runs: &Runs, tests: &[TestPaths]) -> Result<bool> {
    if runs.slowest() > time {
        return Ok(true);
    }
    let options =
        RunOptions { time_factor: time.div_duration_f64(program.limits.time), ..interrupt::CANCEL.into() };
    for (paths, _) in tests.iter().zip(&runs.0).filter(|(_, run)| !run.passed()) {
        if test::read(paths, |_, _| {})?.0.run(program, options)?.verdict == Verdict::TimeLimit {
            return Ok(true);
        }
    }
    Ok(false)
}
