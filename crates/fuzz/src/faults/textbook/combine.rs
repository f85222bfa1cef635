//! From three tables of distances to the answer, and the mistakes made on the way.

use super::{FaultId, INFINITY, Textbook, UNSEEN};

impl Textbook {
    pub(super) fn combine(&self, first: usize, second: usize) -> i32 {
        let [_, from_first, from_second] = &self.distances;
        let (first_out, second_out) = (from_first[0], from_second[0]);
        let least = |cells: &mut dyn Iterator<Item = usize>| {
            cells.filter_map(|cell| self.total_at(cell)).fold(INFINITY, i32::min)
        };
        match self.id {
            Some(FaultId::SeparateRoutes | FaultId::GreedyFirstPrisoner) => first_out + second_out,
            Some(FaultId::LargerRouteOnly) => first_out.max(second_out),
            Some(FaultId::SpanningTree) => least(&mut [0, first, second].into_iter()),
            Some(FaultId::MeetsOnlyOnDoors) => {
                least(&mut self.cells().filter(|&cell| self.grid[cell] == b'#'))
            }
            Some(FaultId::MeetsOnlyOnFloor) => {
                least(&mut self.cells().filter(|&cell| self.grid[cell] != b'#'))
            }
            _ => least(&mut self.cells()),
        }
    }

    /// What the solution takes meeting at `cell` to cost, or `None` if it skips the cell.
    fn total_at(&self, cell: usize) -> Option<i32> {
        let leg = |distances: &Vec<i32>| match (distances[cell], self.id) {
            (UNSEEN, Some(FaultId::UnreachedMinusOne | FaultId::MinusThreeGuard)) => Some(-1),
            (UNSEEN, Some(FaultId::InfinityOverflow)) => Some(0x3f3f_3f3f),
            (UNSEEN, Some(FaultId::UnreachedZero)) => Some(0),
            (UNSEEN, _) | (1000.., Some(FaultId::SmallInfinity)) => None,
            (distance, Some(FaultId::ByteDistances)) => Some(distance % 256),
            (distance, _) => Some(distance),
        };
        let refund = match (self.grid[cell], self.id) {
            (b'*', _) => return None,
            (b'#', Some(FaultId::DoorCountedThrice)) => 0,
            (b'#', Some(FaultId::DoorCountedTwice)) => 1,
            (b'#', _) => 2,
            _ => 0,
        };
        let total = self
            .distances
            .iter()
            .try_fold(-refund, |total: i32, distances| Some(total.wrapping_add(leg(distances)?)))?;
        match (total, self.id) {
            (-3, Some(FaultId::MinusThreeGuard)) | (0, Some(FaultId::ZeroMeansUnset)) => None,
            _ => Some(total),
        }
    }
}
