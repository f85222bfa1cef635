//! One row of `timings.csv`.

use std::sync::Arc;

use jailbreak_harness::Verdict;
use jailbreak_harness::text::counted;
use strum::{EnumString, IntoStaticStr};

/// Text that many rows share.
pub type Name = Arc<str>;

/// The columns, in the order written. Readers need only the first [`REQUIRED`].
pub(super) const COLUMNS: [&str; 18] = [
    "case",
    "source",
    "family",
    "seed",
    "height",
    "width",
    "doors",
    "solver",
    "repeat",
    "unit",
    "answer",
    "nanoseconds",
    "status",
    "expected",
    "checks",
    "maps",
    "cells",
    "note",
];
pub(super) const REQUIRED: usize = 13;

/// One timed solve of a map, or one timed run of a program on a file of maps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimingRow {
    /// From 1. For a file, its first case.
    pub case: u64,
    /// [`TimingRow::GENERATED`], or the file that the map or its floor plan came
    /// from.
    pub source: Name,
    /// For a file, `mixed` unless all its maps are of one family.
    pub family: Name,
    pub seed: Option<u64>,
    /// For a file, the greatest.
    pub height: usize,
    /// For a file, the greatest.
    pub width: usize,
    /// Doors on the map, or on all the file's maps.
    pub doors: u64,
    pub solver: Name,
    /// From 1.
    pub repeat: u32,
    pub unit: Unit,
    /// −1 for a trapped prisoner. For a file, the sum of its answers.
    pub answer: Option<i64>,
    /// Elapsed time for a map, and the process's CPU time for a file.
    pub nanoseconds: u64,
    pub status: Verdict,
    pub expected: Option<i64>,
    /// What `expected` rests on, joined by `+`.
    pub checks: Name,
    /// How many maps were solved in this time.
    pub maps: u64,
    pub cells: u64,
    pub note: String,
}

impl TimingRow {
    /// The source of maps that come from a family.
    pub const GENERATED: &str = "generated";

    /// The size band of a map with so many `cells`: the power of ten, from 2,
    /// that they do not exceed.
    pub fn band_of(cells: u64) -> u32 {
        (cells.max(100) - 1).ilog10() + 1
    }

    /// For a file, that of its mean map.
    pub fn band(&self) -> u32 {
        Self::band_of(self.cells / self.maps)
    }

    /// Which map or file this is, as a phrase.
    pub fn describe_input(&self) -> String {
        let origin = if *self.source == *Self::GENERATED {
            &self.family
        } else {
            &self.source
        };
        match self.unit {
            Unit::Map => format!(
                "case {}, {}×{}, {origin}",
                self.case, self.height, self.width
            ),
            Unit::File => {
                format!(
                    "the file of cases {} to {}",
                    self.case,
                    self.case.saturating_add(self.maps - 1)
                )
            }
            Unit::Part => format!("a file of {} from {origin}", counted(self.maps, "map")),
        }
    }

    /// What went wrong, as a phrase.
    pub fn describe_failure(&self) -> String {
        match (self.answer, self.expected) {
            (Some(answer), Some(expected)) if self.note.is_empty() => {
                format!("answered {answer}, not {expected}")
            }
            _ => format!("{}: {}", <&str>::from(self.status), self.note),
        }
    }
}

/// What a time is the time of. Solvers and programs are never ranked against
/// each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Unit {
    /// One call of a solver inside this process.
    #[default]
    Map,
    /// One process, from start to exit, on a file of maps.
    File,
    /// The same on a file of one family and size band, whose maps are also in
    /// other files. Only in `breakdown.csv`.
    Part,
}
