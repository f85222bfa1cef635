//! How time grows with the size of the input.

use std::collections::BTreeMap;

use super::times::{less_startup, log_time};
use crate::saved::{TimingRow, Unit};

/// On smaller inputs, fixed costs hide the growth. So the fit takes the sizes
/// within this factor of the largest.
const FITTED_SPAN: f64 = 20.0;

/// It takes at least so many points, if there are so many.
const LEAST_POINTS_FITTED: usize = 3;

/// A fit needs a largest size that is at least this many times its smallest.
const LEAST_SPAN: f64 = 1.9;

/// Four of these bands make a factor of ten. Band `n` ends at 10^(n/4).
pub fn fine_band(size: u64) -> u32 {
    (4.0 * (size.max(1) as f64).log10()).ceil() as u32
}

/// Times gathered by size.
#[derive(Clone, Debug, Default)]
pub(super) struct Growth {
    /// The key is the [`fine_band`] of one case.
    buckets: BTreeMap<u32, Bucket>,
    /// From this band on, the slowest runs have no times.
    first_failed_band: Option<u32>,
}

/// Sums over the rows whose cases are of about one size.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    rows: f64,
    cases: f64,
    size: f64,
    time: f64,
    log_time: f64,
}

/// A point for each size, smallest first.
#[derive(Clone, Debug, Default)]
pub struct GrowthCurve {
    pub points: Vec<GrowthPoint>,
}

/// The mean size of some cases, and the time for one of them.
#[derive(Clone, Copy, Debug)]
pub struct GrowthPoint {
    pub size: f64,
    pub nanoseconds: f64,
    /// The share of the measured time that is not start-up. The smaller it is, the
    /// more an error in the start-up time matters.
    net_share: f64,
}

impl Growth {
    pub fn record(&mut self, row: &TimingRow) {
        let bucket = self.buckets.entry(band_of(row)).or_default();
        bucket.rows += 1.0;
        bucket.cases += row.maps as f64;
        bucket.size += row.cells as f64;
        bucket.time += row.nanoseconds as f64;
        bucket.log_time += log_time(row.nanoseconds);
    }

    /// Leaves out the size of `failure`, and all greater ones.
    pub fn end_before(&mut self, failure: &TimingRow) {
        let band = band_of(failure);
        self.first_failed_band = Some(self.first_failed_band.map_or(band, |first| first.min(band)));
    }

    /// `startup` comes off each timed run.
    pub fn curve(&self, unit: Unit, startup: f64) -> GrowthCurve {
        let buckets = self
            .buckets
            .range(..self.first_failed_band.unwrap_or(u32::MAX));
        let points = buckets.filter_map(|(_, bucket)| bucket.point(unit, startup));
        GrowthCurve {
            points: points.collect(),
        }
    }
}

fn band_of(row: &TimingRow) -> u32 {
    fine_band(row.cells / row.maps)
}

impl Bucket {
    /// Returns `None` if the time cannot be told apart from `startup`.
    fn point(&self, unit: Unit, startup: f64) -> Option<GrowthPoint> {
        let time_per_row = match unit {
            // An elapsed time may include an interruption, which would ruin a sum.
            Unit::Map => (self.log_time / self.rows).exp(),
            Unit::File | Unit::Part => self.time / self.rows,
        };
        let net_time = less_startup(time_per_row, startup)?;
        Some(GrowthPoint {
            size: (self.size / self.cases).max(1.0),
            nanoseconds: net_time * self.rows / self.cases,
            net_share: net_time / time_per_row,
        })
    }
}

impl GrowthCurve {
    /// The `k` for which time is most nearly proportional to size^k on the larger
    /// inputs. Returns `None` unless their sizes span a factor of about two.
    pub fn exponent(&self) -> Option<f64> {
        let largest = self.points.last()?.size;
        let too_small = self
            .points
            .partition_point(|point| point.size * FITTED_SPAN < largest);
        let first = too_small.min(self.points.len().saturating_sub(LEAST_POINTS_FITTED));
        let fitted = &self.points[first..];
        (largest >= LEAST_SPAN * fitted[0].size).then(|| log_log_slope(fitted))
    }
}

