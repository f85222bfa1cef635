//! Checking the answer files of someone's test set.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use encoding_rs::UTF_8;
use jailbreak_builtin::TestFile;
use jailbreak_files::input;
use jailbreak_harness::text::{truncated, visible};
use jailbreak_package::read::{ANSWER_MEGABYTES, Misread};
use serde::Serialize;

/// Ctrl-Z, with which some DOS programs end a text file.
const DOS_END_OF_FILE: char = '\x1a';

/// One way in which an answer file is wrong.
#[derive(Serialize)]
#[serde(untagged)]
pub enum AnswerMismatch {
    Token(TokenMismatch),
    /// The reference of a user's problem does not pass the test, for this cause.
    Reference {
        file: String,
        cause: String,
    },
}

impl fmt::Display for AnswerMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Token(mismatch) => mismatch.fmt(f),
            Self::Reference { file, cause } => {
                write!(f, "{file}: the reference contradicts it: {cause}")
            }
        }
    }
}

/// A token of Jailbreak's answers that is wrong, missing or one too many.
#[derive(Serialize)]
pub struct TokenMismatch {
    pub file: String,
    /// The number of the case, from 1.
    pub case: usize,
    /// `None` if the file should have ended.
    pub expected: Option<i64>,
    /// `None` if the file has ended.
    pub found: Option<String>,
}

impl fmt::Display for TokenMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, case, .. } = self;
        let found = visible(self.found.as_deref().unwrap_or_default());
        let Some(answer) = self.expected else {
            return write!(f, "{file}: it goes on with {found} after the last answer");
        };
        if self.found.is_none() {
            return write!(f, "{file}: it ends before the answer to case {case}");
        }
        write!(
            f,
            "{file}: case {case} has {found}, but the answer is {answer}"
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
        let bytes = input::read(path, ANSWER_MEGABYTES)?;
        self.misread.extend(Misread::find(path, &bytes));
        let mismatches = compare(path, &bytes, &input.answers);
        if !mismatches.is_empty() {
            // The file is blamed only once the expected answers are certain.
            input.confirm()?;
        }
        self.mismatches.extend(mismatches);
        Ok(())
    }

    pub fn extend(&mut self, other: Self) {
        self.mismatches.extend(other.mismatches);
        self.misread.extend(other.misread);
    }

    /// A line for each error.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let misread = self.misread.iter().map(Misread::to_string);
        let mismatches = self.mismatches.iter().map(AnswerMismatch::to_string);
        misread.chain(mismatches)
    }

    pub fn count(&self) -> usize {
        self.mismatches.len() + self.misread.len()
    }
}

/// Compares the `bytes` of the file at `path` with `answers`, token by token.
/// The file is in UTF-8, or in whatever encoding a byte-order mark announces.
fn compare(path: &Path, bytes: &[u8], answers: &[i64]) -> Vec<AnswerMismatch> {
    let (text, ..) = UTF_8.decode(bytes);
    let mut tokens = text
        .split(|character: char| character.is_whitespace() || character == DOS_END_OF_FILE)
        .filter(|token| !token.is_empty());

    let file = input::name(path);
    let mut mismatches = Vec::new();
    // The step after the last answer checks that the file ends there.
    for index in 0..=answers.len() {
        let expected = answers.get(index).copied();
        let token = tokens.next();
        if token != expected.map(|answer| answer.to_string()).as_deref() {
            mismatches.push(AnswerMismatch::Token(TokenMismatch {
                file: file.clone(),
                case: index + 1,
                expected,
                found: token.map(truncated),
            }));
        }
        if token.is_none() {
            break;
        }
    }
    mismatches
}
