//! Writing results without losing what a user has. Every command with `--out`
//! goes through [`Folder`].

pub mod bulk;
mod commit;
pub mod dataset;
pub mod file;
mod folder;
mod lock;
mod named_file;
mod record;
mod seal;
pub mod stress;

pub use commit::{STAGING, is_half_done, recover};
pub use folder::{Contents, Destination, Folder, Ownership};
pub use record::{Record, Writer};