/// The slope of log time against log size, by weighted least squares.
fn log_log_slope(points: &[GrowthPoint]) -> f64 {
    let total_weight: f64 = points.iter().map(GrowthPoint::weight).sum();
    let sum: f64 = points
        .iter()
        .map(|point| point.weight() * point.size.ln())
        .sum();
    let mean = sum / total_weight;
    let mut sum_of_products = 0.0;
    let mut sum_of_squares = 0.0;
    for point in points {
        let deviation = point.size.ln() - mean;
        sum_of_products += point.weight() * deviation * point.nanoseconds.ln();
        sum_of_squares += point.weight() * deviation.powi(2);
    }
    sum_of_products / sum_of_squares
}

impl GrowthPoint {
    /// The reciprocal of the variance of its log time, up to a constant.
    fn weight(&self) -> f64 {
        self.net_share.powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(maps: u64, area: u64, nanoseconds: u64) -> TimingRow {
        TimingRow {
            maps,
            cells: maps * area,
            nanoseconds,
            ..TimingRow::default()
        }
    }

    /// The exponent, to three decimals, of files of four maps with these areas.
    fn exponent(areas: &[u64], startup: u64, time_per_map: fn(u64) -> u64) -> Option<String> {
        let mut growth = Growth::default();
        for &area in areas.iter().chain(areas) {
            growth.record(&file(4, area, startup + 4 * time_per_map(area)));
        }
        let exponent = growth.curve(Unit::File, startup as f64).exponent()?;
        Some(format!("{exponent:.3}"))
    }

    /// A time that is linear, but never under a fixed cost.
    fn with_overhead(area: u64) -> u64 {
        area.max(500)
    }

    #[test]
    fn a_power_law_gives_its_exponent_whatever_the_cost_of_starting() {
        let areas = [100, 400, 10_000];
        let linear = exponent(&areas, 0, |area| 7 * area);
        assert_eq!(linear.unwrap(), "1.000");
        let steeper = exponent(&areas, 10_000, |area| area * area.isqrt());
        assert_eq!(steeper.unwrap(), "1.500");
    }

    #[test]
    fn the_fit_is_by_least_squares() {
        // In units of ln 10, the points are (2, 1), (3, 1) and (5, 4), and the
        // slope is 5 / (14 / 3).
        let areas = [100, 1000, 100_000];
        let fit = exponent(&areas, 0, |area| if area > 1000 { 10_000 } else { 10 });
        assert_eq!(fit.unwrap(), "1.071");
    }

    #[test]
    fn the_fixed_costs_of_small_maps_do_not_flatten_the_fit() {
        let areas = [4, 30, 100, 300, 1000, 3000, 10_000];
        assert_eq!(exponent(&areas, 0, with_overhead).unwrap(), "1.000");
    }

    #[test]
    fn sizes_within_a_factor_of_two_give_no_exponent() {
        assert_eq!(exponent(&[200, 350], 0, with_overhead), None);
        assert_eq!(exponent(&[], 0, with_overhead), None);
    }

    #[test]
    fn a_point_is_the_mean_for_one_map_less_the_cost_of_starting() {
        let mut growth = Growth::default();
        growth.record(&file(2, 60, 100));
        growth.record(&file(6, 100, 400));
        // This time cannot be told apart from the cost, so it has no point.
        growth.record(&file(1, 4, 60));
        let [point] = growth.curve(Unit::File, 50.0).points[..] else {
            panic!("there must be one point");
        };
        assert!((point.size - 90.0).abs() < 1e-9);
        assert!((point.nanoseconds - 50.0).abs() < 1e-9);
    }

    #[test]
    fn a_size_at_which_some_run_failed_has_no_point() {
        let mut growth = Growth::default();
        for area in [10, 100, 1000] {
            growth.record(&file(1, area, area));
        }
        growth.end_before(&file(1, 99, 0));
        assert_eq!(growth.curve(Unit::File, 0.0).points.len(), 1);
    }
}
