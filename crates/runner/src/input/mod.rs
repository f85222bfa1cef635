//! Users' files: finding, pairing and reading them.

pub mod answers;
pub mod find;
pub mod maps;
mod package_limits;
pub mod rules;
pub mod set;
pub mod source;
pub mod test;
pub mod walk;
