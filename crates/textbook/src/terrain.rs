//! Where a search believes that it can go, and at what cost.

use super::flaw::{Flaw, Origin};
use super::site::Site;
use super::state::{DOOR, PRISONER, STRIDE, Textbook, WALL, cells_within};

const ROW: isize = STRIDE as isize;

/// In the order of [`Direction`](super::flaw::Direction).
const STRAIGHT_MOVES: [isize; 4] = [-ROW, ROW, -1, 1];
const DIAGONAL_MOVES: [isize; 4] = [-ROW - 1, -ROW + 1, ROW - 1, ROW + 1];

/// A bounds check against 100 lets a search into so many columns.
const COLUMNS_UP_TO_100: usize = 101;

pub(crate) struct Terrain {
    /// What entering each cell costs, or `None` if it cannot be entered.
    costs: Vec<Option<u8>>,
    moves: Vec<isize>,
}

impl Terrain {
    pub fn cost(&self, cell: usize) -> Option<i32> {
        let cost = (*self.costs.get(cell)?)?;
        Some(cost.into())
    }

    /// The cells that the search may step to from `cell`, each with its cost.
    pub fn steps(&self, cell: usize) -> impl Iterator<Item = (usize, i32)> {
        self.moves.iter().filter_map(move |&offset| {
            let next = cell.wrapping_add_signed(offset);
            Some((next, self.cost(next)?))
        })
    }
}

impl Textbook {
    /// As the search from `origin` sees it.
    pub(crate) fn terrain(&self, origin: Origin) -> Terrain {
        let stays_inside = self.has(Flaw::OneEntrance)
            || (self.has(Flaw::NeverMeetsOutside) && origin != Origin::Outside);
        let prisoner_cost = match self.flaw_at(Site::Costs) {
            Some(Flaw::PrisonerBlocks) => None,
            Some(Flaw::PrisonerCostsADoor) => Some(1),
            _ => Some(0),
        };
        let (rows, columns) = self.bounds();
        let mut costs = vec![None; rows * STRIDE];
        for cell in cells_within(rows, columns) {
            costs[cell] = match self.grid[cell] {
                _ if stays_inside && self.depth(cell) == 0 => None,
                WALL => None,
                PRISONER => prisoner_cost,
                DOOR => Some(1),
                _ => Some(0),
            };
        }
        Terrain {
            costs,
            moves: self.moves(),
        }
    }

    /// The rows and the columns that pass its bounds check.
    fn bounds(&self) -> (usize, usize) {
        let all_rows = self.height + 2;
        let all_columns = self.width + 2;
        match self.flaw_at(Site::Bounds) {
            Some(Flaw::SidesSwapped) => {
                let shorter = all_rows.min(all_columns);
                (shorter, shorter)
            }
            Some(Flaw::BoundsCheckAt100) => (all_rows, all_columns.min(COLUMNS_UP_TO_100)),
            Some(Flaw::RingCutOff { rows, columns }) => (all_rows - rows, all_columns - columns),
            _ => (all_rows, all_columns),
        }
    }

    /// Its table of directions.
    fn moves(&self) -> Vec<isize> {
        let mut moves = STRAIGHT_MOVES.to_vec();
        // A shuffle whose choices are the digits of `tie_break`, in the bases
        // 4, 3 and 2. So the first 24 tie breaks give each order once.
        let mut digits = self.tie_break;
        for place in 0..moves.len() {
            let choices = moves.len() - place;
            moves.swap(place, place + digits % choices);
            digits /= choices;
        }
        match self.flaw_at(Site::Moves) {
            Some(Flaw::DiagonalMoves) => moves.extend(DIAGONAL_MOVES),
            Some(Flaw::MissingDirection(direction)) => _ = moves.remove(direction as usize),
            _ => {}
        }
        moves
    }
}
