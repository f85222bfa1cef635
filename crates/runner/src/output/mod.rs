//! Writing results without losing what a user has. Every command with `--out` goes through [`Folder`].

pub mod bulk;
pub mod dataset;
pub mod file;
mod folder;
mod lock;
pub mod stress;

pub use folder::{Contents, Destination, Folder, STAGING};
