//! The cards that show single cases: failures and the slowest maps.

use std::fs::File;

use jailbreak_core::{Map, Reader};
use jailbreak_gen::Family;
use jailbreak_harness::text::{counted, nanoseconds};
use maud::{Markup, html};

use crate::saved::{FAILURES, Manifest, RunFolder, SLOWEST, TimingRow, Unit, saved_input};
use crate::summary::Summary;
use crate::{picture, replay};

// These three bound the size of the page and the memory needed to make it,
// whatever the run.
const CARDS: usize = 6;
const LONGEST_SIDE_SHOWN: usize = 128;
const MOST_CELLS_LOADED: usize = 1 << 25;

pub(super) struct Cases<'a> {
    pub summary: &'a Summary,
    pub manifest: &'a Manifest,
    pub folder: RunFolder<'a>,
}

impl Cases<'_> {
    pub fn failures(&self) -> Markup {
        let shown = self.summary.first_failures(CARDS);
        html! {
            @if !shown.is_empty() {
                h2 { "Failures" }
                p { "These are " (shown.len()) " of " (counted(self.summary.findings, "failure")) ". All are rows of timings.csv." }
                .cards.maps { @for row in shown { (self.card(row, &row.describe_failure())) } }
            }
        }
    }

    pub fn slowest(&self) -> Markup {
        let rows = self.summary.slowest_maps(self.manifest);
        html! {
            @if !rows.is_empty() {
                h2 { "Slowest maps" }
                @if self.manifest.slowest.is_empty() {
                    p { "Each solver's longest solve. It was not timed again, so the system may have interrupted it." }
                } @else {
                    p { "Each solver's longest solves were timed again. This is the slowest, going by the least of its times." }
                }
                .cards.maps { @for row in rows.iter().take(CARDS) { (self.card(row, &nanoseconds(row.nanoseconds as f64))) } }
            }
        }
    }

    fn card(&self, row: &TimingRow, outcome: &str) -> Markup {
        html! {
            figure {
                h3 { (row.solver) ": " (outcome) }
                p { (row.describe_input()) }
                @if let Some(map) = self.map_of(row) { (picture::excerpt(&map, LONGEST_SIDE_SHOWN)) }
                @if let Some(command) = replay::command(self.manifest, self.folder, row) { code { (command) } }
            }
        }
    }

    /// From the saved input or from the seed. For a file, the map on which the
    /// program went wrong.
    fn map_of(&self, row: &TimingRow) -> Option<Map> {
        if row.height.saturating_mul(row.width) > MOST_CELLS_LOADED {
            return None;
        }
        let saved =
            |folder: &str| File::open(self.folder.files.join(saved_input(folder, row))).ok();
        if row.unit != Unit::Map {
            let case: u64 = row
                .note
                .strip_prefix("case ")?
                .split(':')
                .next()?
                .parse()
                .ok()?;
            return Reader::new(saved(FAILURES)?)
                .nth(case.checked_sub(row.case)? as usize)?
                .ok();
        }
        if let Some(file) = saved(FAILURES).or_else(|| saved(SLOWEST)) {
            return Reader::new(file).next()?.ok();
        }
        let family =
            Family::by_name(&row.family).filter(|_| *row.source == *TimingRow::GENERATED)?;
        let is_a_size = [row.height, row.width]
            .iter()
            .all(|side| (2..=Map::MAX_SIDE).contains(side));
        Some(
            family
                .generate(row.height, row.width, row.seed.filter(|_| is_a_size)?)
                .map,
        )
    }
}
