//! Finding and building the programs to judge.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_files::input;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Error, Program};
use jailbreak_judge::Language;
use jailbreak_package::read::walk;
use jailbreak_report::verdicts::ProgramResult;
use rayon::prelude::*;

/// A file that gets a row in the table.
pub struct Entrant {
    pub path: PathBuf,
    /// A file that is only found in a folder is not run unless it is source.
    may_run: bool,
}

/// An entrant after the attempt to build it.
pub struct BuiltEntrant<'a> {
    pub entrant: &'a Entrant,
    /// Its program, or else the outcome of having none.
    pub program: Result<Program, ProgramResult>,
}

/// `paths`, with each folder replaced by the files anywhere under it. What is
/// left out is added to `doubts`.
pub fn find(paths: &[PathBuf], doubts: &mut Vec<String>) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for path in paths {
        if path.is_dir() {
            entrants.extend(find_in_folder(path, doubts)?);
        } else {
            input::open(path)?;
            entrants.push(Entrant {
                path: path.clone(),
                may_run: true,
            });
        }
    }
    Ok(entrants)
}

fn find_in_folder(folder: &Path, doubts: &mut Vec<String>) -> Result<Vec<Entrant>> {
    let walk = walk::files_in(folder, is_source)?;
    let mut entrants = Vec::new();
    for path in walk.files {
        let may_run = is_source(&path);
        entrants.push(Entrant { path, may_run });
    }
    ensure!(
        entrants.iter().any(|entrant| entrant.may_run),
        "{} holds no source ({})",
        input::name(folder),
        Language::all_extensions()
    );
    doubts.extend(walk.doubts);
    doubts.extend(walk.notes);
    Ok(entrants)
}

fn is_source(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

/// Builds the entrants in parallel. A header that some program includes is left
/// out.
pub fn build_all(
    entrants: &[Entrant],
    compile: impl Fn(Invocation) -> Result<Program, Error> + Sync,
) -> Vec<BuiltEntrant<'_>> {
    let mut built: Vec<BuiltEntrant<'_>> = entrants
        .par_iter()
        .with_max_len(1)
        .map(|entrant| BuiltEntrant {
            entrant,
            program: entrant.build(&compile),
        })
        .collect();
    let included = included_files(&built);
    built.retain(|each| !each.entrant.is_header(&included));
    built
}

/// The canonical path of every file that some program depends on.
fn included_files(built: &[BuiltEntrant<'_>]) -> HashSet<PathBuf> {
    let mut included = HashSet::new();
    for program in built.iter().flat_map(|each| &each.program) {
        for path in &program.executable.dependencies {
            included.extend(path.canonicalize());
        }
    }
    included
}

impl Entrant {
    fn build(
        &self,
        compile: impl Fn(Invocation) -> Result<Program, Error>,
    ) -> Result<Program, ProgramResult> {
        if !self.may_run {
            return Err(ProgramResult::NotRun(format!(
                "it is not source in a known language ({})",
                Language::all_extensions()
            )));
        }
        match compile(Invocation::File(self.path.clone())) {
            Ok(mut program) => {
                program.probes_stack = true;
                Ok(program)
            }
            Err(error) if error.is_compile_error() => {
                Err(ProgramResult::CompileError(error.to_string()))
            }
            Err(error) => Err(ProgramResult::NotRun(error.to_string())),
        }
    }

    /// Whether it is no program itself, but one of the `included` files.
    fn is_header(&self, included: &HashSet<PathBuf>) -> bool {
        !self.may_run
            && self
                .path
                .canonicalize()
                .is_ok_and(|path| included.contains(&path))
    }
}
