//! Running users' programs on every file of their test set.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Result, bail};
use jailbreak_files::input;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::table::{self, Runs, Test};
use jailbreak_harness::text::counted;
use jailbreak_harness::{Error, Program, RunOptions, Solution, Verdict};
use jailbreak_judge::Language;
use jailbreak_report::verdicts::{Judged, Outcome, SAFETY_FACTOR, VerdictTable};
use rayon::prelude::*;

use crate::input::answers::Misread;
use crate::input::find::TestPaths;
use crate::input::rules::Rules;
use crate::input::{test, walk};
use crate::interrupt;

pub struct Judging {
    pub table: VerdictTable,
    /// Why a table in which all pass is not a pass.
    pub doubts: Vec<String>,
    /// One for each test that is not in the contest's format.
    pub warnings: Vec<String>,
}

/// A file that gets a row in the table.
pub struct Entrant {
    path: PathBuf,
    /// A file that is only found in a folder is not run unless it is source.
    may_run: bool,
}

fn is_source(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

/// `paths`, with each folder replaced by the files anywhere under it. What is
/// left out is added to `doubts`.
pub fn entrants(paths: &[PathBuf], doubts: &mut Vec<String>) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for path in paths {
        if !path.is_dir() {
            input::open(path)?;
            entrants.push(Entrant {
                path: path.clone(),
                may_run: true,
            });
            continue;
        }
        let walk = walk::files_in(path, is_source)?;
        if !walk.files.iter().any(|file| is_source(file)) {
            bail!(
                "{} holds no source ({})",
                input::name(path),
                Language::all_extensions()
            );
        }
        doubts.extend(walk.doubts.into_iter().chain(walk.notes));
        entrants.extend(walk.files.into_iter().map(|path| Entrant {
            may_run: is_source(&path),
            path,
        }));
    }
    Ok(entrants)
}

/// What a first reading of one test has shown.
struct Inspection {
    /// Whether a right program can be expected to pass it.
    is_fair: bool,
    doubt: Option<String>,
    warning: Option<String>,
}

impl Judging {
    /// `problem` is that of the tests' manifest, if they have one.
    pub fn of(
        tests: &[TestPaths],
        problem: Option<&Rules>,
        entrants: &[Entrant],
        compile: impl Fn(Invocation) -> Result<Program, Error> + Sync,
        status: impl Fn(String) + Sync,
    ) -> Result<Self> {
        status(format!("reading {}", counted(tests.len(), "test")));
        let inspections: Vec<Inspection> = tests
            .par_iter()
            .map(|test| inspect(test, problem))
            .collect::<Result<_>>()?;
        let mut doubts: Vec<String> = inspections
            .iter()
            .filter_map(|each| each.doubt.clone())
            .collect();
        let tests: Vec<&TestPaths> = tests
            .iter()
            .zip(&inspections)
            .filter(|(_, each)| each.is_fair)
            .map(|(test, _)| test)
            .collect();
        if tests.is_empty() {
            bail!("no test is left to run: {}", doubts[0]);
        }

        status(format!("compiling {}", counted(entrants.len(), "program")));
        let built = build_all(entrants, compile);
        let mut table = run_all(&built, &tests, &status)?;
        for program in &table.programs {
            if let Outcome::NotRun(reason) = &program.outcome {
                doubts.push(format!("{} did not run: {reason}", program.name));
            }
        }

        status("timing the programs that are too slow".into());
        mark_safely_slow(&mut table, &built, &tests)?;
        let warnings = inspections
            .into_iter()
            .filter_map(|each| each.warning)
            .collect();
        Ok(Self {
            table,
            doubts,
            warnings,
        })
    }
}

/// An entrant's path, and its program or else the outcome of having none.
type Built<'a> = (&'a Path, Result<Program, Outcome>);

