//! A file of cases with its answers.

use jailbreak_core::{Map, write_maps};
use serde::Serialize;

use crate::error::Result;
use crate::oracle::Oracle;

/// Maps, and the answer to each: −1 where a prisoner is trapped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestFile {
    pub maps: Vec<Map>,
    pub answers: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineEndings {
    /// LF after every line, as in the contest.
    Contest,
    Crlf,
    /// LF after every line but the last.
    NoFinalNewline,
}

impl TestFile {
    /// Takes the answers from the fast solver. [`Self::confirm`] them before
    /// reporting or saving anything.
    pub fn new(maps: Vec<Map>) -> Self {
        let mut oracle = Oracle::default();
        Self {
            answers: maps.iter().map(|map| oracle.fast_answer(map)).collect(),
            maps,
        }
    }

    /// Has the oracle cross-check every answer.
    pub fn confirm(&self) -> Result<()> {
        let mut oracle = Oracle::default();
        self.maps
            .iter()
            .zip(&self.answers)
            .try_for_each(|(map, &answer)| oracle.confirm(map, answer))
    }

    pub fn area(&self) -> usize {
        self.maps.iter().map(Map::area).sum()
    }

    pub fn text(&self, line_endings: LineEndings) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.area() * 2);
        let _infallible = write_maps(&mut text, &self.maps);
        match line_endings {
            LineEndings::Contest => {}
            LineEndings::Crlf => {
                text = text
                    .split(|&byte| byte == b'\n')
                    .collect::<Vec<_>>()
                    .join(&b"\r\n"[..]);
            }
            LineEndings::NoFinalNewline => _ = text.pop(),
        }
        text
    }

    pub fn answer_text(&self) -> String {
        self.answers
            .iter()
            .map(|answer| answer.to_string() + "\n")
            .collect()
    }
}
