//! The table that ranks solvers or programs. The terminal and the page both
//! show it.

use jailbreak_harness::text::{grouped, nanoseconds, rounded};

use super::gather::Summary;
use super::solution::SolutionStats;
use super::times::Times;
use crate::saved::{Manifest, Unit};

/// A solver's or a program's place among those timed in the same unit.
pub struct Ranked<'a> {
    pub solution: &'a SolutionStats,
    pub times: Times,
    /// Its place, from 1. A solution that failed has none, and nor has one that
    /// declined maps and so did less work.
    pub rank: Option<usize>,
}

impl Summary {
    /// The solutions timed in `unit`, fastest first, and then those with no rank.
    pub fn ranking(&self, unit: Unit) -> Vec<Ranked<'_>> {
        let mut ranking: Vec<_> = self.timed_in(unit).map(Ranked::unranked).collect();
        ranking.sort_by(|a, b| a.sort_key().total_cmp(&b.sort_key()));
        for (rank, entry) in (1..).zip(&mut ranking) {
            if entry.score().is_some() {
                entry.rank = Some(rank);
            }
        }
        ranking
    }

    /// [`Self::ranking`] as text: a row of titles, then a row for each.
    pub fn table(&self, unit: Unit, manifest: &Manifest) -> Vec<Vec<String>> {
        let mut rows = vec![titles(unit, manifest)];
        for entry in self.ranking(unit) {
            let mut cells = entry.cells(manifest);
            cells.push(result_cell(&entry.times, self.unchecked(manifest)));
            rows.push(cells);
        }
        rows
    }
}

/// The titles of [`Summary::table`].
fn titles(unit: Unit, manifest: &Manifest) -> Vec<String> {
    let per_case = format!("per {}", manifest.settings.subject().case_noun());
    let middle: &[&str] = match unit {
        Unit::Map => &[
            "solver",
            "geo. mean",
            "median",
            "p95",
            "slowest",
            "vs dijkstra",
        ],
        Unit::File | Unit::Part | Unit::Extra => &[
            "program", "total", "start-up", &per_case, "growth", "memory",
        ],
    };
    let titles = [&["rank"], middle, &["result"]].concat();
    titles.into_iter().map(String::from).collect()
}

impl<'a> Ranked<'a> {
    fn unranked(solution: &'a SolutionStats) -> Self {
        Self {
            solution,
            times: solution.all_times(),
            rank: None,
        }
    }

    /// The time by which it is ranked, if it can be.
    fn score(&self) -> Option<f64> {
        if self.times.failures > 0 || self.times.declined > 0 {
            return None;
        }
        match self.solution.unit {
            Unit::Map => self.times.geometric_mean(),
            Unit::File | Unit::Part | Unit::Extra => Some(self.times.total),
        }
    }

    fn sort_key(&self) -> f64 {
        self.score().unwrap_or(f64::MAX)
    }

    fn cells(&self, manifest: &Manifest) -> Vec<String> {
        let mut cells = vec![
            or_dash(self.rank.map(|rank| rank.to_string())),
            self.solution.name.to_string(),
        ];
        cells.extend(match self.solution.unit {
            Unit::Map => self.solver_cells(manifest),
            Unit::File | Unit::Part | Unit::Extra => self.program_cells(manifest),
        });
        cells
    }

    fn solver_cells(&self, manifest: &Manifest) -> [String; 5] {
        let times = &self.times;
        let slowest = self.solution.slowest_input(manifest);
        [
            time_cell(times.geometric_mean()),
            time_cell(times.quantile(0.5)),
            time_cell(times.quantile(0.95)),
            time_cell(slowest.map(|row| row.nanoseconds as f64)),
            or_dash(times.speed_up().map(|factor| rounded(factor) + "×")),
        ]
    }

    fn program_cells(&self, manifest: &Manifest) -> [String; 5] {
        let Self {
            solution, times, ..
        } = self;
        let startup = solution.startup(manifest);
        let exponent = solution.growth(manifest).exponent();
        // The times of a program that failed leave out some files.
        let has_all_times = self.rank.is_some();
        [
            time_cell(has_all_times.then_some(times.total)),
            time_cell((startup > 0.0).then_some(startup)),
            time_cell(times.per_map(startup).filter(|_| has_all_times)),
            or_dash(exponent.map(|exponent| format!("n^{exponent:.2}"))),
            or_dash(solution.peak_memory().map(megabytes)),
        ]
    }
}

fn megabytes(bytes: u64) -> String {
    /// A new process counts the few megabytes of the one that started it.
    const LEAST_MEASURED: f64 = 8.0;
    let megabytes = bytes as f64 / f64::from(1 << 20);
    if megabytes < LEAST_MEASURED {
        format!("< {LEAST_MEASURED} MB")
    } else {
        rounded(megabytes) + " MB"
    }
}

fn result_cell(times: &Times, unchecked: u64) -> String {
    if times.failures > 0 {
        format!("FAILED {}", grouped(times.failures))
    } else if times.declined > 0 {
        format!("declined {}", grouped(times.declined))
    } else if unchecked > 0 {
        format!("unchecked {}", grouped(unchecked))
    } else {
        "right".into()
    }
}

fn time_cell(time: Option<f64>) -> String {
    or_dash(time.map(nanoseconds))
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".into())
}
