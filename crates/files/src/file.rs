//! Checking and writing single files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process;

use anyhow::{Context, Result, bail};
use jailbreak_judge::scratch::Scratch;
use same_file::is_same_file;

use crate::digest::sha256_of_file;

/// The start of the name of every lock and temporary file. A folder that holds
/// only these counts as empty.
pub const HIDDEN: &str = ".jailbreak-";

/// Whether anything has this name, even a link to nowhere.
pub fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a path that was read from a file stays within its folder.
pub fn is_inside(name: &Path) -> bool {
    name.components()
        .all(|part| matches!(part, Component::Normal(_)))
}

/// Whether `name` is an ordinary file within `folder` whose SHA-256 is
/// `digest`.
pub fn has_digest(folder: &Path, name: &Path, digest: &str) -> bool {
    let path = folder.join(name);
    is_inside(name)
        && path.symlink_metadata().is_ok_and(|entry| entry.is_file())
        && sha256_of_file(&path).is_ok_and(|actual| actual == digest)
}

/// The files in `folder` of those `tests` that nobody has edited. A test is the
/// name and digest of its input, and of its answers. If the user has edited
/// either file, both are the user's.
pub fn unedited_tests(
    folder: &Path,
    tests: impl Iterator<Item = [(String, String); 2]>,
) -> impl Iterator<Item = PathBuf> {
    tests.flat_map(|test| files_if_unedited(folder, test))
}

/// The files of `test` that are present, or none if one of them is edited.
fn files_if_unedited(folder: &Path, test: [(String, String); 2]) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for (name, digest) in test {
        let name = PathBuf::from(name);
        if !is_present(&folder.join(&name)) {
            continue;
        }
        if !has_digest(folder, &name, &digest) {
            return Vec::new();
        }
        names.push(name);
    }
    names
}

pub fn create_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(parent) => fs::create_dir_all(parent),
        None => Ok(()),
    }
}

/// Fails if `path`, under any name, is one of `inputs`.
pub fn refuse_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Comparing opens both files, which would block on a named pipe, so only
    // ordinary files are compared.
    if !path.is_file() {
        return Ok(());
    }
    for input in inputs {
        if input.is_file() && is_same_file(path, input).unwrap_or(false) {
            bail!(
                "{} is an input, and would be overwritten; choose another \
                 place to write to",
                path.display()
            );
        }
    }
    Ok(())
}

/// Writes a file so that it is either as it was or whole, whenever the process
/// stops.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // Writing through a link replaces the file behind it, and keeps the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    replace(&target, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a temporary file beside `target`, and renames it.
fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let temporary_name = format!("{HIDDEN}{}", process::id());
    let temporary = Scratch::at(target.with_file_name(temporary_name));
    if target.exists() && !target.is_file() {
        // A device or a pipe must not be replaced.
        return fs::write(target, bytes);
    }
    create_parent(target)?;
    let mut file = File::create(temporary.path())?;
    if let Ok(replaced) = target.metadata() {
        file.set_permissions(replaced.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(temporary.path(), target)
}
