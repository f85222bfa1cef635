//! Opening and reading a file that the user has named.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use jailbreak_harness::Limited;
use jailbreak_harness::text::one_line;

static IS_STANDARD_INPUT_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether `path` names the same file later, and for another process.
pub fn can_reopen(path: &Path) -> bool {
    !is_standard_input(path) && jailbreak_judge::is_ordinary_file(path)
}

/// What a message calls the file at `path`.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".into()
    } else {
        one_line(&path.to_string_lossy())
    }
}

/// Opens a file, or standard input if `path` is `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        if IS_STANDARD_INPUT_TAKEN.swap(true, Ordering::Relaxed) {
            bail!("standard input is named twice, but it can be read only once");
        }
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        bail!("{} is a folder; name the files in it", name(path));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", name(path)))?;
    Ok(Box::new(file))
}

/// Reads a whole file. Fails if it is over so many `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let file = open(path)?;
    Limited::read_all(file, megabytes).with_context(|| format!("cannot read {}", name(path)))
}

/// Like [`read`], for text in UTF-8 or in whatever encoding a byte-order mark
/// announces.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let bytes = read(path, megabytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}
