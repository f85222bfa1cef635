//! The versions of a run's files.

use serde::{Deserialize, Serialize};

use super::header::{COLUMNS, USAGE_COLUMNS};

/// A run keeps the format that it began in, through `--resume` and `merge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub enum Format {
    /// A new run has this one unless it has programs.
    Basic = 1,
    /// Its tables have the columns of [`Usage`](super::Usage). It may have no
    /// solvers, and may be of another problem.
    WithUsage = 2,
}

impl Format {
    pub const LATEST: Self = Self::WithUsage;

    /// The header of `timings.csv` and `breakdown.csv`.
    pub(super) fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Basic => &COLUMNS[..COLUMNS.len() - USAGE_COLUMNS],
            Self::WithUsage => &COLUMNS,
        }
    }
}

impl From<Format> for u32 {
    fn from(format: Format) -> Self {
        format as Self
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        [Self::Basic, Self::WithUsage]
            .into_iter()
            .find(|&format| u32::from(format) == number)
            .ok_or_else(|| format!("there is no format {number}"))
    }
}
