//! Test sets for problem setters.

mod cut;
mod flakiness;
mod package;
mod recipe;
mod settings;
mod write;

pub use self::settings::{Dataset, default_limits};
pub use self::write::Written;
