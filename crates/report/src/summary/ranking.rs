//! The table that ranks solvers, and the verdict above it. The terminal and the
//! page both show these.

use jailbreak_harness::text::{counted, grouped, nanoseconds, rounded};

use super::{Ratio, SolutionStats, Summary, Times};
use crate::saved::{Manifest, State, TimingRow, Unit};

/// A solver's or a program's place among those timed in the same unit.
pub struct Ranked<'a> {
    pub solution: &'a SolutionStats,
    pub times: Times,
    /// From 1. One that failed has none, and nor has one that declined maps and
    /// so did other work.
    pub rank: Option<usize>,
}

impl Summary {
    /// Those timed in `unit`, by geometric mean, and then those with no rank.
    pub fn ranking(&self, unit: Unit) -> Vec<Ranked<'_>> {
        let of_unit = self
            .solutions
            .iter()
            .filter(|solution| solution.unit == unit);
        let mut ranking: Vec<_> = of_unit
            .map(|solution| Ranked {
                solution,
                times: solution.times(None, None),
                rank: None,
            })
            .collect();
        let score = |times: &Times| {
            times
                .geometric_mean()
                .filter(|_| times.faults + times.declined == 0)
        };
        ranking.sort_by(|a, b| {
            score(&a.times)
                .unwrap_or(f64::MAX)
                .total_cmp(&score(&b.times).unwrap_or(f64::MAX))
        });
        for (rank, ranked) in (1..).zip(&mut ranking) {
            ranked.rank = score(&ranked.times).map(|_| rank);
        }
        ranking
    }

    /// [`Self::ranking`] as text: a row of titles, then a row for each.
    pub fn table(&self, unit: Unit, manifest: &Manifest) -> Vec<Vec<String>> {
        let (name, extra): (_, &[_]) = match unit {
            Unit::Map => ("solver", &["vs dijkstra"]),
            Unit::File | Unit::Part => ("program", &["start-up", "rest per map"]),
        };
        let titles = [
            &["rank", name, "geo. mean", "median", "p95", "maximum"],
            extra,
            &["result"],
        ]
        .concat();
        let rows = self
            .ranking(unit)
            .into_iter()
            .map(|ranked| ranked.cells(manifest));
        [titles.iter().map(|&title| title.into()).collect()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// A sentence for each program after the first, on its time over the
    /// first's.
    pub fn program_ratios(&self) -> Vec<String> {
        let mut programs = self
            .solutions
            .iter()
            .filter(|solution| solution.unit == Unit::File);
        let Some(first) = programs.next().filter(|first| !first.failed) else {
            return Vec::new();
        };
        let sentence = |program: &SolutionStats| {
            let ratio =
                Ratio::estimate_independent(&program.against_first).filter(|_| !program.failed)?;
            let (interval, conclusion) = match ratio.interval {
                Some((low, high)) => (
                    format!("99% interval {low:.3} to {high:.3}"),
                    if low > 1.0 {
                        "slower"
                    } else if high < 1.0 {
                        "faster"
                    } else {
                        "no clear difference"
                    },
                ),
                None => ("no interval".into(), "raise --count to tell"),
            };
            let files = counted(program.against_first.len(), "file");
            Some(format!(
                "{} / {}: {:.3} ({interval}, on {files}): {conclusion}",
                program.name, first.name, ratio.value
            ))
        };
        programs.filter_map(sentence).collect()
    }

    /// One sentence on what the answers were checked against.
    pub fn coverage(&self) -> String {
        let checks: Vec<String> = self
            .checks
            .iter()
            .map(|(check, &cases)| format!("{check} {}", grouped(cases)))
            .collect();
        if checks.is_empty() {
            String::new()
        } else {
            format!("Maps covered by each check: {}.", checks.join(", "))
        }
    }

    /// Up to `most` of the failures, taking one from each solution in turn so
    /// that none hides another's.
    pub fn first_failures(&self, most: usize) -> Vec<&TimingRow> {
        let earlier = |index: usize| {
            self.failures[..index]
                .iter()
                .filter(|row| row.solver == self.failures[index].solver)
                .count()
        };
        let mut order: Vec<usize> = (0..self.failures.len()).collect();
        order.sort_by_key(|&index| earlier(index));
        order
            .into_iter()
            .take(most)
            .map(|index| &self.failures[index])
            .collect()
    }

    /// Why the absence of findings shows nothing, if that is so.
    pub fn doubt(&self) -> Option<String> {
        let declined: u64 = self
            .solutions
            .iter()
            .map(|solution| solution.times(None, None).declined)
            .sum();
        (declined > 0 && declined == self.rows).then(|| {
            "every map was declined, so nothing was timed; add a solver or lower --size".into()
        })
    }

    /// One sentence on whether all is well.
    pub fn verdict(&self, manifest: &Manifest) -> String {
        let maps = if manifest.state == State::Finished {
            counted(self.cases, "map")
        } else {
            format!(
                "{} of {} (the run is unfinished)",
                grouped(self.cases),
                counted(manifest.cases, "map")
            )
        };
        let failed: Vec<&str> = self
            .solutions
            .iter()
            .filter(|each| each.failed)
            .map(|each| &*each.name)
            .collect();
        match (self.findings, &failed[..]) {
            (0, _) if manifest.cases == 0 => {
                "This shard has no maps: they are assigned in groups of up to 100.".into()
            }
            (0, _) if self.doubt().is_some() => format!("Nothing answered any of {maps}."),
            (0, _) => format!("Every answer is right on {maps}."),
            (findings, []) => format!(
                "The checks disagree in {} on {maps}.",
                counted(findings, "solve")
            ),
            (findings, _) => {
                format!(
                    "{} failed: {} on {maps}.",
                    failed.join(" and "),
                    counted(findings, "failure")
                )
            }
        }
    }
}

impl Ranked<'_> {
    fn cells(&self, manifest: &Manifest) -> Vec<String> {
        let Self {
            solution,
            times,
            rank,
        } = self;
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
        let time = |time: Option<f64>| or_dash(time.map(nanoseconds));
        let mut cells = vec![
            or_dash(rank.map(|rank| rank.to_string())),
            solution.name.to_string(),
        ];
        cells.extend(
            [
                times.geometric_mean(),
                times.quantile(0.5),
                times.quantile(0.95),
                times.longest(),
            ]
            .map(time),
        );
        if solution.unit == Unit::Map {
            cells.push(or_dash(
                times
                    .ratio_to_reference()
                    .map(|ratio| format!("{}×", rounded(1.0 / ratio))),
            ));
        } else {
            let startup = solution.startup(manifest);
            cells.extend([Some(startup), times.per_map(startup)].map(time));
        }
        cells.push(match (times.faults, times.declined) {
            (0, 0) => "right".into(),
            (0, declined) => format!("declined {}", grouped(declined)),
            (faults, _) => format!("FAILED {}", grouped(faults)),
        });
        cells
    }
}
