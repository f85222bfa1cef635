//! The maps that go into a picture.

use jailbreak_core::Map;

/// A picture stops growing once it has this many maps.
const MOST_MAPS: usize = 100;

/// A picture stops growing once it has this many cells.
const MOST_CELLS: usize = 4_000_000;

/// The first maps of the input, as many as fit.
#[derive(Default)]
pub struct Picture {
    /// Each map comes after its case number.
    pub maps: Vec<(u64, Map)>,
    cells: usize,
    pub left_out: u64,
}

impl Picture {
    pub fn add(&mut self, case: u64, map: Map) {
        if self.maps.len() < MOST_MAPS && self.cells < MOST_CELLS {
            self.cells += map.area();
            self.maps.push((case, map));
        } else {
            self.left_out += 1;
        }
    }
}
