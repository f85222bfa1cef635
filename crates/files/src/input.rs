//! Opening and reading a file that the user has named.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use jailbreak_harness::Limited;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` names the same file later, and for another process.
pub fn can_reopen(path: &Path) -> bool {
    !is_standard_input(path) && jailbreak_judge::is_ordinary_file(path)
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".into()
    } else {
        jailbreak_harness::text::one_line(&path.to_string_lossy())
    }
}

/// `-` is standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    static IS_INPUT_TAKEN: AtomicBool = AtomicBool::new(false);
    if is_standard_input(path) {
        if IS_INPUT_TAKEN.swap(true, Ordering::Relaxed) {
            bail!("standard input is named twice, but it can be read only once");
        }
        return Ok(Box::new(io::stdin()));
    } else if path.is_dir() {
        bail!("{} is a folder; name the files in it", name(path));
    }
    Ok(Box::new(
        File::open(path).with_context(|| format!("cannot open {}", name(path)))?,
    ))
}

/// A whole file of at most so many `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    Limited::read_all(open(path)?, megabytes).with_context(|| format!("cannot read {}", name(path)))
}

/// The same as text, in UTF-8 or in whatever a byte-order mark announces.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    Ok(encoding_rs::UTF_8
        .decode(&read(path, megabytes)?)
        .0
        .into_owned())
}
