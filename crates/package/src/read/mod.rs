//! Finding the tests in a user's folder, with the constraints, groups and
//! limits that come with them. `C` is always the problem's
//! [constraints](crate::SetConstraints).

mod find;
mod misread;
mod package_limits;
mod pairing;
mod rules;
mod set;
mod test_names;
mod test_paths;
pub mod walk;

pub use self::find::{Found, find_tests};
pub use self::misread::{ANSWER_MEGABYTES, Misread};
pub use self::rules::Rules;
pub use self::set::Set;
pub use self::test_paths::TestPaths;
