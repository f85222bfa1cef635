//! Finding the tests in a user's folder, with the constraints, groups and
//! limits that come with them. `C` is always the problem's
//! [constraints](crate::SetConstraints).

mod find;
mod misread;
pub(crate) mod package_limits;
mod pairing;
mod set;
pub(crate) mod test_names;
mod test_paths;
pub mod walk;

pub(crate) use self::find::clearly_named_tests;
pub use self::find::{Found, find_tests};
pub use self::misread::{ANSWER_MEGABYTES, Misread};
pub(crate) use self::set::{ManifestEntry, SAMPLE_FOLDER, SECRET_FOLDER, read_manifest};
pub use self::set::{Set, absolute};
pub use self::test_names::is_named_like_an_input;
pub use self::test_paths::TestPaths;
