//! The maps that the benchmarks use. A workload is a family or a mix.

use std::ops::RangeInclusive;

use criterion::Throughput;
use jailbreak_core::Map;
use jailbreak_gen::{Family, Series};

const SEED: u64 = 0;

/// A size of square map, and how many different maps of it to use. A processor
/// would learn the branches of a single map.
#[derive(Clone, Copy)]
pub struct Size {
    pub side: usize,
    count: u64,
}

#[rustfmt::skip]
pub const SIZES: [Size; 4] = [
    Size { side: 4, count: 950 },
    Size { side: 10, count: 570 },
    Size { side: 30, count: 190 },
    Size { side: 100, count: 38 },
];

/// A mix of all families, and then single ones.
pub fn workloads() -> Vec<&'static str> {
    let mut names = vec!["mix1"];
    if cfg!(feature = "full") {
        names.extend(Family::all().iter().map(Family::name));
    } else {
        names.extend(["noise", "rooms", "maze"]);
    }
    names
}

impl Size {
    /// The generator of a workload's maps of this size.
    pub fn series(self, workload: &str) -> Series {
        let mix = workload.parse().expect("a family or a mix");
        let size = self.side.to_string().parse().expect("a size");
        Series::new(mix, size, SEED)
    }

    /// The numbers of the cases to take from a series.
    pub fn cases(self) -> RangeInclusive<u64> {
        1..=self.count
    }

    pub fn maps(self, workload: &str) -> Vec<Map> {
        let series = self.series(workload);
        self.cases().map(|case| series.case(case).map).collect()
    }

    /// The cells in one map.
    pub fn throughput(self) -> Throughput {
        Throughput::Elements((self.side * self.side) as u64)
    }
}
