//! The header of a case, which gives the size of its map.

use super::error::Place;

pub(super) struct Header {
    pub height: usize,
    pub width: usize,
    pub line: u64,
    /// `None` if the line is just the two numbers, and can be written again
    /// when an error needs it.
    pub place: Option<Place>,
}

impl Header {
    pub fn place(&self) -> Place {
        self.place.clone().unwrap_or_else(|| {
            let text = format!("{} {}", self.height, self.width);
            Place::new(self.line, &text, 0..self.height.to_string().len())
        })
    }
}
