//! What every solver offers.

use crate::{Map, Position};

/// A way to count the fewest doors that free both prisoners.
///
/// `solve` takes `&mut self` so that a solver can keep its scratch memory from
/// one map to the next. Its answers must not depend on the maps that came
/// before.
pub trait Solver: Send {
    /// The name that stands for this solver in tables and files.
    fn name(&self) -> &str;

    /// The fewest doors to open.
    ///
    /// # Errors
    /// [`SolveError::Trapped`] if no set of doors is enough, and
    /// [`SolveError::Declined`] if this solver does not take such a map.
    fn solve(&mut self, map: &Map) -> Result<u32, SolveError>;
}

/// Why a solver gave no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The prisoner here is walled in. If both are, it is the first in reading
    /// order.
    #[error("the prisoner at {0} cannot get out")]
    Trapped(Position),
    /// The map may well have an answer, but this solver does not look for it,
    /// for the reason given.
    #[error("the solver declines the map: {0}")]
    Declined(&'static str),
}
