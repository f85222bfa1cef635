//! A solver's slowest map or a program's slowest file, as `run.json` lists it.

use serde::{Deserialize, Serialize};

use super::row::TimingRow;
use super::seed::Seed;
use super::unit::Unit;

/// The columns of a [`TimingRow`] that it takes to show an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlowCase {
    pub solver: String,
    pub case: u64,
    pub source: String,
    pub family: String,
    pub seed: Option<Seed>,
    pub height: usize,
    pub width: usize,
    /// The least of its times on the input.
    pub nanoseconds: u64,
    /// Only a program's has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<FileSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileSize {
    maps: u64,
    cells: u64,
}

impl From<&TimingRow> for SlowCase {
    fn from(row: &TimingRow) -> Self {
        let size = FileSize {
            maps: row.maps,
            cells: row.cells,
        };
        Self {
            solver: row.solver.to_string(),
            case: row.case,
            source: row.source.to_string(),
            family: row.family.to_string(),
            seed: row.seed.map(Seed),
            height: row.height,
            width: row.width,
            nanoseconds: row.nanoseconds,
            file: (row.unit == Unit::File).then_some(size),
        }
    }
}

impl From<&SlowCase> for TimingRow {
    fn from(slow: &SlowCase) -> Self {
        let mut row = Self {
            solver: slow.solver.as_str().into(),
            case: slow.case,
            source: slow.source.as_str().into(),
            family: slow.family.as_str().into(),
            seed: slow.seed.map(|seed| seed.0),
            height: slow.height,
            width: slow.width,
            nanoseconds: slow.nanoseconds,
            ..Self::default()
        };
        if let Some(size) = slow.file {
            row.unit = Unit::File;
            row.maps = size.maps.max(1);
            row.cells = size.cells;
        }
        row
    }
}
