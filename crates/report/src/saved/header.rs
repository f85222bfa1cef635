//! The header of `timings.csv`. A spreadsheet may have moved its columns, added
//! others, or put a title above it.

use csv::ByteRecord;

/// The columns, in the order in which they are written.
pub(super) const COLUMNS: [&str; 21] = [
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
    "memory_bytes",
    "instructions",
    "control_nanoseconds",
];

/// The first format lacks this many of the last [`COLUMNS`].
pub(super) const USAGE_COLUMNS: usize = 3;

/// A table must have this many of the first [`COLUMNS`]. The rest are optional.
const REQUIRED_COLUMNS: usize = 13;

/// A line that names fewer of our columns is a title above the table.
const LEAST_COLUMNS_IN_A_HEADER: usize = 4;

/// Where a table keeps each of our columns.
pub(super) struct Header {
    /// The position in a record of each of [`COLUMNS`].
    pub positions: [Option<usize>; COLUMNS.len()],
    /// The title of every column, ours or not, in lower case.
    titles: Vec<String>,
}

impl Header {
    /// Returns `None` if `record` does not look like a header.
    pub fn recognize(record: &ByteRecord) -> Option<Self> {
        let titles: Vec<String> = record
            .iter()
            .map(|title| String::from_utf8_lossy(title).trim().to_lowercase())
            .collect();
        let positions = COLUMNS.map(|column| titles.iter().position(|title| title == column));
        let found = positions.iter().flatten().count();
        (found >= LEAST_COLUMNS_IN_A_HEADER).then_some(Self { positions, titles })
    }

    /// Fails if a required column is missing, or if one of ours appears twice.
    pub fn validate(&self) -> Result<(), String> {
        for column in &COLUMNS[..REQUIRED_COLUMNS] {
            if self.occurrences(column) == 0 {
                return Err(format!("the header has no column `{column}`"));
            }
        }
        for column in COLUMNS {
            if self.occurrences(column) > 1 {
                return Err(format!("the header has two columns `{column}`"));
            }
        }
        Ok(())
    }

    /// How many columns the table has, ours or not.
    pub fn width(&self) -> usize {
        self.titles.len()
    }

    fn occurrences(&self, column: &str) -> usize {
        self.titles.iter().filter(|title| *title == column).count()
    }
}
