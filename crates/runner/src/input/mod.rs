//! Users' files: finding, pairing and reading them.

pub mod answers;
pub mod files;
pub mod find;
pub mod problem;
pub mod sections;
pub mod source;
pub mod test;
