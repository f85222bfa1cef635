//! Single files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_judge::scratch::Scratch;

/// The start of the name of every lock and temporary file. A folder that holds only these is empty.
pub const HIDDEN: &str = ".jailbreak-";

/// Fails if `path`, under any name, is one of `inputs`.
pub fn refuse_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Comparing opens both files, which would block on a named pipe.
    let is_same = |input: &PathBuf| input.is_file() && same_file::is_same_file(path, input).unwrap_or(false);
    if path.is_file() && inputs.iter().any(is_same) {
        bail!("{} is an input, and would be overwritten; choose another place to write to", path.display());
    }
    Ok(())
}

/// Writes a file so that it is either as it was or whole, whenever the process stops.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let temporary = Scratch::at(target.with_file_name(format!("{HIDDEN}{}", std::process::id())));
    let replace = || -> io::Result<()> {
        if target.exists() && !target.is_file() {
            // A device or a pipe must not be replaced.
            return fs::write(&target, bytes);
        }
        target.parent().into_iter().try_for_each(fs::create_dir_all)?;
        let mut file = File::create(temporary.path())?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(temporary.path(), &target)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
