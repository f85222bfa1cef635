//! A user's problem as a setter's commands see it: in versions, one for the
//! whole and one for each subtask, whose inputs depend on a seed alone.
//!
//! | Module | Gives a version |
//! |---|---|
//! | `inputs` | Its inputs, by theme or by number |
//! | `faults`, `exposure` | Mutants and boundaries in place of known faults |
//! | `grading` | The reading of a user's tests, and what they cover |
//! | `recipe`, `package` | Its dataset |
//! | `hunting` | The search for a slow input |
//! | `ladder` | Its inputs for timing |

mod exposure;
mod faults;
mod grading;
mod hunting;
mod inputs;
mod ladder;
mod package;
mod recipe;
mod subtasks;
mod version;

pub use self::exposure::{FaultSearch, Thoroughness};
pub use self::faults::{Fault, Flaw};
pub use self::grading::{AnswerFile, GivenTest, SetCoverage};
pub use self::inputs::Series;
pub use self::ladder::{Ladder, LadderCase};
pub(crate) use self::recipe::DATASET_THEMES;
pub use self::subtasks::{narrowed, parse_subtasks};
pub use self::version::ProblemVersion;
