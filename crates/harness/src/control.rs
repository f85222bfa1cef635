//! A fixed piece of work, whose time shows how fast the machine is just now.
//!
//! CPU time does not count waiting for a core, but it does grow when the clock
//! rate falls or another thread shares the core. The second matters most on a
//! virtual machine, and it costs most to code that keeps the core's units full.
//! So the work is several independent chains of table lookups.
//!
//! Saved runs are compared by this time, so the work must never change.

use std::array;
use std::hint::black_box;
use std::time::{Duration, Instant};

const CHAINS: usize = 8;
const STEPS: usize = 12_000;

/// The median of so many is not one that the system interrupted.
const SAMPLES: usize = 5;

/// Measuring it takes about a quarter of a millisecond.
pub fn control_time() -> Duration {
    let mut samples: [Duration; SAMPLES] = array::from_fn(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    samples.sort_unstable();
    samples[SAMPLES / 2]
}

fn work() -> [u64; CHAINS] {
    let table: [u64; 256] = black_box(array::from_fn(|index| (index * index) as u64));
    let mut chains: [u64; CHAINS] = black_box(array::from_fn(|index| index as u64));
    for step in 0..STEPS {
        for (index, chain) in chains.iter_mut().enumerate() {
            let entry = table[(step + index * 37) % table.len()];
            *chain = black_box(chain.rotate_left(5) ^ entry);
        }
    }
    chains
}
