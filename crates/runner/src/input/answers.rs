//! Checking the answer files of someone's test set.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Limited, TestFile};

use crate::input::files;

/// A token of an answer file that is wrong, missing or one too many.
#[derive(serde::Serialize)]
pub struct Mismatch {
    pub file: String,
    /// From 1.
    pub case: usize,
    pub expected: Option<i64>,
    pub found: Option<String>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, case, expected, found } = self;
        match (expected, found.as_deref().unwrap_or_default()) {
            (Some(_), "") => write!(f, "{file}: it ends before the answer to case {case}"),
            (Some(answer), found) => write!(f, "{file}: case {case} has {found}, but the answer is {answer}"),
            (None, found) => write!(f, "{file}: it goes on with {found} after the last answer"),
        }
    }
}

/// Compares by tokens, in UTF-8 or in whatever a byte-order mark announces.
pub fn check(path: &Path, input: &TestFile) -> Result<Vec<Mismatch>> {
    let file = files::name(path);
    let bytes = Limited::read_all(files::open(path)?, 64).with_context(|| format!("cannot read {file}"))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut tokens =
        text.split(|each: char| each.is_whitespace() || each == '\x1a').filter(|token| !token.is_empty());
    let mut found = Vec::new();
    for (case, expected) in (1..).zip(input.answers.iter().copied().map(Some).chain([None])) {
        let token = tokens.next();
        if token != expected.map(|answer| answer.to_string()).as_deref() {
            found.push(Mismatch { file: file.clone(), case, expected, found: token.map(excerpt) });
        }
        if token.is_none() {
            break;
        }
    }
    if !found.is_empty() {
        input.confirm()?;
    }
    Ok(found)
}
