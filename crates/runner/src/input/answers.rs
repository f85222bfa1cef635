//! Checking the answer files of someone's test set.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use jailbreak_files::input;
use jailbreak_harness::TestFile;
use jailbreak_harness::text::{truncated, visible};

const MOST_MEGABYTES: u64 = 64;

/// A token of an answer file that is wrong, missing or one too many.
#[derive(serde::Serialize)]
pub struct AnswerMismatch {
    pub file: String,
    /// From 1.
    pub case: usize,
    pub expected: Option<i64>,
    pub found: Option<String>,
}

impl fmt::Display for AnswerMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            case,
            expected,
            found,
        } = self;
        match (expected, &*visible(found.as_deref().unwrap_or_default())) {
            (Some(_), "") => write!(f, "{file}: it ends before the answer to case {case}"),
            (Some(answer), found) => write!(
                f,
                "{file}: case {case} has {found}, but the answer is {answer}"
            ),
            (None, found) => write!(f, "{file}: it goes on with {found} after the last answer"),
        }
    }
}

/// A file that a judge, which takes it byte by byte, would not read as a person
/// does.
#[derive(serde::Serialize)]
pub struct Misread {
    pub file: String,
    pub cause: String,
}

impl Misread {
    pub fn in_answers(path: &Path) -> Result<Option<Self>> {
        Ok(Self::find(path, &input::read(path, MOST_MEGABYTES)?))
    }

    pub fn find(path: &Path, bytes: &[u8]) -> Option<Self> {
        let cause = if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
            format!("it is in {} with a byte-order mark", encoding.name())
        } else {
            let at = bytes
                .iter()
                .position(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace())?;
            let line = bytes[..at].split(|&byte| byte == b'\n').count();
            let rest = String::from_utf8_lossy(&bytes[at..bytes.len().min(at + 4)]);
            format!(
                "line {line} has the character {}",
                visible(&rest.chars().take(1).collect::<String>())
            )
        };
        Some(Self {
            file: input::name(path),
            cause,
        })
    }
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

/// What is wrong with some answer files.
#[derive(Default)]
pub struct AnswerErrors {
    pub mismatches: Vec<AnswerMismatch>,
    pub misread: Vec<Misread>,
}

impl AnswerErrors {
    /// Adds the errors of the answer file at `path`.
    pub fn check(&mut self, path: &Path, input: &TestFile) -> Result<()> {
        let bytes = input::read(path, MOST_MEGABYTES)?;
        self.misread.extend(Misread::find(path, &bytes));
        self.mismatches.extend(compare(path, &bytes, input)?);
        Ok(())
    }

    pub fn extend(&mut self, other: Self) {
        self.mismatches.extend(other.mismatches);
        self.misread.extend(other.misread);
    }

    /// A line for each.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.misread
            .iter()
            .map(Misread::to_string)
            .chain(self.mismatches.iter().map(AnswerMismatch::to_string))
    }

    pub fn count(&self) -> usize {
        self.mismatches.len() + self.misread.len()
    }
}

/// Compares by tokens, in UTF-8 or in whatever a byte-order mark announces.
fn compare(path: &Path, bytes: &[u8], input: &TestFile) -> Result<Vec<AnswerMismatch>> {
    let file = input::name(path);
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut tokens = text
        .split(|each: char| each.is_whitespace() || each == '\x1a')
        .filter(|token| !token.is_empty());
    let mut found = Vec::new();
    for (case, expected) in (1..).zip(input.answers.iter().copied().map(Some).chain([None])) {
        let token = tokens.next();
        if token != expected.map(|answer| answer.to_string()).as_deref() {
            found.push(AnswerMismatch {
                file: file.clone(),
                case,
                expected,
                found: token.map(truncated),
            });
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
