//! From three tables of distances to the answer, and the mistakes made on the
//! way.

use super::flaw::{Flaw, Floor, Infinity, LoopBounds, Origin, Terminals, ZeroUse};
use super::site::Site;
use super::state::{DOOR, FLOOR, INFINITY, OUTSIDE, PRISONER, STRIDE, Textbook, UNSEEN, WALL};

/// All three searches pay for a door on which they meet.
const DOOR_REFUND: i32 = 2;

impl Textbook {
    /// The answer, for prisoners in the cells `first` and `second`.
    pub(crate) fn combine(&self, first: usize, second: usize) -> i32 {
        let first_alone = self.distances_from(Origin::First)[OUTSIDE];
        let second_alone = self.distances_from(Origin::Second)[OUTSIDE];
        let Some(flaw) = self.flaw_at(Site::Meeting) else {
            return self.least_total(self.cells());
        };
        match flaw {
            Flaw::SeparateRoutes { from_outside: true } => {
                self.way_in(first).saturating_add(self.way_in(second))
            }
            Flaw::SeparateRoutes { .. } | Flaw::GreedyFirstPrisoner(_) => {
                first_alone.saturating_add(second_alone)
            }
            Flaw::LargerRouteOnly => first_alone.max(second_alone),
            Flaw::UnionOfRoutes => {
                let first_doors = self.doors_on_way_out(Origin::First, first);
                let second_doors = self.doors_on_way_out(Origin::Second, second);
                first_doors.union(&second_doors).count() as i32
            }
            Flaw::SpanningTree(Terminals::All) => self.least_total([OUTSIDE, first, second]),
            Flaw::SpanningTree(Terminals::Prisoners) => self.least_total([first, second]),
            Flaw::SpanningTree(Terminals::OutsideAndFirst) => self.least_total([OUTSIDE, first]),
            Flaw::MeetsOnlyOnDoors { or_outside } => {
                self.least_where(|cell| self.grid[cell] == DOOR || (or_outside && cell == OUTSIDE))
            }
            Flaw::MeetsOnlyOnFloor(floor) => self.least_where(|cell| self.is_floor(cell, floor)),
            Flaw::ColumnsUpToHeight(bounds) => self.least_where(|cell| self.is_in(cell, bounds)),
            _ => self.least_total(self.cells()),
        }
    }

    /// The distance from the outside to `cell`, which may lie beyond the ring.
    fn way_in(&self, cell: usize) -> i32 {
        let is_within = cell / STRIDE < self.height + 2 && cell % STRIDE < self.width + 2;
        if is_within {
            self.distances_from(Origin::Outside)[cell]
        } else {
            UNSEEN
        }
    }

    fn least_total(&self, cells: impl IntoIterator<Item = usize>) -> i32 {
        let totals = cells.into_iter().filter_map(|cell| self.total_at(cell));
        match self.flaw_at(Site::Best) {
            Some(Flaw::ZeroMeansUnset(ZeroUse::ResetsBest)) => {
                totals.fold(
                    0,
                    |best, total| if best == 0 { total } else { best.min(total) },
                )
            }
            Some(Flaw::ComparesAsText) => totals.min_by_key(i32::to_string).unwrap_or(INFINITY),
            _ => totals.fold(INFINITY, i32::min),
        }
    }

    fn least_where(&self, is_tried: impl Fn(usize) -> bool) -> i32 {
        self.least_total(self.cells().filter(|&cell| is_tried(cell)))
    }

    fn is_floor(&self, cell: usize, floor: Floor) -> bool {
        let is_open = matches!(self.grid[cell], FLOOR | PRISONER);
        match floor {
            Floor::Any => is_open,
            Floor::NotPrisoners => self.grid[cell] == FLOOR,
            Floor::NotOutside => is_open && self.depth(cell) > 0,
        }
    }

    fn is_in(&self, cell: usize, bounds: LoopBounds) -> bool {
        let (rows, columns) = match bounds {
            LoopBounds::BothHeight => (self.height, self.height),
            LoopBounds::BothWidth => (self.width, self.width),
            LoopBounds::Swapped => (self.width, self.height),
        };
        cell / STRIDE < rows + 2 && cell % STRIDE < columns + 2
    }

    /// What the solution takes meeting at `cell` to cost, or `None` if it skips
    /// the cell.
    fn total_at(&self, cell: usize) -> Option<i32> {
        if self.grid[cell] == WALL {
            return match self.flaw_at(Site::Walls) {
                Some(Flaw::WallsSummed { unset }) => Some(unset.wrapping_mul(3)),
                _ => None,
            };
        }
        let summed: &[Origin] = match self.flaw_at(Site::Terms) {
            Some(Flaw::OneTableTwice { twice, once }) => &[twice, twice, once],
            Some(Flaw::OutsideLeftOut { .. }) => &[Origin::First, Origin::Second],
            _ => &[Origin::Outside, Origin::First, Origin::Second],
        };
        let mut total = -self.refund_at(cell);
        for &origin in summed {
            let distance = self.as_stored(self.distances_from(origin)[cell])?;
            total = total.wrapping_add(distance);
        }
        let is_skipped = (total == -3 && self.has(Flaw::MinusThreeGuard))
            || (total == 0 && self.has(Flaw::ZeroMeansUnset(ZeroUse::SkipsCell)));
        (!is_skipped).then_some(total)
    }

    /// What it takes off the sum at `cell`.
    fn refund_at(&self, cell: usize) -> i32 {
        if self.grid[cell] != DOOR {
            return match self.flaw_at(Site::Refund) {
                Some(Flaw::RefundOnFloor { .. }) => DOOR_REFUND,
                _ => 0,
            };
        }
        match self.flaw_at(Site::Refund).or(self.flaw_at(Site::Terms)) {
            Some(Flaw::DoorCountedThrice) => 0,
            Some(Flaw::DoorCountedTwice) => 1,
            Some(Flaw::DoorNotCounted { refund } | Flaw::OutsideLeftOut { refund }) => refund,
            Some(Flaw::RefundOnFloor { door_refund }) => door_refund,
            _ => DOOR_REFUND,
        }
    }

    /// What its table holds for `distance`, or `None` if it knows that value to
    /// mean "not reached".
    fn as_stored(&self, distance: i32) -> Option<i32> {
        let is_reached = distance != UNSEEN;
        match self.flaw_at(Site::Storage) {
            Some(Flaw::SmallInfinity(infinity)) => self.below_infinity(distance, infinity),
            Some(Flaw::ByteDistances) if is_reached => Some(distance % 256),
            _ if is_reached => Some(distance),
            Some(Flaw::UnreachedMinusOne | Flaw::MinusThreeGuard) => Some(-1),
            Some(Flaw::UnreachedZero) => Some(0),
            Some(Flaw::InfinityOverflow { infinity }) => Some(infinity),
            _ => None,
        }
    }

    fn below_infinity(&self, distance: i32, infinity: Infinity) -> Option<i32> {
        let sum_of_sides = (self.height + self.width) as i32;
        match infinity {
            Infinity::Thousand => (distance < 1000).then_some(distance),
            Infinity::SumOfSides => Some(distance.min(sum_of_sides)),
            Infinity::SumOfPaddedSides => Some(distance.min(sum_of_sides + 4)),
            Infinity::Hundred => Some(distance.min(100)),
        }
    }
}
