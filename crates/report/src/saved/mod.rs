//! The files of a saved run. `docs/files.md` describes them for users.
//!
//! Every release must open what any earlier one wrote. Add fields with defaults
//! and columns at the end; anything else needs a new [`VERSION`] and a
//! migration. `data/saved-runs/` keeps a run of each version to test against.

mod manifest;
mod reopening;
mod row;
mod run;
mod timings_reader;
mod timings_writer;

use std::path::{Path, PathBuf};

pub use manifest::{
    FileDigest, Machine, Manifest, ProgramSettings, Seed, Settings, Shard, SlowMap, State,
};
pub use row::{Name, TimingRow, Unit};
pub use run::{SavedRun, read_breakdown};
pub use timings_reader::{TimingsReader, whole_lines};
pub use timings_writer::{TimingsWriter, as_text};

/// The format version that this release writes.
pub const VERSION: u32 = 1;

/// A row for each timed solve.
pub const TIMINGS: &str = "timings.csv";
/// Programs' times on files of one family and size band, in the same columns.
pub const BREAKDOWN: &str = "breakdown.csv";
/// Quantiles by family, size band and solver.
pub const SUMMARY: &str = "summary.csv";
/// The settings, the machine and how far the run got.
pub const MANIFEST: &str = "run.json";
pub const REPORT: &str = "report.html";
/// The folder of inputs on which something failed.
pub const FAILURES: &str = "failures";
/// The folder of slow maps that no seed can make again.
pub const SLOWEST: &str = "slowest";

/// Where a run is saved.
#[derive(Clone, Copy)]
pub struct RunFolder<'a> {
    /// As commands should name it.
    pub path: &'a Path,
    /// Where its files are now, which is elsewhere while they are staged.
    pub files: &'a Path,
}

impl<'a> RunFolder<'a> {
    pub fn at(path: &'a Path) -> Self {
        Self { path, files: path }
    }
}

/// Where, within a run's folder, the input of `row` is saved if it is saved in
/// `folder`.
pub fn saved_input(folder: &str, row: &TimingRow) -> PathBuf {
    let kind = match row.unit {
        Unit::Map => "case",
        Unit::File => "file",
        Unit::Part => "part",
    };
    PathBuf::from(folder).join(format!("{kind}-{}.in", row.case))
}