/// Runs every program on every test. The table has a row for each of `built`,
/// in that order.
fn run_all(
    built: &[Built<'_>],
    tests: &[&TestPaths],
    status: impl Fn(String) + Sync,
) -> Result<VerdictTable> {
    let programs = built
        .iter()
        .filter_map(|(_, program)| program.as_ref().ok());
    let solutions: Vec<&dyn Solution> = programs.map(|program| program as _).collect();
    let begun = AtomicUsize::new(0);
    let load = |number: usize| -> Result<Test> {
        status(format!(
            "test {} of {}",
            begun.fetch_add(1, Ordering::Relaxed) + 1,
            tests.len()
        ));
        Ok(test::read(tests[number], |_, _| {})?.0)
    };
    let mut results = table::run_all(&solutions, tests.len(), load, interrupt::CANCEL)?.into_iter();
    let mut rows = Vec::new();
    for (path, program) in built {
        let outcome = match program {
            Err(outcome) => outcome.clone(),
            Ok(_) => match results.next().expect("each program has a result") {
                Ok(runs) => Outcome::Ran(runs),
                Err(error) => Outcome::NotRun(error.to_string()),
            },
        };
        let mut judged = Judged {
            name: input::name(path),
            outcome,
            is_safely_slow: None,
            warnings: Vec::new(),
        };
        if let Ok(program) = program
            && judged.passed()
        {
            judged.warnings = program.warnings();
        }
        rows.push(judged);
    }
    let files = tests.iter().map(|test| input::name(&test.input)).collect();
    Ok(VerdictTable {
        files,
        programs: rows,
    })
}

/// Fills in [`Judged::is_safely_slow`] for each program whose only failure is
/// the time limit.
fn mark_safely_slow(
    table: &mut VerdictTable,
    built: &[Built<'_>],
    tests: &[&TestPaths],
) -> Result<()> {
    let Some(limit) = table.suggested_time_limit() else {
        return Ok(());
    };
    let safe = limit.mul_f64(SAFETY_FACTOR);
    table
        .programs
        .par_iter_mut()
        .zip(built)
        .try_for_each(|(judged, (_, program))| {
            if let Outcome::Ran(runs) = &judged.outcome
                && let Ok(program) = program
                && runs.fails_only_with(Verdict::TimeLimit)
            {
                judged.is_safely_slow = Some(takes_over(safe, program, runs, tests)?);
            }
            Ok(())
        })
}

/// Builds the entrants in parallel. A header that some program includes is left
/// out.
fn build_all(
    entrants: &[Entrant],
    compile: impl Fn(Invocation) -> Result<Program, Error> + Sync,
) -> Vec<Built<'_>> {
    let build_one = |entrant: &Entrant| {
        if !entrant.may_run {
            return Err(Outcome::NotRun(format!(
                "it is not source in a known language ({})",
                Language::all_extensions()
            )));
        }
        compile(Invocation::File(entrant.path.clone())).map_err(|error| {
            let outcome = if error.is_compile_error() {
                Outcome::CompileError
            } else {
                Outcome::NotRun
            };
            outcome(error.to_string())
        })
    };
    let built: Vec<_> = entrants.par_iter().with_max_len(1).map(build_one).collect();
    let dependencies = built
        .iter()
        .flatten()
        .flat_map(|program| &program.executable.dependencies);
    let included: HashSet<PathBuf> = dependencies.flat_map(|path| path.canonicalize()).collect();
    let is_header = |entrant: &Entrant| {
        !entrant.may_run
            && entrant
                .path
                .canonicalize()
                .is_ok_and(|path| included.contains(&path))
    };
    entrants
        .iter()
        .zip(built)
        .filter(|(entrant, _)| !is_header(entrant))
        .map(|(entrant, built)| (&*entrant.path, built))
        .collect()
}

fn inspect(paths: &TestPaths, problem: Option<&Rules>) -> Result<Inspection> {
    interrupt::CANCEL.check()?;
    let name = input::name(&paths.input);
    let (test, answer_errors) = test::read(paths, |_, _| {})?;
    test.input.confirm()?;
    let unfair = |doubt: String| {
        Ok(Inspection {
            is_fair: false,
            doubt: Some(doubt),
            warning: None,
        })
    };
    if let Some(misread) = Misread::find(&paths.input, test.bytes.as_deref().unwrap_or_default()) {
        return unfair(format!("skipped {misread}"));
    }
    let maps = &test.input.maps;
    if let Some(constraints) = problem.map(|problem| problem.constraints_of(paths))
        && (maps.len() > constraints.cases || !maps.iter().all(|map| constraints.allows(map)))
    {
        return unfair(format!(
            "skipped {name}, because its set allows {constraints}; `validate` says more"
        ));
    }
    let doubt = answer_errors
        .lines()
        .next()
        .map(|first| format!("{first}; the programs were judged by the right answers"));
    let warning = first_violation(&test)?.map(|cause| format!("{name}: {cause}"));
    Ok(Inspection {
        is_fair: true,
        doubt,
        warning,
    })
}

/// A right program may fail a file that is not in the contest's format.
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
    Ok(first.map(|message| {
        format!("the programs get it as it is, although it is not legal: {message}")
    }))
}

/// Whether a program that was stopped at its own limit would take longer than
/// `time` on some file.
fn takes_over(
    time: Duration,
    program: &Program,
    runs: &Runs,
    tests: &[&TestPaths],
) -> Result<bool> {
    if runs.slowest() > time {
        return Ok(true);
    }
    let options = RunOptions {
        time_factor: time.div_duration_f64(program.limits.time),
        ..interrupt::CANCEL.into()
    };
    for (paths, _) in tests.iter().zip(&runs.0).filter(|(_, run)| !run.passed()) {
        if test::read(paths, |_, _| {})?
            .0
            .run(program, options)?
            .verdict
            == Verdict::TimeLimit
        {
            return Ok(true);
        }
    }
    Ok(false)
}
