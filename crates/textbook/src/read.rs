//! Reading a case and resetting the arrays, and the mistakes made in that.

use jailbreak_core::{Map, contest};

use super::flaw::Flaw;
use super::site::Site;
use super::state::{Abort, FLOOR, PRISONER, STRIDE, Textbook, UNSEEN};

impl Textbook {
    pub(crate) fn read(&mut self, map: &Map) -> Result<(), Abort> {
        self.height = map.height();
        self.width = map.width();
        self.cases += 1;
        if self.overruns_an_array() {
            return Err(Abort::ArrayOverrun);
        }
        self.grow_arrays();
        self.write_ring();
        self.copy_map(map);
        self.reset_distances();
        Ok(())
    }

    fn overruns_an_array(&self) -> bool {
        let padded_side = self.height.max(self.width) + 2;
        match self.flaw_at(Site::Arrays) {
            Some(Flaw::NoRoomForTheRing) => padded_side > *contest::SIDES.end(),
            Some(Flaw::HundredthCase) if self.cases == contest::MAX_CASES => true,
            _ => padded_side >= STRIDE,
        }
    }

    /// The arrays act as if they had their full size from the start, but a tiny
    /// map does not pay for that.
    fn grow_arrays(&mut self) {
        // Some flaws swap rows and columns.
        let rows = self.height.max(self.width) + 3;
        let cells = self.grid.len().max(rows * STRIDE);
        let untouched = match self.flaw_at(Site::Reset) {
            Some(Flaw::NeverInitialised) => 0,
            _ => UNSEEN,
        };
        self.grid.resize(cells, FLOOR);
        self.came_from.resize(cells, 0);
        for distances in &mut self.distances {
            distances.resize(cells, untouched);
        }
    }

    /// Fills the map's place, and the ring around it, with floor.
    fn write_ring(&mut self) {
        if self.has(Flaw::StaleRing) {
            return;
        }
        // What lies past the end of a short string is some row of an earlier
        // case.
        let stale_above = *self.last_two_cells(1);
        let stale_below = *self.last_two_cells(2);
        for row in self.grid.chunks_mut(STRIDE).take(self.height + 2) {
            row[..self.width + 2].fill(FLOOR);
        }
        if self.has(Flaw::ShortPadding) {
            *self.last_two_cells(0) = stale_above;
            *self.last_two_cells(self.height + 1) = stale_below;
        }
    }

    /// The last cell of the map in `row`, and the cell of the ring beside it.
    fn last_two_cells(&mut self, row: usize) -> &mut [u8; 2] {
        let rest = &mut self.grid[row * STRIDE + self.width..];
        rest.first_chunk_mut().expect("every row has its ring")
    }

    /// Copies the symbols, and finds the prisoners among them.
    fn copy_map(&mut self, map: &Map) {
        if !self.has(Flaw::PrisonersKept) {
            self.prisoners.clear();
        }
        let most_in_a_row = match self.flaw_at(Site::PrisonerList) {
            Some(Flaw::OnePrisonerARow) => 1,
            _ => 2,
        };
        for (row, symbols) in (1..).zip(map.to_symbols().chunks(self.width)) {
            let start = row * STRIDE + 1;
            self.grid[start..start + self.width].copy_from_slice(symbols);
            let prisoners = (start..)
                .zip(symbols)
                .filter(|&(_, &symbol)| symbol == PRISONER)
                .map(|(cell, _)| cell);
            self.prisoners.extend(prisoners.take(most_in_a_row));
        }
    }

    fn reset_distances(&mut self) {
        let padding = match self.flaw_at(Site::Reset) {
            Some(Flaw::NeverInitialised | Flaw::DistancesKept { .. }) => return,
            Some(Flaw::ClearsTooLittle) => 1,
            _ => 2,
        };
        for table in &mut self.distances {
            for row in table.chunks_mut(STRIDE).take(self.height + padding) {
                row[..self.width + padding].fill(UNSEEN);
            }
        }
    }
}
