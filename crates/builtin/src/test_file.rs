//! A file of maps with their answers.

use std::fmt::Write as _;

use jailbreak_core::{Map, write_maps};
use jailbreak_harness::{Cancel, Content, Mismatch, Result, Test};

use crate::oracle::Oracle;

/// Maps, and the answer to each: −1 where a prisoner is trapped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestFile {
    pub maps: Vec<Map>,
    pub answers: Vec<i64>,
}

impl TestFile {
    /// Takes the answers from the fast solver. [`Self::confirm`] them before
    /// reporting or saving anything.
    pub fn new(maps: Vec<Map>) -> Self {
        let mut oracle = Oracle::default();
        let answers = maps.iter().map(|map| oracle.fast_answer(map)).collect();
        Self { maps, answers }
    }

    /// A file of one map whose answer is known.
    pub fn single(map: Map, answer: i64) -> Self {
        Self {
            maps: vec![map],
            answers: vec![answer],
        }
    }

    /// Each map with its answer.
    pub fn answered_maps(&self) -> impl Iterator<Item = (&Map, i64)> {
        self.maps.iter().zip(self.answers.iter().copied())
    }

    /// Has the oracle cross-check every answer.
    pub fn confirm(&self) -> Result<()> {
        let mut oracle = Oracle::default();
        self.answered_maps()
            .try_for_each(|(map, answer)| oracle.confirm(map, answer))
    }

    /// How `output` differs from the answers, if it does.
    pub fn mismatch(&self, output: &str) -> Option<Mismatch> {
        Mismatch::in_one_token_a_case(&self.answer_text(), output)
    }

    pub fn input_text(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity(2 * self.size());
        let _infallible = write_maps(&mut text, &self.maps);
        text
    }

    pub fn answer_text(&self) -> String {
        let mut text = String::new();
        for answer in &self.answers {
            let _infallible = writeln!(text, "{answer}");
        }
        text
    }
}

impl Test for TestFile {
    fn input(&self) -> Content {
        self.input_text().into()
    }

    fn answer(&self) -> Content {
        self.answer_text().into()
    }

    /// A map's size is its number of cells.
    fn case_sizes(&self) -> Vec<usize> {
        self.maps.iter().map(Map::area).collect()
    }

    /// An output within the limit is all in memory.
    fn check(&self, output: &Content, _: Cancel<'_>) -> Result<Option<Mismatch>> {
        Ok(self.mismatch(output.text()))
    }

    fn has_right_lines(&self, output: &Content) -> bool {
        let lines = output.text().trim_ascii_end().lines();
        lines
            .map(str::trim_ascii_end)
            .eq(self.answer_text().lines())
    }
}
