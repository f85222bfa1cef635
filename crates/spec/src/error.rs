//! What is wrong with a spec.

/// An offset in the text of a spec, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(pub usize);

/// A [`SpecError`] whose line has not been looked up yet.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub place: Place,
    pub message: String,
}

impl Mistake {
    pub fn new(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
        }
    }

    pub fn locate(self, text: &str) -> SpecError {
        let (before, after) = text.split_at(self.place.0);
        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        let end_of_line = after.lines().next().unwrap_or_default();
        SpecError {
            line: before.matches('\n').count() + 1,
            column: start_of_line.chars().count() + 1,
            message: self.message,
            line_text: [start_of_line, end_of_line].concat(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct SpecError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub message: String,
    pub line_text: String,
}
