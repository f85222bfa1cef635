//! The numbered maps that follow from one seed.

use crate::dice::scramble;
use crate::{Generated, Mix, Size};

/// The own seed of case number `case` in a run with `seed`. No two cases of a
/// run have the same.
pub fn case_seed(seed: u64, case: u64) -> u64 {
    scramble(scramble(seed).wrapping_add(case))
}

/// An endless series of maps, any one of which can be made without those before
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    mix: Mix,
    size: Size,
    seed: u64,
}

impl Series {
    /// The series in which the families of `mix` take turns.
    pub fn new(mix: Mix, size: Size, seed: u64) -> Self {
        Self { mix, size, seed }
    }

    /// The map numbered `case`, from 1. O(cells).
    pub fn case(&self, case: u64) -> Generated {
        let families = self.mix.families();
        let family = families[(case.wrapping_sub(1) % families.len() as u64) as usize];
        let seed = case_seed(self.seed, case);
        let (height, width) = self.size.draw(seed);
        family.generate(height, width, seed)
    }
}
