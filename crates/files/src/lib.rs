//! Reading users' files, and writing results without losing what a user has.
//!
//! Every command with `--out` follows one protocol:
//!
//! 1. It describes what it writes, as [`Contents`].
//! 2. It claims the user's [`Destination`], which gives it a locked [`Folder`].
//! 3. It writes its files, which wait in a hidden staging folder.
//! 4. It commits, which moves them into place as one step.
//!
//! Nothing that was in the folder changes before the commit. A commit replaces
//! only files that the same command wrote and that nobody has edited since.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod commit;
mod contents;
mod destination;
pub mod digest;
pub mod file;
mod folder;
pub mod input;
mod lock;
pub mod named_file;
mod record;
pub mod seal;
mod writer;

pub use commit::{STAGING, is_half_done, recover};
pub use contents::{Contents, Ownership};
pub use destination::Destination;
pub use folder::Folder;
pub use record::Record;
pub use writer::Writer;
