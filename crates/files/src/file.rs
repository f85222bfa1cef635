//! Single files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_judge::scratch::Scratch;

use crate::digest::sha256_of_file;

/// The start of the name of every lock and temporary file. A folder that holds
/// only these is empty.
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
    let is_file = is_inside(name) && path.symlink_metadata().is_ok_and(|entry| entry.is_file());
    is_file && sha256_of_file(&path).is_ok_and(|actual| actual == digest)
}

/// The files of `tests`, each of which is an input and its answers with their
/// digests. If the user has edited either file of a test, both are the user's.
pub fn unedited_tests(
    folder: &Path,
    tests: impl Iterator<Item = [(String, String); 2]>,
) -> impl Iterator<Item = PathBuf> {
    tests.flat_map(|test| {
        let present: Vec<_> = test
            .into_iter()
            .filter(|(name, _)| is_present(&folder.join(name)))
            .collect();
        let is_unedited = present
            .iter()
            .all(|(name, digest)| has_digest(folder, name.as_ref(), digest));
        present
            .into_iter()
            .filter(move |_| is_unedited)
            .map(|(name, _)| name.into())
    })
}

pub fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().into_iter().try_for_each(fs::create_dir_all)
}

/// Fails if `path`, under any name, is one of `inputs`.
pub fn refuse_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Comparing opens both files, which would block on a named pipe.
    let is_same =
        |input: &PathBuf| input.is_file() && same_file::is_same_file(path, input).unwrap_or(false);
    if path.is_file() && inputs.iter().any(is_same) {
        bail!(
            "{} is an input, and would be overwritten; choose another place to write to",
            path.display()
        );
    }
    Ok(())
}

/// Writes a file so that it is either as it was or whole, whenever the process
/// stops.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let temporary = Scratch::at(target.with_file_name(format!("{HIDDEN}{}", std::process::id())));
    let replace = || -> io::Result<()> {
        if target.exists() && !target.is_file() {
            // A device or a pipe must not be replaced.
            return fs::write(&target, bytes);
        }
        create_parent(&target)?;
        let mut file = File::create(temporary.path())?;
        if let Ok(replaced) = target.metadata() {
            file.set_permissions(replaced.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(temporary.path(), &target)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
