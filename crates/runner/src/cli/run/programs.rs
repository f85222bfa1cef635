//! Building the users' programs that `run` times.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use jailbreak_core::contest::MAX_CASES;
use jailbreak_files::digest::{sha256, sha256_of_file};
use jailbreak_harness::Program;

use crate::cli::flags::{LimitArgs, refuse_stream};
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

/// Builds the program that each of `words` names, and pairs it with the digest
/// of its file. A package among the tests `found` supplies its limits.
pub fn build(
    words: &[PathBuf],
    limits: &LimitArgs,
    found: &Found,
) -> Result<Vec<(Program, String)>> {
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let named: Vec<LabelledPath<'_>> = words.iter().map(|word| LabelledPath::parse(word)).collect();
    let paths: Vec<PathBuf> = named.iter().map(|each| each.path.into()).collect();
    for path in &paths {
        refuse_stream(path).map_err(|cause| anyhow!("--program: {cause}"))?;
    }
    let package = found.package()?;
    let built = limits.build_all(&paths, package)?;

    let mut programs = Vec::new();
    for (mut program, LabelledPath { label, path }) in built.into_iter().zip(named) {
        if let Some(label) = label {
            program.set_label(label);
        }
        if limits.time_limit.is_none() {
            program.limits.time *= time_factor(package);
        }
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
