//! The forms that the output of `solve` can take.

/// What is printed for each map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputForm {
    /// The answer alone, as in the contest.
    Plain,
    /// A line of JSON with the answer and the doors to open.
    Json,
    /// The map with its escape.
    Drawing,
    /// The map with its escape, and its distance tables.
    DrawingAndTables,
}

impl OutputForm {
    pub fn has_drawing(self) -> bool {
        matches!(self, Self::Drawing | Self::DrawingAndTables)
    }

    /// Whether it shows which doors to open, and not only how many.
    pub fn shows_escape(self) -> bool {
        self != Self::Plain
    }
}
