//! From three tables of distances to the answer, and the mistakes made on the way.

use super::{Flaw, INFINITY, Textbook, UNSEEN};

impl Textbook {
    pub(super) fn combine(&self, first: usize, second: usize) -> i32 {
        let [_, from_first, from_second] = &self.distances;
        let (first_out, second_out) = (from_first[0], from_second[0]);
        let least = |cells: &mut dyn Iterator<Item = usize>| {
            cells.filter_map(|cell| self.total_at(cell)).fold(INFINITY, i32::min)
        };
        match self.flaw {
            Some(Flaw::SeparateSum | Flaw::Greedy) => first_out + second_out,
            Some(Flaw::LargerOfTwo) => first_out.max(second_out),
            Some(Flaw::SpanningTree) => least(&mut [0, first, second].into_iter()),
            Some(Flaw::MeetsOnDoors) => least(&mut self.cells().filter(|&cell| self.grid[cell] == b'#')),
            Some(Flaw::MeetsOnFloor) => least(&mut self.cells().filter(|&cell| self.grid[cell] != b'#')),
            _ => least(&mut self.cells()),
        }
    }

    /// What the solution takes meeting at `cell` to cost, or `None` if it skips the cell.
    fn total_at(&self, cell: usize) -> Option<i32> {
        let leg = |distances: &Vec<i32>| match (distances[cell], self.flaw) {
            (UNSEEN, Some(Flaw::MinusOne | Flaw::MinusThreeGuard)) => Some(-1),
            (UNSEEN, Some(Flaw::InfinityOverflow)) => Some(0x3f3f_3f3f),
            (UNSEEN, Some(Flaw::UnreachedZero)) => Some(0),
            (UNSEEN, _) | (1000.., Some(Flaw::SmallInfinity)) => None,
            (distance, Some(Flaw::ByteDistances)) => Some(distance % 256),
            (distance, _) => Some(distance),
        };
        let refund = match (self.grid[cell], self.flaw) {
            (b'*', _) => return None,
            (b'#', Some(Flaw::DoorThrice)) => 0,
            (b'#', Some(Flaw::DoorTwice)) => 1,
            (b'#', _) => 2,
            _ => 0,
        };
        let total = self
            .distances
            .iter()
            .try_fold(-refund, |total: i32, distances| Some(total.wrapping_add(leg(distances)?)))?;
        match (total, self.flaw) {
            (-3, Some(Flaw::MinusThreeGuard)) | (0, Some(Flaw::ZeroMeansUnset)) => None,
            _ => Some(total),
        }
    }
}
