//! Choosing the tests of a dataset: those of the problem's recipe, and whatever
//! else it takes to catch its known faults and the user's wrong programs.

mod against_program;
mod draft;
mod minimize;
mod recipes;
mod select;

pub use self::draft::{Draft, DraftKind, Purpose, distinct};
pub use self::recipes::Recipes;
pub use self::select::{Part, Selection, Selector};
