//! The main job: generate, solve, check and time maps in parallel, and save the
//! results.
//!
//! | Step | Module |
//! |---|---|
//! | Claim a folder, or take over that of an earlier run | `start`, `resume` |
//! | Divide the cases into groups | `schedule` |
//! | Measure each group of maps | `cases`, `worker` |
//! | Or measure each input of another problem | `inputs` |
//! | Time the programs on a file | `turns`, `startup` |
//! | Write the rows in order | `journal` |
//! | Measure what depends on all the rows | `follow_up`, with `slowest`, `breakdown` and `extra_rounds` |
//!
//! `execute` takes a [`Job`] through those steps.

mod breakdown;
mod cases;
mod completed;
mod contents;
mod execute;
mod extra_rounds;
mod follow_up;
mod inputs;
mod job;
mod journal;
mod machine;
mod manifest;
mod map_file;
mod merge;
mod resume;
mod saved_progress;
mod schedule;
mod shared_journal;
mod slowest;
mod start;
mod startup;
mod text;
mod timings_file;
mod turns;
mod worker;
mod workload;

pub use self::completed::CompletedRun;
pub use self::completed::SavedRow;
pub use self::execute::run;
pub use self::job::{DEFAULT_COUNT, DEFAULT_SOLVERS, Job};
pub use self::machine::cores;
pub use self::merge::merge;
pub use self::text::describe;
pub use self::text::style_of;
pub use self::workload::Workload;
pub use self::workload::{GeneratedInput, InputSource};
