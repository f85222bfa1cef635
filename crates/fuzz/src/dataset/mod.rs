//! Making a dataset. Its tests are those of the problem's recipe, and whatever
//! else it takes to catch its known faults and the user's wrong programs.

mod against_program;
mod draft;
mod flakiness;
mod minimize;
mod publishable;
mod recipes;
mod select;
mod settings;
mod write;

pub use self::draft::{Draft, DraftKind, Purpose, distinct};
pub use self::publishable::Publishable;
pub use self::recipes::Recipes;
pub use self::settings::{Dataset, MINIMIZED_FILES};
pub use self::write::Written;
