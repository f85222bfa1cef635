//! How time grows with the size of the input.

use std::collections::BTreeMap;

use super::timed_files::TimedFile;
use super::times::{less_startup, log_time};
use crate::saved::TimingRow;

/// On smaller inputs, fixed costs hide the growth. So the fit takes the sizes
/// within this factor of the largest.
const FITTED_SPAN: f64 = 5.0;

/// It takes at least so many points, if there are so many.
const LEAST_POINTS_FITTED: usize = 3;

/// With fewer, start-up must leave this share of each time, or its error would
/// decide the fit.
const LEAST_SHARE_OF_FEW: f64 = 0.5;

/// The same holds for the largest size, at this share.
const LEAST_SHARE_OF_LARGEST: f64 = 0.4;

/// One run makes a point only if start-up leaves this share of it. More runs need
/// less, as their noise averages out.
const LEAST_SHARE_OF_ONE_RUN: f64 = 0.8;

/// A fit needs a largest size that is at least this many times its smallest.
const LEAST_SPAN: f64 = 1.9;

/// Each size leaves out the longest of so many files, which is where a run that the
/// machine held up lands.
const FILES_PER_OUTLIER: usize = 16;

/// When the control loses 1%, a typical program loses this share of 1%.
const USUAL_SENSITIVITY: f64 = 0.7;

