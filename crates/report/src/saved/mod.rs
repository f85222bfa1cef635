//! The files of a saved run. `docs/files.md` describes them for users.
//!
//! Every release must open what any earlier one wrote. Add fields with defaults
//! and columns at the end; anything else needs a new [`Format`] and a
//! migration. `data/saved-runs/` keeps a run of each version to test against.

mod field;
mod format;
mod header;
mod layout;
mod manifest;
mod note;
mod problem;
mod records;
mod reopening;
mod row;
mod row_parser;
mod run;
mod seed;
mod settings;
mod shard;
mod slow_case;
mod spreadsheet;
mod timings_reader;
mod timings_writer;
mod unit;

pub use format::Format;
pub use layout::{
    BREAKDOWN, FAILURES, MANIFEST, RATIOS, REPORT, RunFolder, SLOWEST, SUMMARY, TIMINGS,
    saved_input,
};
pub use manifest::{Machine, Manifest, State};
pub use problem::{ProblemSettings, SizeUnit, Subject};
pub use row::{Name, TimingRow, Usage, cases_in};
pub use run::{AnyRun, SavedRun, read_breakdown};
pub use seed::Seed;
pub use settings::{FileDigest, ProgramSettings, Settings};
pub use shard::Shard;
pub use slow_case::SlowCase;
pub use spreadsheet::as_text;
pub use timings_reader::{TimingsReader, whole_lines};
pub use timings_writer::TimingsWriter;
pub use unit::Unit;
pub use unit::is_reference;
