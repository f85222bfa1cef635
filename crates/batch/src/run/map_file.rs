//! Some maps as one file for the programs.

use std::ops::Range;

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_builtin::oracle::Oracle;
use jailbreak_core::Map;
use jailbreak_harness::{Test, Verdict};
use jailbreak_report::saved::{Name, TimingRow, Unit};

use super::turns::Turns;
use crate::input::source::{Case, CaseSource};

pub(super) struct MapFile {
    pub test: TestFile,
    /// What all the programs' rows for it have in common.
    template: TimingRow,
}

impl MapFile {
    /// There is at least one case, and an answer for each.
    pub fn new(cases: Vec<Case>, answers: Vec<i64>, unit: Unit) -> Self {
        let case = cases[0].number;
        let source = common_name(cases.iter().map(|case| &case.source));
        let family = common_name(cases.iter().map(|case| &case.family));
        let maps = cases.into_iter().map(|case| case.map).collect();
        let test = TestFile { maps, answers };
        let maps = test.maps.iter();
        let template = TimingRow {
            case,
            source,
            family,
            unit,
            height: maps.clone().map(Map::height).max().unwrap_or(0),
            width: maps.clone().map(Map::width).max().unwrap_or(0),
            doors: maps.clone().map(|map| map.door_count() as u64).sum(),
            expected: Some(test.answers.iter().sum()),
            maps: maps.len() as u64,
            cells: test.size() as u64,
            ..TimingRow::default()
        };
        Self { test, template }
    }

    /// With the answers of the fast solver.
    pub fn solved(cases: Vec<Case>, unit: Unit) -> Self {
        let mut oracle = Oracle::default();
        let answers = cases.iter().map(|case| oracle.fast_answer(&case.map));
        let answers = answers.collect();
        Self::new(cases, answers, unit)
    }

    /// The consecutive cases with these `numbers`.
    pub fn made_again(source: &CaseSource, numbers: Range<u64>, unit: Unit) -> Result<Self> {
        let mut cursor = source.cursor();
        let mut cases = Vec::new();
        for number in numbers {
            cases.push(source.make(cursor.fetch(number)?));
        }
        Ok(Self::solved(cases, unit))
    }

    /// Gives a row for each repeat and program.
    pub fn time(&self, turns: &Turns<'_>) -> Result<Vec<TimingRow>> {
        turns.take(&self.test, &|verdict| self.confirm(verdict), &self.template)
    }

    fn confirm(&self, verdict: Verdict) -> Result<()> {
        if verdict == Verdict::WrongAnswer {
            self.test.confirm()?;
        }
        Ok(())
    }
}

/// The one name that all of `names` are, or else `mixed`.
fn common_name<'a>(mut names: impl Iterator<Item = &'a Name>) -> Name {
    match names.next() {
        Some(first) if names.all(|name| name == first) => first.clone(),
        _ => TimingRow::MIXED.into(),
    }
}
