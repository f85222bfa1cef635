//! Users' files: finding, pairing and reading them.

pub mod answers;
pub mod files;
pub mod find;
mod package_limits;
pub mod problem;
pub mod sections;
pub mod set;
pub mod source;
pub mod test;
pub mod walk;
