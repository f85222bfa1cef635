//! Building the users' programs that `run` times.

use std::path::Path;

use anyhow::{Result, anyhow};
use jailbreak_core::contest::MAX_CASES;
use jailbreak_custom::CustomProblem;
use jailbreak_files::digest::{sha256, sha256_of_file};
use jailbreak_harness::Program;
use jailbreak_harness::replay::Invocation;

use super::flags::Flags;
use crate::cli::flags::refuse_stream;
use crate::cli::test_set::{Found, Set};

/// The point of a run is to time a program, so it may take this many times the
/// judge's limit.
const TIME_FACTOR: u32 = 10;

/// One value of `--program`.
struct LabelledPath<'a> {
    label: Option<&'a str>,
    path: &'a Path,
}

impl<'a> LabelledPath<'a> {
    /// Splits `LABEL=FILE`, unless the whole word names a file.
    fn parse(word: &'a Path) -> Self {
        match word.to_str().and_then(|text| text.split_once('=')) {
            Some((label, path)) if !word.exists() => Self {
                label: Some(label.trim()),
                path: Path::new(path),
            },
            _ => Self {
                label: None,
                path: word,
            },
        }
    }
}

/// The programs, each with the digest of its file. A package among the tests
/// `found` supplies their limits.
pub fn for_maps(flags: &Flags, found: &Found) -> Result<Vec<(Program, String)>> {
    if flags.program.is_empty() {
        return Ok(Vec::new());
    }
    let package = found.package()?;
    let mut programs = build(flags, package)?;
    if flags.limits.time_limit.is_none() {
        for (program, _) in &mut programs {
            program.limits.time *= time_factor(package);
        }
    }
    Ok(programs)
}

/// The same, with the limits of another `problem`.
pub fn for_problem(flags: &Flags, problem: &CustomProblem) -> Result<Vec<(Program, String)>> {
    let mut programs = build(flags, None)?;
    for (program, _) in &mut programs {
        let usual_time = program.limits.time;
        program.choose_limits(problem.all_limits_for(program));
        if !problem.has_time_limit() {
            program.limits.time = usual_time * TIME_FACTOR;
        }
    }
    Ok(programs)
}

/// The file of the first program.
pub fn first_path(flags: &Flags) -> Option<&Path> {
    let word = flags.program.first()?;
    Some(LabelledPath::parse(word).path)
}

fn build(flags: &Flags, package: Option<&Set>) -> Result<Vec<(Program, String)>> {
    let mut programs = Vec::new();
    for word in &flags.program {
        let LabelledPath { label, path } = LabelledPath::parse(word);
        refuse_stream(path).map_err(|cause| anyhow!("--program: {cause}"))?;
        let mut program = flags.limits.build(Invocation::File(path.into()), package)?;
        if let Some(label) = label {
            program.set_label(label);
        }
        program.executable.counts_instructions = true;
        let digest = match program.executable.source() {
            Some(source) => sha256(&source.bytes),
            None => sha256_of_file(path)?,
        };
        programs.push((program, digest));
    }
    Ok(programs)
}

/// How many times its usual time limit a program gets for one file.
///
/// A run gathers maps into files of the contest's length. If a package sets the
/// limit, a file gets that time for every test of the package that it could
/// hold.
fn time_factor(package: Option<&Set>) -> u32 {
    let Some(package) = package.filter(|package| has_time_limit(package)) else {
        return TIME_FACTOR;
    };
    let cases_per_test = match &package.constraints {
        Some(constraints) => constraints.cases,
        None => MAX_CASES,
    };
    MAX_CASES.div_ceil(cases_per_test) as u32
}

fn has_time_limit(package: &Set) -> bool {
    matches!(&package.limits, Ok(limits) if limits.time.is_some())
}