/// Four of these bands make a factor of ten. Band `n` ends at 10^(n/4).
pub fn fine_band(size: u64) -> u32 {
    (4.0 * (size.max(1) as f64).log10()).ceil() as u32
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

/// A solver's times, gathered by the [`fine_band`] of their maps.
#[derive(Clone, Debug, Default)]
pub(super) struct SolverGrowth(BTreeMap<u32, SolverSums>);

#[derive(Clone, Copy, Debug, Default)]
struct SolverSums {
    solves: f64,
    cells: f64,
    log_time: f64,
}

impl SolverGrowth {
    pub fn record(&mut self, row: &TimingRow) {
        let sums = self.0.entry(fine_band(row.cells)).or_default();
        sums.solves += 1.0;
        sums.cells += row.cells as f64;
        sums.log_time += log_time(row.nanoseconds);
    }

    /// Each time is a geometric mean, which an interrupted solve hardly moves.
    pub fn curve(&self) -> GrowthCurve {
        let points = self.0.values().map(|sums| GrowthPoint {
            size: (sums.cells / sums.solves).max(1.0),
            nanoseconds: (sums.log_time / sums.solves).exp(),
            net_share: 1.0,
        });
        GrowthCurve {
            points: points.collect(),
        }
    }
}

/// A program's run, at the usual speed of the machine.
struct SteadiedRun {
    cases: f64,
    size: f64,
    nanoseconds: f64,
}

impl GrowthCurve {
    /// A program's curve for the [`fine_band`]s below `end_band`. `startup` comes off
    /// each of the `files`.
    pub(super) fn of_program(files: &[TimedFile], startup: f64, end_band: u32) -> Self {
        let controls = files
            .iter()
            .filter_map(|file| file.usage.control_nanoseconds);
        let usual_control =
            controls.clone().map(|time| time as f64).sum::<f64>() / controls.count() as f64;

        let mut bands: BTreeMap<u32, Vec<SteadiedRun>> = BTreeMap::new();
        for file in files {
            let control = file.usage.control_nanoseconds.filter(|&time| time > 0);
            let slowdown = control.map_or(1.0, |time| time as f64 / usual_control);
            let band = bands.entry(fine_band(file.cells / file.maps)).or_default();
            band.push(SteadiedRun {
                cases: file.maps as f64,
                size: file.cells as f64,
                nanoseconds: file.nanoseconds / slowdown.powf(USUAL_SENSITIVITY),
            });
        }
        let points = bands
            .range_mut(..end_band)
            .filter_map(|(_, runs)| mean_point(runs, startup));
        Self {
            points: points.collect(),
        }
    }

    /// The `k` for which time is most nearly proportional to size^k on the larger
    /// inputs. Returns `None` unless enough sizes stand out from start-up.
    pub fn exponent(&self) -> Option<f64> {
        let last = self.points.last();
        let largest = last
            .filter(|point| point.net_share >= LEAST_SHARE_OF_LARGEST)?
            .size;
        let too_small = self
            .points
            .partition_point(|point| point.size * FITTED_SPAN < largest);
        let first = too_small.min(self.points.len().saturating_sub(LEAST_POINTS_FITTED));
        let fitted = &self.points[first..];
        let is_wide = largest >= LEAST_SPAN * fitted[0].size;
        let is_sound =
            fitted.len() >= LEAST_POINTS_FITTED || fitted[0].net_share >= LEAST_SHARE_OF_FEW;
        (is_wide && is_sound).then(|| log_log_slope(fitted))
    }
}

/// Returns `None` if the time cannot be told apart from `startup`.
fn mean_point(runs: &mut Vec<SteadiedRun>, startup: f64) -> Option<GrowthPoint> {
    runs.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    // Adding half the divisor rounds to the nearest whole run.
    let outliers = (runs.len() + FILES_PER_OUTLIER / 2) / FILES_PER_OUTLIER;
    runs.truncate(runs.len() - outliers);

    let cases: f64 = runs.iter().map(|run| run.cases).sum();
    let size: f64 = runs.iter().map(|run| run.size).sum();
    let time: f64 = runs.iter().map(|run| run.nanoseconds).sum();
    let count = runs.len() as f64;
    let net_time = less_startup(time, startup * count)?;
    let is_clear = net_time / time >= LEAST_SHARE_OF_ONE_RUN / count.sqrt();
    is_clear.then(|| GrowthPoint {
        size: (size / cases).max(1.0),
        nanoseconds: net_time / cases,
        net_share: net_time / time,
    })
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
    use crate::saved::Usage;

    fn file(maps: u64, area: u64, nanoseconds: u64) -> TimedFile {
        TimedFile {
            case: 1,
            repeat: 1,
            family: "maze".into(),
            maps,
            cells: maps * area,
            nanoseconds: nanoseconds as f64,
            usage: Usage::default(),
        }
    }

    /// Eight files of four maps for each of these areas.
    fn files(areas: &[u64], startup: u64, time_per_map: fn(u64) -> u64) -> Vec<TimedFile> {
        let areas = areas.repeat(8).into_iter();
        areas
            .map(|area| file(4, area, startup + 4 * time_per_map(area)))
            .collect()
    }

    /// To three decimals.
    fn exponent_of(files: &[TimedFile], startup: u64) -> Option<String> {
        let exponent = GrowthCurve::of_program(files, startup as f64, u32::MAX).exponent()?;
        Some(format!("{exponent:.3}"))
    }

    fn exponent(areas: &[u64], startup: u64, time_per_map: fn(u64) -> u64) -> Option<String> {
        exponent_of(&files(areas, startup, time_per_map), startup)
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
    fn two_sizes_give_no_exponent_if_start_up_is_most_of_their_time() {
        assert_eq!(exponent(&[100, 200], 1000, |area| area), None);
        assert_eq!(exponent(&[100, 200], 100, |area| area).unwrap(), "1.000");
    }

    #[test]
    fn neither_a_run_that_was_held_up_nor_a_slow_spell_changes_the_fit() {
        let mut files = files(&[100, 200, 400], 0, |area| 1000 * area);
        files[0].nanoseconds *= 100.0;
        for file in &mut files {
            let slowdown: f64 = if file.cells == 1600 { 2.0 } else { 1.0 };
            file.nanoseconds *= slowdown.powf(USUAL_SENSITIVITY);
            file.usage.control_nanoseconds = Some(1000 * slowdown as u64);
        }
        assert_eq!(exponent_of(&files, 0).unwrap(), "1.000");
    }

    #[test]
    fn a_point_is_the_mean_for_one_map_less_the_cost_of_starting() {
        // The last time cannot be told apart from the cost, so it has no point.
        let files = [file(2, 60, 100), file(6, 100, 400), file(1, 4, 60)];
        let [point] = GrowthCurve::of_program(&files, 50.0, u32::MAX).points[..] else {
            panic!("there must be one point");
        };
        assert!((point.size - 90.0).abs() < 1e-9);
        assert!((point.nanoseconds - 50.0).abs() < 1e-9);
    }

    #[test]
    fn the_curve_stops_before_its_end_band() {
        let files = files(&[10, 100, 1000], 0, |area| area);
        assert_eq!(
            GrowthCurve::of_program(&files, 0.0, fine_band(99))
                .points
                .len(),
            1
        );
    }
}
