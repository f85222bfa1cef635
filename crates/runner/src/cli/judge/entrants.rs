//! Finding and building the programs to judge.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_files::input;
use jailbreak_harness::{Error, Program, parallel};
use jailbreak_judge::{FolderContents, Language};
use jailbreak_package::problem::Submission;
use jailbreak_package::read::walk;
use jailbreak_pages::verdicts::ProgramResult;

/// A file or a folder that gets a row in the table.
pub struct Entrant {
    pub path: PathBuf,
    /// What the package says of it, if it is one of the package's own.
    pub submission: Option<Submission>,
    /// A file that is only found in a folder is not run unless it is source.
    may_run: bool,
}

/// An entrant after the attempt to build it.
pub struct BuiltEntrant<'a> {
    pub entrant: &'a Entrant,
    /// Its program, or else the outcome of having none.
    pub program: Result<Program, ProgramResult>,
}

/// `paths`, with each folder replaced by the programs anywhere under it. What
/// is left out is added to `doubts`.
pub fn find(paths: &[PathBuf], doubts: &mut Vec<String>) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for path in paths {
        if !path.is_dir() {
            input::open(path)?;
            entrants.push(Entrant::program(path));
        } else if let FolderContents::OneProgram(program) = FolderContents::read(path)
            && program.is_connected
        {
            entrants.push(Entrant::program(path));
        } else {
            entrants.extend(find_in_folder(path, doubts)?);
        }
    }
    Ok(entrants)
}

pub fn of_package(submissions: &[Submission]) -> Result<Vec<Entrant>> {
    ensure!(
        !submissions.is_empty(),
        "name a program; only a package with submissions can be judged without \
         one"
    );
    let entrants = submissions.iter().map(|submission| Entrant {
        submission: Some(submission.clone()),
        ..Entrant::program(&submission.program.path)
    });
    Ok(entrants.collect())
}

/// A subfolder whose sources make one program is one entrant, whatever else it
/// holds.
fn find_in_folder(folder: &Path, doubts: &mut Vec<String>) -> Result<Vec<Entrant>> {
    let walk = walk::files_in(folder, Language::is_source)?;
    let mut is_program = HashMap::new();
    let mut entrants: Vec<Entrant> = Vec::new();
    for path in &walk.files {
        let subfolders = path.ancestors().skip(1).take_while(|&each| each != folder);
        let outermost = subfolders
            .filter(|&each| {
                *is_program
                    .entry(each)
                    .or_insert_with(|| holds_one_program(each))
            })
            .last();
        let entrant = match outermost {
            Some(subfolder) => Entrant::program(subfolder),
            None => Entrant {
                may_run: Language::is_source(path),
                ..Entrant::program(path)
            },
        };
        if entrants.last().is_none_or(|last| last.path != entrant.path) {
            entrants.push(entrant);
        }
    }
    ensure!(
        entrants.iter().any(|entrant| entrant.may_run),
        "{} holds no source ({})",
        input::name(folder),
        Language::all_extensions()
    );
    // A student who has handed in nothing must not vanish from the table.
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if fs::read_dir(&path).is_ok_and(|mut inside| inside.next().is_none()) {
            entrants.push(Entrant::program(&path));
        }
    }
    entrants.sort_by(|one, other| one.path.cmp(&other.path));
    doubts.extend(walk.doubts);
    doubts.extend(walk.notes);
    Ok(entrants)
}

fn holds_one_program(folder: &Path) -> bool {
    matches!(FolderContents::read(folder), FolderContents::OneProgram(_))
}

/// Builds the entrants in parallel. A header that some program includes is left
/// out.
pub fn build_all(
    entrants: &[Entrant],
    compile: impl Fn(&Entrant) -> Result<Program, Error> + Sync,
) -> Vec<BuiltEntrant<'_>> {
    let mut built: Vec<BuiltEntrant<'_>> = parallel::map(entrants, |entrant| BuiltEntrant {
        entrant,
        program: entrant.build(&compile),
    });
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
    fn program(path: &Path) -> Self {
        Self {
            path: path.into(),
            submission: None,
            may_run: true,
        }
    }

    fn build(
        &self,
        compile: impl Fn(&Entrant) -> Result<Program, Error>,
    ) -> Result<Program, ProgramResult> {
        if !self.may_run {
            return Err(ProgramResult::NotRun(format!(
                "it is not source in a known language ({})",
                Language::all_extensions()
            )));
        }
        compile(self).map_err(|error| {
            if error.is_compile_error() {
                ProgramResult::CompileError(error.to_string())
            } else {
                ProgramResult::NotRun(error.to_string())
            }
        })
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
