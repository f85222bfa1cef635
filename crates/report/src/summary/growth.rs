//! How time grows with the size of the map.

use std::collections::BTreeMap;

use super::times::{less_startup, log};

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
        bucket.log_time += log(nanoseconds);
    }

    /// Cells and nanoseconds for a map, as geometric means at each bucket.
    /// `startup` comes off each timed run first.
    pub fn points(&self, startup: f64) -> Vec<(f64, f64)> {
        let point = |bucket: &Bucket| {
            let time = less_startup((bucket.log_time / bucket.count).exp(), startup)?;
            // Rounding keeps a single size exact, where `exp` would put 100
            // cells just under the smallest fitted.
            Some((
                (bucket.log_cells / bucket.count).exp().round(),
                time / (bucket.maps / bucket.count),
            ))
        };
        self.0.values().filter_map(point).collect()
    }

    /// The `k` for which time is most nearly proportional to cells^k, by least
    /// squares on the logarithms of the points. `None` unless the sizes span a
    /// factor of two.
    pub fn exponent(&self, startup: f64) -> Option<f64> {
        let points = self.points(startup);
        let large: Vec<_> = points
            .iter()
            .copied()
            .filter(|&(cells, _)| cells >= SMALLEST_FITTED)
            .collect();
        slope(&large).or_else(|| slope(&points))
    }
}

fn slope(points: &[(f64, f64)]) -> Option<f64> {
    if points.last()?.0 < 2.0 * points[0].0 {
        return None;
    }
    let logs = || points.iter().map(|&(x, y)| (x.ln(), y.ln()));
    let mean = logs().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let (rise, run) = logs().fold((0.0, 0.0), |(rise, run), (x, y)| {
        (rise + (x - mean) * y, run + (x - mean).powi(2))
    });
    Some(rise / run)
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
        growth
            .exponent(startup)
            .map(|exponent| format!("{exponent:.3}"))
    }

    #[test]
    fn a_power_law_gives_its_exponent_whatever_the_cost_of_starting() {
        assert_eq!(
            exponent(&[100, 400, 10_000], 0.0, |area| 7 * area).unwrap(),
            "1.000"
        );
        assert_eq!(
            exponent(&[100, 400, 10_000], 1e4, |area| area * area.isqrt()).unwrap(),
            "1.500"
        );
    }

    #[test]
    fn the_fit_is_by_least_squares() {
        // In units of ln 10, the points are (2, 1), (3, 1) and (5, 4), and the
        // slope is 5 / (14 / 3).
        let time = |area| if area > 1000 { 10_000 } else { 10 };
        assert_eq!(exponent(&[100, 1000, 100_000], 0.0, time).unwrap(), "1.071");
    }

    #[test]
    fn small_maps_count_only_if_there_are_no_large_ones() {
        let with_overhead = |area: u64| area.max(100);
        assert_eq!(
            exponent(&[4, 100, 200], 0.0, with_overhead).unwrap(),
            "1.000"
        );
        assert_eq!(
            exponent(&[4, 16, 64], 0.0, |area| area * area).unwrap(),
            "2.000"
        );
        assert_eq!(
            [
                exponent(&[200, 399], 0.0, with_overhead),
                exponent(&[], 0.0, with_overhead)
            ],
            [None, None]
        );
    }

    #[test]
    fn a_point_is_the_geometric_mean_for_one_map_and_none_is_under_the_cost_of_starting() {
        let mut growth = Growth::default();
        for (cells, maps, time) in [(128, 2, 100), (200, 2, 400), (4, 1, 1)] {
            growth.record(cells, maps, time);
        }
        assert_eq!(format!("{:.3?}", growth.points(50.0)), "[(80.000, 75.000)]");
        assert_eq!(growth.points(1.0).len(), 1);
    }
}
