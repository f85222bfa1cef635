//! Reading users' files, and writing results without losing what a user has.
//! Every command with `--out` goes through [`Folder`].
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod commit;
pub mod digest;
pub mod file;
mod folder;
pub mod input;
mod lock;
pub mod named_file;
mod record;
pub mod seal;

pub use commit::{STAGING, is_half_done, recover};
pub use folder::{Contents, Destination, Folder, Ownership};
pub use record::{Record, Writer};
