//! From three tables of distances to the answer, and the mistakes made on the
//! way.

use super::{FaultId, INFINITY, STRIDE, Textbook, UNSEEN, Variant};

impl Textbook {
    pub(super) fn combine(&self, first: usize, second: usize) -> i32 {
        let [_, from_first, from_second] = &self.distances;
        let (first_out, second_out) = (from_first[0], from_second[0]);
        let form = self.variant.form;
        let totals = self.cells().filter_map(|cell| self.total_at(cell));
        let least = |cells: &mut dyn Iterator<Item = usize>| {
            cells
                .filter_map(|cell| self.total_at(cell))
                .fold(INFINITY, i32::min)
        };
        match self.id {
            Some(FaultId::SeparateRoutes | FaultId::GreedyFirstPrisoner) => first_out + second_out,
            Some(FaultId::LargerRouteOnly) => first_out.max(second_out),
            Some(FaultId::UnionOfRoutes) => self
                .doors_on_way_out(1, first)
                .union(&self.doors_on_way_out(2, second))
                .count() as i32,
            Some(FaultId::SpanningTree) => least(
                &mut [&[0, first, second][..], &[first, second], &[0, first]][form]
                    .iter()
                    .copied(),
            ),
            Some(FaultId::MeetsOnlyOnDoors) => least(
                &mut self
                    .cells()
                    .filter(|&cell| self.grid[cell] == b'#' || (form == 1 && cell == 0)),
            ),
            Some(FaultId::MeetsOnlyOnFloor) => {
                let symbols = [&b".$"[..], b".", b".$"][form];
                least(&mut self.cells().filter(|&cell| {
                    symbols.contains(&self.grid[cell]) && (form < 2 || self.depth(cell) > 0)
                }))
            }
            Some(FaultId::ColumnsUpToHeight) => {
                let (rows, columns) = [
                    (self.height, self.height),
                    (self.width, self.width),
                    (self.width, self.height),
                ][form];
                least(
                    &mut self
                        .cells()
                        .filter(|&cell| cell / STRIDE < rows + 2 && cell % STRIDE < columns + 2),
                )
            }
            Some(FaultId::ZeroMeansUnset) if form == 1 => {
                totals.fold(
                    0,
                    |best, total| if best == 0 { total } else { best.min(total) },
                )
            }
            Some(FaultId::ComparesAsText) => totals.min_by_key(i32::to_string).unwrap_or(INFINITY),
            _ => least(&mut self.cells()),
        }
    }

    /// What the solution takes meeting at `cell` to cost, or `None` if it skips
    /// the cell.
    fn total_at(&self, cell: usize) -> Option<i32> {
        let Variant { form, constant, .. } = self.variant;
        if self.has(FaultId::WallsSummed) && self.grid[cell] == b'*' {
            return Some(constant.unwrap_or([-1, 0][form]).wrapping_mul(3));
        }
        let leg = |distances: &Vec<i32>| match (distances[cell], self.id) {
            (UNSEEN, Some(FaultId::UnreachedMinusOne | FaultId::MinusThreeGuard)) => Some(-1),
            (UNSEEN, Some(FaultId::InfinityOverflow)) => Some(constant.unwrap_or(0x3f3f_3f3f)),
            (UNSEEN, Some(FaultId::UnreachedZero)) => Some(0),
            (distance, Some(FaultId::SmallInfinity)) if form > 0 => Some(distance.min(
                [self.height + self.width, self.height + self.width + 4, 100][form - 1] as i32,
            )),
            (UNSEEN, _) | (1000.., Some(FaultId::SmallInfinity)) => None,
            (distance, Some(FaultId::ByteDistances)) => Some(distance % 256),
            (distance, _) => Some(distance),
        };
        let refund = match (self.grid[cell], self.id) {
            (b'*', _) => return None,
            (b'#', Some(FaultId::DoorCountedThrice)) => 0,
            (b'#', Some(FaultId::DoorCountedTwice)) => 1,
            (b'#', Some(FaultId::DoorNotCounted)) => [3, 4][form],
            (b'#', Some(FaultId::OutsideLeftOut)) => [1, 2][form],
            (b'#', Some(FaultId::RefundOnFloor)) => [2, 0][form],
            (b'#', _) | (_, Some(FaultId::RefundOnFloor)) => 2,
            _ => 0,
        };
        let summed: &[usize] = match self.id {
            Some(FaultId::OneTableTwice) => &[[0, 1, 1], [0, 2, 2], [1, 1, 2], [1, 2, 2]][form],
            Some(FaultId::OutsideLeftOut) => &[1, 2],
            _ => &[0, 1, 2],
        };
        let total = summed.iter().try_fold(-refund, |total: i32, &who| {
            Some(total.wrapping_add(leg(&self.distances[who])?))
        })?;
        match (total, self.id) {
            (-3, Some(FaultId::MinusThreeGuard)) => None,
            (0, Some(FaultId::ZeroMeansUnset)) if form == 0 => None,
            _ => Some(total),
        }
    }
}
