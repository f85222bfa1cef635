//! Files that a judge would not read as a person does.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use encoding_rs::Encoding;
use jailbreak_files::input;
use jailbreak_harness::text::visible;
use serde::Serialize;

/// The most that is read of an answer file.
pub const ANSWER_MEGABYTES: u64 = 64;

/// The most bytes that one character takes in UTF-8.
const LONGEST_CHARACTER: usize = 4;

/// A file that a judge, which takes it byte by byte, would not read as a person
/// does.
#[derive(Serialize)]
pub struct Misread {
    pub file: String,
    pub cause: String,
}

impl Misread {
    /// Like [`Self::find`], for an answer file that has not been read.
    pub fn in_answers(path: &Path) -> Result<Option<Self>> {
        let bytes = input::read(path, ANSWER_MEGABYTES)?;
        Ok(Self::find(path, &bytes))
    }

    /// `None` if `bytes`, the contents of the file at `path`, are plain ASCII.
    pub fn find(path: &Path, bytes: &[u8]) -> Option<Self> {
        let cause = match Encoding::for_bom(bytes) {
            Some((encoding, _)) => format!("it is in {} with a byte-order mark", encoding.name()),
            None => describe_odd_character(bytes)?,
        };
        Some(Self {
            file: input::name(path),
            cause,
        })
    }
}

/// A phrase about the first character that is neither printable ASCII nor white
/// space, if there is one.
fn describe_odd_character(bytes: &[u8]) -> Option<String> {
    let start = bytes
        .iter()
        .position(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace())?;
    let line = bytes[..start].split(|&byte| byte == b'\n').count();
    let end = bytes.len().min(start + LONGEST_CHARACTER);
    let character = String::from_utf8_lossy(&bytes[start..end]).chars().next()?;
    Some(format!(
        "line {line} has the character {}",
        visible(&character.to_string())
    ))
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}, so a judge would misread it; save it as plain ASCII",
            self.file, self.cause
        )
    }
}
