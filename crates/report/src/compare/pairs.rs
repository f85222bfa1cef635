//! Pairing the cases of two runs.

use std::cmp::Ordering;

use jailbreak_harness::Verdict;
use jailbreak_harness::oracle::REFERENCE;

use crate::Error;
use crate::saved::{Manifest, Name, SavedRun, TimingRow, Unit};
use crate::summary::{mean_log, position_or_push};

/// Changed answers kept to show. The rest are only counted.
const KEPT_CHANGES: usize = 10;

/// The logarithm of new time over old, for one solver on one map or file.
pub(super) struct Sample {
    pub case: u64,
    pub maps: u32,
    pub family: u32,
    pub log: f32,
}

pub(super) struct PairedSeries {
    pub name: Name,
    pub unit: Unit,
    pub samples: Vec<Sample>,
    pub is_paired: bool,
    /// Pairs that failed in both runs, and so have no times.
    pub failures: u64,
}

/// Everything that two runs have in common.
#[derive(Default)]
pub(super) struct Pairs {
    pub series: Vec<PairedSeries>,
    pub families: Vec<Name>,
    pub paired: u64,
    /// Cases that only one run has, or in which the runs had different maps.
    pub unpaired: u64,
    pub changed: u64,
    /// Old and new rows.
    pub changes: Vec<[TimingRow; 2]>,
}

impl Pairs {
    pub fn collect(
        old: &mut SavedRun<Option<Manifest>>,
        new: &mut SavedRun<Option<Manifest>>,
    ) -> Result<Self, Error> {
        let mut pairs = Self::default();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let mut order = Ordering::Equal;
        loop {
            if order.is_le() {
                old.next_case(&mut before)?;
            }
            if order.is_ge() {
                new.next_case(&mut after)?;
            }
            order = match (before.first(), after.first()) {
                (None, None) => return Ok(pairs),
                (Some(old), Some(new)) => old.case.cmp(&new.case),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            if order.is_eq() && pairs.add_case(&before, &after) {
                pairs.paired += 1;
            } else {
                pairs.unpaired += 1;
            }
        }
    }

    pub fn reference(&self) -> Option<&PairedSeries> {
        self.series
            .iter()
            .find(|series| *series.name == *REFERENCE && !series.samples.is_empty())
    }

    /// Returns whether any solver met the same input in both runs.
    fn add_case(&mut self, before: &[TimingRow], after: &[TimingRow]) -> bool {
        let input = |row: &TimingRow| {
            (
                row.unit,
                row.family.clone(),
                row.seed,
                row.height,
                row.width,
                row.doors,
                row.maps,
            )
        };
        let mut any = false;
        for row in before.iter().chain(after) {
            self.series(row);
        }
        for (index, new) in after.iter().enumerate() {
            let is_same = |row: &&TimingRow| row.solver == new.solver && input(row) == input(new);
            let (Some(old), None) = (
                before.iter().find(is_same),
                after[..index].iter().find(is_same),
            ) else {
                continue;
            };
            any = true;
            let differs = |row: &&TimingRow| {
                row.answer != old.answer || (row.status.is_finding() && old.status == Verdict::Pass)
            };
            if let Some(changed) = after.iter().filter(is_same).find(differs) {
                self.changed += 1;
                if self.changes.len() < KEPT_CHANGES {
                    self.changes.push([old.clone(), changed.clone()]);
                }
            }
            let family = position_or_push(
                &mut self.families,
                |name| *name == new.family,
                || new.family.clone(),
            ) as u32;
            let series = self.series(new);
            series.is_paired = true;
            series.failures += u64::from(old.status.is_finding() && new.status.is_finding());
            if let [Some(then), Some(now)] =
                [before, after].map(|rows| mean_log(rows, &new.solver, new.unit))
            {
                series.samples.push(Sample {
                    case: new.case,
                    maps: new.maps as u32,
                    family,
                    log: (now - then) as f32,
                });
            }
        }
        any
    }

    fn series(&mut self, row: &TimingRow) -> &mut PairedSeries {
        let new = || PairedSeries {
            name: row.solver.clone(),
            unit: row.unit,
            samples: Vec::new(),
            is_paired: false,
            failures: 0,
        };
        let index = position_or_push(
            &mut self.series,
            |series| series.name == row.solver && series.unit == row.unit,
            new,
        );
        &mut self.series[index]
    }
}
