//! Flags that several commands share, a file for each subject.
//!
//! clap prints the doc comment of a field as the help for that flag.

mod constraints;
mod form;
mod limits;
mod maps;
mod mutants;
mod out;
mod problem;
mod program;
mod seed;
mod threads;
mod values;

pub use self::constraints::ConstraintArgs;
pub use self::form::{FormArgs, PrintedForm};
pub use self::limits::LimitArgs;
pub use self::maps::MapArgs;
pub use self::mutants::MutantArgs;
pub use self::out::OutArgs;
pub use self::problem::{PROBLEM_FLAGS, ProblemArgs, SourceArgs, for_maps, tool_settings};
pub use self::program::ProgramArgs;
pub use self::seed::SeedArgs;
pub use self::threads::ThreadArgs;
pub use self::values::{
    case_number, named_path, percent, refuse_stream, seconds, solver_names, styles,
};
