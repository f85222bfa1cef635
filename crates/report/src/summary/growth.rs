//! How time grows with the size of the map.

use std::collections::BTreeMap;

/// Under this many cells, a solver's fixed costs hide its growth.
const SMALLEST_FITTED: f64 = 100.0;

/// Times gathered by size, in steps of a factor of two in cells.
#[derive(Clone, Debug, Default)]
pub struct Growth(BTreeMap<u32, Bucket>);

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    count: f64,
    maps: f64,
    log_cells: f64,
    log_time: f64,
}

impl Growth {
    pub(super) fn record(&mut self, cells: u64, maps: u64, nanoseconds: u64) {
        let cells = (cells / maps).max(1);
        let bucket = self.0.entry(cells.ilog2()).or_default();
        bucket.count += 1.0;
        bucket.maps += maps as f64;
        bucket.log_cells += (cells as f64).ln();
        bucket.log_time += super::times::log(nanoseconds);
    }

    /// Cells and nanoseconds for a map, as geometric means at each bucket. `startup` comes off each timed run first.
    pub fn points(&self, startup: f64) -> Vec<(f64, f64)> {
        let point = |bucket: &Bucket| {
            let time = (bucket.log_time / bucket.count).exp() - startup;
            ((bucket.log_cells / bucket.count).exp(), time / (bucket.maps / bucket.count))
        };
        self.0.values().map(point).filter(|&(_, time)| time > 0.0).collect()
    }

    /// The `k` for which time is most nearly proportional to cells^k, by least squares on the logarithms of the
    /// points. `None` unless the sizes span a factor of two.
    pub fn exponent(&self, startup: f64) -> Option<f64> {
        let points = self.points(startup);
        let large: Vec<_> = points.iter().copied().filter(|&(cells, _)| cells >= SMALLEST_FITTED).collect();
        slope(&large).or_else(|| slope(&points))
    }
}

fn slope(points: &[(f64, f64)]) -> Option<f64> {
    if points.last()?.0 < 2.0 * points[0].0 {
        return None;
    }
    let logs = || points.iter().map(|&(x, y)| (x.ln(), y.ln()));
    let mean = logs().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let (rise, run) =
        logs().fold((0.0, 0.0), |(rise, run), (x, y)| (rise + (x - mean) * y, run + (x - mean).powi(2)));
    Some(rise / run)
}
