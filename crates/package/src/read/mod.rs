//! Finding the tests in a user's folder, with the constraints, groups and
//! limits that come with them. `C` is always the problem's
//! [constraints](crate::SetConstraints).

mod find;
mod misread;
pub(crate) mod package_limits;
mod pairing;
mod rules;
mod set;
pub(crate) mod test_names;
mod test_paths;
pub mod walk;

pub(crate) use self::find::clearly_named_tests;
pub use self::find::{Found, find_tests};
pub use self::misread::{ANSWER_MEGABYTES, Misread};
pub use self::rules::Rules;
pub(crate) use self::set::{SAMPLE_FOLDER, SECRET_FOLDER};
pub use self::set::{Set, absolute};
pub use self::test_names::is_named_like_an_input;
pub use self::test_paths::TestPaths;
