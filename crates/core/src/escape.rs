//! Which doors to open, and the way each prisoner then walks.

use crate::solvers::Bitboard;
use crate::{Map, Position, SolveError, routes};

/// A smallest set of doors that frees both prisoners.
///
/// ```
/// use jailbreak_core::{Escape, Map, Position, check_escape};
///
/// let map: Map = "*#*#* *$*$* *****".parse()?;
/// let escape = Escape::find(&map)?;
/// assert_eq!(escape.doors(), [Position::new(0, 1), Position::new(0, 3)]);
/// check_escape(&map, escape.doors(), escape.answer())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    doors: Vec<Position>,
}

impl Escape {
    /// Finds an escape in O(cells) time. Which of several equally small ones it
    /// is may change between releases.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is none.
    pub fn find(map: &Map) -> Result<Self, SolveError> {
        Bitboard::new().escape(map)
    }

    /// The doors to open, in reading order.
    pub fn doors(&self) -> &[Position] {
        &self.doors
    }

    /// The number of doors.
    pub fn answer(&self) -> u32 {
        self.doors.len() as u32
    }

    /// For each prisoner, a shortest walk through the opened doors: every cell
    /// from the prisoner's own to one on the border. O(cells).
    ///
    /// `map` must be the map that this escape was found for. On another, a
    /// route may be empty.
    pub fn routes(&self, map: &Map) -> Vec<Vec<Position>> {
        routes::through(map, &self.doors)
    }
}

impl Bitboard {
    /// [`Escape::find`], reusing this solver's memory.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if there is no escape.
    pub fn escape(&mut self, map: &Map) -> Result<Escape, SolveError> {
        let doors = self.doors_to_open(map)?;
        Ok(Escape { doors })
    }
}
