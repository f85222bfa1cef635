//! The first place where an output departs from an answer.

use std::fmt;

use super::scanner::Token;
use crate::text::{excerpt, truncated};

/// When two tokens differ only after this many bytes, their start is not
/// quoted.
const LONGEST_COMMON_START: usize = 24;

/// How many of their common bytes are quoted then.
const COMMON_BYTES_QUOTED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Place,
    pub actual: Place,
}

/// A token of an answer or of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The token, or its part that matters. `None` if the stream has ended.
    pub token: Option<String>,
    /// The bytes of the stream before that.
    pub offset: u64,
    /// Its line, from 1.
    pub line: u64,
    /// Its number within that line, from 1.
    pub number: u64,
}

impl Difference {
    pub(super) fn between(expected: &Token, actual: &Token) -> Self {
        let pairs = expected.bytes.iter().zip(&actual.bytes);
        let common = pairs
            .take_while(|(one, other)| one.eq_ignore_ascii_case(other))
            .count();
        let is_only_case = expected.bytes.eq_ignore_ascii_case(&actual.bytes);
        let skipped = if common > LONGEST_COMMON_START && !is_only_case {
            common - COMMON_BYTES_QUOTED
        } else {
            0
        };
        Self {
            expected: Place::within(expected, skipped),
            actual: Place::within(actual, skipped),
        }
    }

    pub(super) fn in_space_before(expected: &Token, actual: &Token) -> Self {
        Self {
            expected: Place::before(expected),
            actual: Place::before(actual),
        }
    }
}

impl Place {
    fn before(token: &Token) -> Self {
        let space = truncated(&String::from_utf8_lossy(&token.space));
        Self {
            token: Some(format!("{space:?}")),
            ..Self::within(token, 0)
        }
    }

    fn within(token: &Token, skipped: usize) -> Self {
        let is_inside = skipped > 0 || token.is_continuation;
        let lead = if is_inside { "..." } else { "" };
        let text = excerpt(&String::from_utf8_lossy(&token.bytes[skipped..]));
        Self {
            token: (!token.bytes.is_empty()).then(|| format!("{lead}{text}")),
            offset: token.offset + skipped as u64,
            line: token.line,
            number: token.number,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actual = self.actual.token.as_deref().unwrap_or("nothing");
        let Some(expected) = &self.expected.token else {
            return write!(f, "printed {actual} after the end of the answer");
        };
        let Place { line, number, .. } = self.expected;
        write!(f, "expected {expected}, got {actual}")?;
        match (line, number) {
            (1, 1) => Ok(()),
            (_, 1) => write!(f, " (line {line})"),
            _ => write!(f, " (line {line}, token {number})"),
        }
    }
}
