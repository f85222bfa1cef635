//! The cards that show single cases: failures and the slowest inputs.

use std::fs::File;

use jailbreak_builtin::drawing::picture;
use jailbreak_core::{Map, Reader};
use jailbreak_gen::Family;
use jailbreak_harness::text::{counted, nanoseconds};
use jailbreak_report::saved::{
    FAILURES, Manifest, RunFolder, SLOWEST, TimingRow, Unit, saved_input,
};
use jailbreak_report::summary::Summary;
use maud::{Markup, html};

use crate::replay;

// These three bound the size of the page and the memory needed to make it,
// whatever the run.
const MOST_CARDS: usize = 6;
const LONGEST_SIDE_SHOWN: usize = 128;
const MOST_CELLS_LOADED: usize = 1 << 25;

/// The run whose cases are shown.
pub(super) struct Cases<'a> {
    pub summary: &'a Summary,
    pub manifest: &'a Manifest,
    pub folder: RunFolder<'a>,
}

impl Cases<'_> {
    /// The section on the first failures, if there are any.
    pub fn failures(&self) -> Markup {
        let rows = self.summary.first_failures(MOST_CARDS);
        if rows.is_empty() {
            return Markup::default();
        }
        let all_failures = counted(self.summary.findings, "failure");
        html! {
            h2 { "Failures" }
            p {
                "These are " (rows.len()) " of " (all_failures) ". "
                "All are rows of timings.csv or breakdown.csv."
            }
            .cards.maps {
                @for row in rows {
                    (self.card(row, &row.describe_failure()))
                }
            }
        }
    }

    /// The section on each program's slowest file, if any was timed again.
    pub fn slowest_files(&self) -> Markup {
        let programs = self.summary.timed_in(Unit::File);
        let rows = programs.filter_map(|program| program.slowest_input(self.manifest));
        let explanation = "Each program's longest runs were timed again. This is the \
                           slowest file, going by the least of its times.";
        self.slowest("Slowest inputs", explanation, &rows.collect::<Vec<_>>())
    }

    /// The section on each solver's slowest map, if any was timed.
    pub fn slowest_maps(&self) -> Markup {
        let solvers = self.summary.timed_in(Unit::Map);
        let rows = solvers.filter_map(|solver| {
            let timed_again = solver.slowest_input(self.manifest);
            timed_again.or_else(|| solver.slowest.first().cloned())
        });
        let explanation = if self.manifest.slowest.is_empty() {
            "Each solver's longest solve. It was not timed again, so the \
             system may have interrupted it."
        } else {
            "Each solver's longest solves were timed again. This is the \
             slowest, going by the least of its times."
        };
        self.slowest("Slowest maps", explanation, &rows.collect::<Vec<_>>())
    }

    fn slowest(&self, heading: &str, explanation: &str, rows: &[TimingRow]) -> Markup {
        html! {
            @if !rows.is_empty() {
                h2 { (heading) }
                p { (explanation) }
                .cards.maps {
                    @for row in rows.iter().take(MOST_CARDS) {
                        (self.card(row, &nanoseconds(row.nanoseconds as f64)))
                    }
                }
            }
        }
    }

    fn card(&self, row: &TimingRow, outcome: &str) -> Markup {
        let command = replay::command(self.manifest, self.folder, row);
        html! {
            figure {
                h3 { (row.solver) ": " (outcome) }
                p { (row.describe_input(self.manifest.settings.subject())) }
                @if let Some(map) = self.map_to_show(row) {
                    (picture::excerpt(&map, LONGEST_SIDE_SHOWN))
                }
                @if let Some(command) = command {
                    code { (command) }
                }
            }
        }
    }

    fn map_to_show(&self, row: &TimingRow) -> Option<Map> {
        if row.height.saturating_mul(row.width) > MOST_CELLS_LOADED {
            return None;
        }
        match row.unit {
            Unit::Map => self.single_map(row),
            Unit::File | Unit::Extra => self.failing_map_in_file(row),
            // The card for a file of the breakdown has no picture.
            Unit::Part => None,
        }
    }

    /// The map from the saved input if there is one, and otherwise from the
    /// seed.
    fn single_map(&self, row: &TimingRow) -> Option<Map> {
        let saved = self
            .open_input(FAILURES, row)
            .or_else(|| self.open_input(SLOWEST, row));
        match saved {
            Some(file) => Reader::new(file).next()?.ok(),
            None => generate_again(row),
        }
    }

    /// The map on which a program first gave a wrong answer.
    fn failing_map_in_file(&self, row: &TimingRow) -> Option<Map> {
        let index = row.failing_case_index?;
        let file = self.open_input(FAILURES, row)?;
        Reader::new(file).nth(index)?.ok()
    }

    fn open_input(&self, subfolder: &str, row: &TimingRow) -> Option<File> {
        let path = self.folder.files.join(saved_input(subfolder, row));
        File::open(path).ok()
    }
}

/// Makes the map of `row` from its seed. The row may have been edited, so its
/// family and size may be impossible.
fn generate_again(row: &TimingRow) -> Option<Map> {
    let sides = 2..=Map::MAX_SIDE;
    let has_possible_size = sides.contains(&row.height) && sides.contains(&row.width);
    if !row.is_generated() || !has_possible_size {
        return None;
    }
    let family = Family::by_name(&row.family)?;
    Some(family.generate(row.height, row.width, row.seed?).map)
}
