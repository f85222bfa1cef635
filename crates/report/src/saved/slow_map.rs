//! A solver's slowest map, as `run.json` lists it.

use serde::{Deserialize, Serialize};

use super::row::TimingRow;
use super::seed::Seed;

/// The columns of a [`TimingRow`] that it takes to show a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlowMap {
    pub solver: String,
    pub case: u64,
    pub source: String,
    pub family: String,
    pub seed: Option<Seed>,
    pub height: usize,
    pub width: usize,
    /// The least of the solver's times on the map.
    pub nanoseconds: u64,
}

impl From<&TimingRow> for SlowMap {
    fn from(row: &TimingRow) -> Self {
        Self {
            solver: row.solver.to_string(),
            case: row.case,
            source: row.source.to_string(),
            family: row.family.to_string(),
            seed: row.seed.map(Seed),
            height: row.height,
            width: row.width,
            nanoseconds: row.nanoseconds,
        }
    }
}

impl From<&SlowMap> for TimingRow {
    fn from(map: &SlowMap) -> Self {
        Self {
            solver: map.solver.as_str().into(),
            case: map.case,
            source: map.source.as_str().into(),
            family: map.family.as_str().into(),
            seed: map.seed.map(|seed| seed.0),
            height: map.height,
            width: map.width,
            nanoseconds: map.nanoseconds,
            ..Self::default()
        }
    }
}
