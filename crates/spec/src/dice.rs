//! Random choices. A seed gives the same ones on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::model::Interval;

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 to `most`, which must fit in 64 bits.
    pub fn up_to(&mut self, most: i128) -> i128 {
        let count = most.max(0) as u128 + 1;
        ((u128::from(self.0.next_u64()) * count) >> 64) as i128
    }

    /// As [`Self::up_to`], with each number of binary digits as likely as any
    /// other.
    pub fn log_up_to(&mut self, most: i128) -> i128 {
        let most_digits = i128::BITS - most.max(0).leading_zeros();
        let digits = self.up_to(most_digits.into());
        let least = (1 << digits) / 2;
        least + self.up_to(most.min((1 << digits) - 1) - least)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count as i128 - 1) as usize
    }

    pub fn within(&mut self, interval: Interval) -> i128 {
        interval.low + self.up_to(interval.width())
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// Each of `choices` comes with its weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> T {
        let mut rest = self.below(choices.iter().map(|(_, weight)| weight).sum());
        for &(choice, weight) in choices {
            if rest < weight {
                return choice;
            }
            rest -= weight;
        }
        unreachable!("the draw is below the sum of the weights")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
