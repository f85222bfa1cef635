//! Why a program is too slow. It is timed on the same number of cells three
//! ways: in small random maps, in large random maps, and in the maps that it is
//! slow on.

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_fuzz::diagnose::Cause;
use jailbreak_harness::text::{duration, grouped};
use jailbreak_harness::{Result, Verdict};

use super::cause::{MapCause, MapExperiments, Mistake};
use crate::test_file::TestFile;
use crate::themes::family_named;

const SMALL_SIDE: usize = 20;
const SMALL_AREA: usize = SMALL_SIDE * SMALL_SIDE;

/// One in so many of the counterexample's maps is timed, up to [`MOST_MAPS`].
const TIMED_PARTS: usize = 10;
const MOST_MAPS: usize = 4;

/// Maps that add up to no more than this are too like the small ones to show
/// that size makes no difference.
const LEAST_CELLS: usize = 4 * SMALL_AREA;

/// A smaller ratio between two times could come from caches or from noise.
const CLEAR_RATIO: f64 = 3.0;

/// Two times within this ratio count as alike.
const ALIKE_RATIO: f64 = 1.5;

/// Every run may take at least this share of the time limit.
const LEAST_TIME_FACTOR: f64 = 0.1;

/// Shorter times cannot be compared. Windows counts CPU time in steps of 16 ms,
/// and a difference has two such errors.
const RESOLUTION: Duration = Duration::from_millis(if cfg!(windows) { 32 } else { 2 });

const SEARCH_ORDER: &str = "take cells in order of their doors: floor on the \
                            front of a deque and doors on the back, or a min-heap";

/// The times for `cells` cells, less the program's start-up.
struct Timings {
    cells: usize,
    small: Duration,
    large: Duration,
    /// The same as `large`, if that already explains the failure.
    own: Duration,
}

pub(super) fn cause(experiments: &mut MapExperiments<'_>) -> Result<Option<MapCause>> {
    let Some(timings) = measure(experiments)? else {
        return Ok(None);
    };
    let cause = timings.cause(experiments.failure.run.time);
    if cause.is_none() {
        let own = duration(timings.own);
        experiments.observe(format!("{}; these maps take {own}", timings.by_size()));
    }
    Ok(cause)
}

/// `None` if a run goes wrong, or the budget is spent.
fn measure(experiments: &mut MapExperiments<'_>) -> Result<Option<Timings>> {
    let maps = &experiments.failure.test.maps;
    let own_maps = &maps[..maps.len().div_ceil(TIMED_PARTS).min(MOST_MAPS)];
    let cells: usize = own_maps.iter().map(Map::area).sum();
    let Some(mut stopwatch) = Stopwatch::start(experiments)? else {
        return Ok(None);
    };

    let small_sizes = vec![(SMALL_SIDE, SMALL_SIDE); cells.div_ceil(SMALL_AREA)];
    let Some(small) = stopwatch.time(random_maps(small_sizes))? else {
        return Ok(None);
    };
    let own_sizes = own_maps.iter().map(|map| (map.height(), map.width()));
    let Some(large) = stopwatch.time(random_maps(own_sizes))? else {
        return Ok(None);
    };
    let own = if large >= small.mul_f64(CLEAR_RATIO) {
        Some(large)
    } else {
        stopwatch.time(own_maps.to_vec())?
    };
    Ok(own.map(|own| Timings {
        cells,
        small,
        large,
        own,
    }))
}

/// Times one file after another. Each runs only until it is clearly slower than
/// the one before.
struct Stopwatch<'e, 'a> {
    experiments: &'e mut MapExperiments<'a>,
    startup: Duration,
    longest: Duration,
}

impl<'e, 'a> Stopwatch<'e, 'a> {
    /// Measures the start-up, on the smallest map.
    fn start(experiments: &'e mut MapExperiments<'a>) -> Result<Option<Self>> {
        let mut stopwatch = Self {
            experiments,
            startup: Duration::ZERO,
            longest: Duration::MAX,
        };
        let startup = stopwatch.whole_time(random_maps([(2, 2)]))?;
        Ok(startup.map(|startup| Self {
            startup,
            ..stopwatch
        }))
    }

    /// Less the start-up.
    fn time(&mut self, maps: Vec<Map>) -> Result<Option<Duration>> {
        let Some(whole) = self.whole_time(maps)? else {
            return Ok(None);
        };
        let time = whole.saturating_sub(self.startup).max(RESOLUTION);
        self.longest = self.startup + time.mul_f64(CLEAR_RATIO + 1.0);
        Ok(Some(time))
    }

    fn whole_time(&mut self, maps: Vec<Map>) -> Result<Option<Duration>> {
        // The failing run was stopped at the limit.
        let limit = self.experiments.failure.run.time;
        let time_factor = self.longest.div_duration_f64(limit);
        let time_factor = time_factor.clamp(LEAST_TIME_FACTOR, 1.0);
        let options = self.experiments.options().with_time_factor(time_factor);
        let run = self.experiments.run_with(&TestFile::new(maps), options)?;
        let timed = run.filter(|run| run.finished() || run.verdict == Verdict::TimeLimit);
        Ok(timed.map(|run| run.time))
    }
}

impl Timings {
    fn by_size(&self) -> String {
        format!(
            "{} cells take {} or more in large random maps, and {} in small ones",
            grouped(self.cells),
            duration(self.large),
            duration(self.small)
        )
    }

    fn cause(&self, limit: Duration) -> Option<MapCause> {
        let size_ratio = self.large.div_duration_f64(self.small);
        let layout_ratio = self.own.div_duration_f64(self.large);
        if size_ratio >= CLEAR_RATIO {
            return Some(Cause::new(
                Mistake::Superlinear,
                "does more work for each cell the larger the map is",
                self.by_size(),
                format!(
                    "search three times in all, with constant work for each \
                     cell, and {SEARCH_ORDER}"
                ),
            ));
        }
        if layout_ratio >= CLEAR_RATIO {
            return Some(Cause::new(
                Mistake::RepeatedWork,
                "visits the same cells many times on some layouts",
                format!(
                    "these maps take at least {layout_ratio:.0} times as long \
                     as random maps of their size"
                ),
                SEARCH_ORDER,
            ));
        }
        if size_ratio <= 1.0 / CLEAR_RATIO {
            return Some(Cause::new(
                Mistake::CostPerCase,
                "has a large cost for each case, whatever its size",
                self.by_size(),
                "allocate and reset only what the map needs",
            ));
        }
        let are_alike = size_ratio < ALIKE_RATIO && layout_ratio < ALIKE_RATIO;
        (are_alike && self.can_show_likeness(limit)).then(|| {
            Cause::new(
                Mistake::ConstantFactor,
                "spends too long on each cell, whatever the map",
                self.by_size(),
                "use plain arrays and a deque, and read the input in bulk",
            )
        })
    }

    /// Times are also alike if they are all too short to measure, or all cut
    /// off at the limit.
    fn can_show_likeness(&self, limit: Duration) -> bool {
        self.cells > LEAST_CELLS && self.small > RESOLUTION && self.large < limit / 2
    }
}

fn random_maps(sizes: impl IntoIterator<Item = (usize, usize)>) -> Vec<Map> {
    let noise = family_named("noise");
    (0..)
        .zip(sizes)
        .map(|(seed, (height, width))| noise.generate(height, width, seed).map)
        .collect()
}
