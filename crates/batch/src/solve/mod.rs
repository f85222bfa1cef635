//! Printing the answer to each map of some files.

mod form;
mod json;
mod picture;
mod printer;
mod sections;
mod solving;
mod text;
mod worker;

pub use self::form::OutputForm;
pub use self::picture::Picture;
pub use self::printer::Remark;
pub use self::solving::{Leftovers, Solving};
