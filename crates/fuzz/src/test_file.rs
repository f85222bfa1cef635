//! A file of cases with its answers.

use jailbreak_core::solvers::{Bitboard, Dijkstra};
use jailbreak_core::{Map, Solver, write_maps};

use crate::Stop;

/// Maps, and the answer to each: −1 where a prisoner is trapped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFile {
    /// The cases.
    pub maps: Vec<Map>,
    /// Their answers.
    pub answers: Vec<i64>,
}

/// How the lines of a file end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEndings {
    /// LF after every line, as in the contest.
    Contest,
    /// CR LF after every line.
    Crlf,
    /// LF after every line but the last.
    NoFinalNewline,
}

fn answers(maps: &[Map], mut solver: impl Solver) -> Vec<i64> {
    maps.iter().map(|map| solver.solve(map).map_or(-1, i64::from)).collect()
}

impl TestFile {
    /// Takes the answers from the fast solver. [`Self::confirm`] them before blaming or publishing anything.
    pub fn new(maps: Vec<Map>) -> Self {
        Self { answers: answers(&maps, Bitboard::new()), maps }
    }

    /// Checks the answers against the reference solver.
    pub fn confirm(&self) -> Result<(), Stop> {
        let reference = answers(&self.maps, Dijkstra::new());
        match self.maps.iter().zip(&self.answers).zip(reference).find(|((_, ours), theirs)| *ours != theirs) {
            Some(((map, ours), theirs)) => Err(Stop::Broken(format!(
                "jailbreak's own solvers disagree ({ours} and {theirs}), which is a bug in jailbreak. The map:\n{map}"
            ))),
            None => Ok(()),
        }
    }

    /// Cells in all the maps.
    pub fn area(&self) -> usize {
        self.maps.iter().map(Map::area).sum()
    }

    /// The input file.
    pub fn text(&self, lines: LineEndings) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.area() * 2);
        let _infallible = write_maps(&mut text, &self.maps);
        match lines {
            LineEndings::Contest => {}
            LineEndings::Crlf => {
                text = text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
            }
            LineEndings::NoFinalNewline => _ = text.pop(),
        }
        text
    }

    /// The answer file.
    pub fn answer_text(&self) -> String {
        self.answers.iter().map(|answer| answer.to_string() + "\n").collect()
    }
}
