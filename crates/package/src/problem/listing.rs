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
pub fn programs_starting(entries: &[PathBuf], prefix: &str) -> Vec<ProgramFile> {
    programs_where(entries, |name| name.starts_with(prefix))
}

/// The programs among `entries` that have this `stem`, and any extension.
pub fn programs_called(entries: &[PathBuf], stem: &str) -> Vec<ProgramFile> {
    programs_where(entries, |name| {
        Path::new(name).file_stem() == Some(stem.as_ref())
    })
}

/// `is_wanted` is given a name in lower case. A file that is not source is left
/// out if it seems to have been built from a source beside it.
fn programs_where(entries: &[PathBuf], is_wanted: impl Fn(&str) -> bool) -> Vec<ProgramFile> {
    let named: Vec<&PathBuf> = entries
        .iter()
        .filter(|path| path.is_file() && is_wanted(&lower_name(path)))
        .filter(|path| could_be_program(path))
        .collect();
    let mut programs = Vec::new();
    for &path in &named {
        let is_built = !Language::is_source(path)
            && named
                .iter()
                .any(|other| Language::is_source(other) && other.file_stem() == path.file_stem());
        if !is_built {
            programs.push(path.clone().into());
        }
    }
    programs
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
