//! Random draws that never change.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random stream whose every draw is the same on every platform and in every
/// release.
///
/// The generator is `rand`'s Xoshiro256++, whose output is fixed. `rand` may
/// change how it samples ranges, so all draws here are made from the raw
/// output.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// The stream for `seed`. Streams with different `purpose`s are unrelated.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let mut state = purpose
            .bytes()
            .fold(seed, |state, byte| scramble(state) ^ u64::from(byte));
        let mut bytes = [0; 32];
        for word in bytes.as_chunks_mut().0 {
            state = scramble(state);
            *word = state.to_le_bytes();
        }
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// A new stream, for the price of one draw.
    ///
    /// Families draw whatever comes once a cell from a fork. The draws that
    /// shape the map, such as where the prisoners stand, then do not depend on
    /// its size, so one seed gives like maps at every size.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(self.bits(), "")
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. The bias is under `bound`
    /// / 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `range`, or its start if it is empty.
    #[inline]
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below((range.end() + 1).saturating_sub(*range.start()))
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `choices`.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// One step of `SplitMix64`: a bijection that leaves no trace of how close two
/// inputs were.
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
