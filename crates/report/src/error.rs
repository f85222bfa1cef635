//! What goes wrong with saved runs.

use std::fmt::Display;
use std::path::Path;

/// A saved run cannot be read, written or combined. The message names the file,
/// the line if any, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl Error {
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}
