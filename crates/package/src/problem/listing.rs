//! The entries of one folder of a problem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jailbreak_files::input;
use jailbreak_harness::Language;

use super::parts::ProgramFile;
use crate::read::absolute;
use crate::read::test_names::{has_extension, is_copy};
use crate::read::walk::{is_by_product, lower_name};

/// The files and folders directly in `folder`, in order of name, without hidden
/// ones and backups. A folder that does not exist has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let listing = listing.with_context(|| format!("cannot list {}", input::name(folder)))?;
    let mut paths: Vec<PathBuf> = listing.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| {
        let name = lower_name(path);
        !name.starts_with('.') && !is_copy(&name) && !is_by_product(path)
    });
    paths.sort();
    Ok(paths)
}

/// The programs among `entries` whose names start with `prefix`.
///
/// A file with no extension is an executable, unless it was built from a source
/// beside it.
pub fn programs_named(entries: &[PathBuf], prefix: &str) -> Vec<ProgramFile> {
    let named: Vec<&PathBuf> = entries
        .iter()
        .filter(|path| path.is_file() && lower_name(path).starts_with(prefix))
        .filter(|path| could_be_program(path))
        .collect();
    let mut programs = Vec::new();
    for &path in &named {
        let is_built = !is_source(path)
            && named
                .iter()
                .any(|other| is_source(other) && other.file_stem() == path.file_stem());
        if !is_built {
            programs.push(path.clone().into());
        }
    }
    programs
}

fn is_source(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

/// A source in an unknown language counts, so that it gets a message.
pub fn could_be_program(path: &Path) -> bool {
    const OTHER_FILES: [&str; 13] = [
        "ans", "class", "h", "hpp", "in", "md", "o", "out", "pdf", "pyc", "txt", "yaml", "yml",
    ];
    let name = lower_name(path);
    let is_other = OTHER_FILES
        .iter()
        .any(|extension| has_extension(&name, extension));
    !is_other && name != "readme"
}

/// The folders in which the programs of the problem in `folder` look for
/// headers. testcase.ac keeps `testlib.h` near the top of its repository, and
/// Polygon in `files`.
pub fn header_folders(folder: &Path) -> Vec<PathBuf> {
    let folder = absolute(folder);
    let shared = folder
        .ancestors()
        .map(|ancestor| ancestor.join("third_party/testlib"));
    let mut folders = vec![folder.clone(), folder.join("files")];
    folders.extend(shared);
    folders.retain(|folder| folder.join("testlib.h").is_file());
    folders
}
