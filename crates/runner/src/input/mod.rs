//! Where maps come from, and finding and reading users' tests.

// A campaign needs only these, which give a run its cases.
mod input_file;
pub mod maps;
pub mod source;

// These are for the commands that take a folder of tests.
#[cfg(feature = "cli")]
pub mod answers;
#[cfg(feature = "cli")]
pub mod find;
#[cfg(feature = "cli")]
mod known_faults;
#[cfg(feature = "cli")]
mod package_limits;
#[cfg(feature = "cli")]
mod pairing;
#[cfg(feature = "cli")]
pub mod rules;
#[cfg(feature = "cli")]
pub mod set;
#[cfg(feature = "cli")]
pub mod test;
#[cfg(feature = "cli")]
mod test_names;
#[cfg(feature = "cli")]
mod test_paths;
#[cfg(feature = "cli")]
pub mod walk;
