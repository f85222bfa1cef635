//! The place that a search reports along with its answer.

use crate::Position;

/// Where the three paths of a best escape join.
#[derive(Clone, Copy, Debug)]
pub(super) enum Junction {
    Outside,
    Cell(Position),
}
