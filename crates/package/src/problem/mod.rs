//! Finding the parts of a problem in its folder: its programs, tests, limits
//! and rules. Nothing is run here.

pub mod comparison;
mod constants;
mod dataset;
mod expectation;
mod icpc;
mod layout;
mod limits;
mod listing;
mod parts;
mod plain;
mod replace;
mod stored_test;
mod testcase_ac;

pub use self::constants::Constants;
pub use self::expectation::Expectation;
pub use self::layout::{Layout, enclosing_package};
pub use self::limits::{ProblemLimits, TimeRule};
pub use self::parts::{
    Aggregation, Checking, Convention, ProblemParts, ProgramFile, ScoredGroup, Submission,
};
pub use self::stored_test::{StoredInput, StoredTest, TestSettings};
