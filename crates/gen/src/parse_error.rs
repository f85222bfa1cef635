//! The error from parsing a size or a mix.

/// Text that names no [`Size`](crate::Size) or [`Mix`](crate::Mix). The message
/// says what would.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);
