//! How time grows with the size of the map.

use std::collections::BTreeMap;

use super::times::{less_startup, log_time};

/// Under this many cells, a solver's fixed costs hide its growth.
const LEAST_CELLS_FITTED: f64 = 100.0;

/// A fit needs a largest size that is at least this many times its smallest.
const LEAST_SPAN: f64 = 2.0;

/// Times gathered by size, in steps of a factor of two in cells.
#[derive(Clone, Debug, Default)]
pub struct Growth {
    /// The key is the base-2 logarithm of the cells in a map, rounded down.
    buckets: BTreeMap<u32, Bucket>,
}

/// The typical size of some maps, and the typical time for one of them.
#[derive(Clone, Copy, Debug)]
pub struct GrowthPoint {
    pub cells: f64,
    pub nanoseconds: f64,
}

/// Sums over the rows whose maps are of about one size.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    rows: f64,
    maps: f64,
    log_cells: f64,
    log_time: f64,
}

impl Growth {
    /// Adds the time taken for so many `maps`, which have `cells` in all.
    pub(super) fn record(&mut self, cells: u64, maps: u64, nanoseconds: u64) {
        let cells_per_map = (cells / maps).max(1);
        let bucket = self.buckets.entry(cells_per_map.ilog2()).or_default();
        bucket.rows += 1.0;
        bucket.maps += maps as f64;
        bucket.log_cells += (cells_per_map as f64).ln();
        bucket.log_time += log_time(nanoseconds);
    }

    /// The geometric means at each size, smallest first. `startup` comes off
    /// each timed run first.
    pub fn points(&self, startup: f64) -> Vec<GrowthPoint> {
        let buckets = self.buckets.values();
        buckets.filter_map(|bucket| bucket.point(startup)).collect()
    }

    /// The `k` for which time is most nearly proportional to cells^k, by least
    /// squares on the logarithms of the points. Returns `None` unless the sizes
    /// span a factor of two.
    pub fn exponent(&self, startup: f64) -> Option<f64> {
        let points = self.points(startup);
        let mut large = points.clone();
        large.retain(|point| point.cells >= LEAST_CELLS_FITTED);
        log_log_slope(&large).or_else(|| log_log_slope(&points))
    }
}

impl Bucket {
    /// Returns `None` if the time cannot be told apart from `startup`.
    fn point(&self, startup: f64) -> Option<GrowthPoint> {
        let time_per_row = (self.log_time / self.rows).exp();
        let maps_per_row = self.maps / self.rows;
        Some(GrowthPoint {
            // Rounding keeps a single size exact, where `exp` would put 100
            // cells just under the least that is fitted.
            cells: (self.log_cells / self.rows).exp().round(),
            nanoseconds: less_startup(time_per_row, startup)? / maps_per_row,
        })
    }
}

/// The least-squares slope of log time against log cells. The `points` are in
/// order of size.
fn log_log_slope(points: &[GrowthPoint]) -> Option<f64> {
    let smallest = points.first()?.cells;
    let largest = points.last()?.cells;
    if largest < LEAST_SPAN * smallest {
        return None;
    }
    let sum: f64 = points.iter().map(|point| point.cells.ln()).sum();
    let mean = sum / points.len() as f64;
    let mut sum_of_products = 0.0;
    let mut sum_of_squares = 0.0;
    for point in points {
        let deviation = point.cells.ln() - mean;
        sum_of_products += deviation * point.nanoseconds.ln();
        sum_of_squares += deviation.powi(2);
    }
    Some(sum_of_products / sum_of_squares)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exponent, to three decimals, of files of four maps with these areas.
    fn exponent(areas: &[u64], startup: f64, time_per_map: fn(u64) -> u64) -> Option<String> {
        let mut growth = Growth::default();
        for &area in areas.iter().chain(areas) {
            growth.record(4 * area, 4, startup as u64 + 4 * time_per_map(area));
        }
        let exponent = growth.exponent(startup)?;
        Some(format!("{exponent:.3}"))
    }

    /// A time that is linear, but never under a fixed cost.
    fn with_overhead(area: u64) -> u64 {
        area.max(100)
    }

    #[test]
    fn a_power_law_gives_its_exponent_whatever_the_cost_of_starting() {
        let areas = [100, 400, 10_000];
        let linear = exponent(&areas, 0.0, |area| 7 * area);
        assert_eq!(linear.unwrap(), "1.000");
        let steeper = exponent(&areas, 1e4, |area| area * area.isqrt());
        assert_eq!(steeper.unwrap(), "1.500");
    }

    #[test]
    fn the_fit_is_by_least_squares() {
        // In units of ln 10, the points are (2, 1), (3, 1) and (5, 4), and the
        // slope is 5 / (14 / 3).
        let areas = [100, 1000, 100_000];
        let fit = exponent(&areas, 0.0, |area| if area > 1000 { 10_000 } else { 10 });
        assert_eq!(fit.unwrap(), "1.071");
    }

    #[test]
    fn small_maps_count_only_if_there_are_no_large_ones() {
        let with_large = exponent(&[4, 100, 200], 0.0, with_overhead);
        assert_eq!(with_large.unwrap(), "1.000");
        let only_small = exponent(&[4, 16, 64], 0.0, |area| area * area);
        assert_eq!(only_small.unwrap(), "2.000");
    }

    #[test]
    fn sizes_within_a_factor_of_two_give_no_exponent() {
        assert_eq!(exponent(&[200, 399], 0.0, with_overhead), None);
        assert_eq!(exponent(&[], 0.0, with_overhead), None);
    }

    #[test]
    fn a_point_is_the_geometric_mean_for_one_map_less_the_cost_of_starting() {
        let mut growth = Growth::default();
        growth.record(128, 2, 100);
        growth.record(200, 2, 400);
        // This time cannot be told apart from either cost, so it has no point.
        growth.record(4, 1, 1);
        assert_eq!(
            format!("{:.3?}", growth.points(50.0)),
            "[GrowthPoint { cells: 80.000, nanoseconds: 75.000 }]"
        );
        assert_eq!(growth.points(1.0).len(), 1);
    }
}
