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
    /// The solutions timed in `unit` by geometric mean, and then those with no
    /// rank.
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
        let mut rows = vec![titles(unit)];
        for entry in self.ranking(unit) {
            rows.push(entry.cells(manifest));
        }
        rows
    }
}

/// The titles of [`Ranked::cells`].
fn titles(unit: Unit) -> Vec<String> {
    let is_solver = unit == Unit::Map;
    let name = if is_solver { "solver" } else { "program" };
    let mut titles = vec!["rank", name, "geo. mean", "median", "p95", "maximum"];
    if is_solver {
        titles.push("vs dijkstra");
    } else {
        titles.extend(["start-up", "rest per map"]);
    }
    titles.push("result");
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
        self.times.geometric_mean()
    }

    fn sort_key(&self) -> f64 {
        self.score().unwrap_or(f64::MAX)
    }

    fn cells(&self, manifest: &Manifest) -> Vec<String> {
        let times = &self.times;
        let mut cells = vec![
            or_dash(self.rank.map(|rank| rank.to_string())),
            self.solution.name.to_string(),
            time_cell(times.geometric_mean()),
            time_cell(times.quantile(0.5)),
            time_cell(times.quantile(0.95)),
            time_cell(times.longest()),
        ];
        if self.solution.unit == Unit::Map {
            let speed_up = times.speed_up().map(|factor| rounded(factor) + "×");
            cells.push(or_dash(speed_up));
        } else {
            let startup = self.solution.startup(manifest);
            cells.push(nanoseconds(startup));
            cells.push(time_cell(times.per_map(startup)));
        }
        cells.push(result_cell(times));
        cells
    }
}

fn result_cell(times: &Times) -> String {
    if times.failures > 0 {
        format!("FAILED {}", grouped(times.failures))
    } else if times.declined > 0 {
        format!("declined {}", grouped(times.declined))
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
