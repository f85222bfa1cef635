//! Pairing the runs of two programs on the same files.

use std::collections::HashMap;

use super::ratio::TimePair;
use super::startups::Startups;
use crate::saved::{Name, TimingRow};
use crate::summary::{TimedFile, TimedFiles};

pub(super) struct FilePairs<'a> {
    /// Those of `timings.csv`, in the order in which they were timed.
    pub files: Vec<FilePair<'a>>,
    /// Those of `breakdown.csv`, by their unit.
    pub parts: Vec<FilePair<'a>>,
    pub extras: Vec<FilePair<'a>>,
    /// Whether either program has a part that the other lacks.
    pub has_unpaired_parts: bool,
}

#[derive(Clone, Copy)]
pub(super) struct FilePair<'a> {
    pub old: &'a TimedFile,
    pub new: &'a TimedFile,
    /// Their times, as they count in a ratio.
    pub times: TimePair,
}

impl<'a> FilePairs<'a> {
    pub fn new(old: &'a TimedFiles, new: &'a TimedFiles) -> Self {
        let mut parts = paired(&old.parts, &new.parts);
        let shared = first_repeats(parts.iter().map(|pair| pair.new));
        let most = first_repeats(old.parts.iter()).max(first_repeats(new.parts.iter()));
        let has_unpaired_parts = shared < most;
        if has_unpaired_parts {
            // The few that match by chance are no fair sample of any family.
            parts.clear();
        }
        Self {
            files: paired(&old.files, &new.files),
            parts,
            extras: paired(&old.extras, &new.extras),
            has_unpaired_parts,
        }
    }

    /// Makes a difference in start-up count as much in the parts as in the usual files.
    pub fn spread_startup(&mut self, startups: Startups) {
        let cells: f64 = self.files.iter().map(|pair| pair.new.cells as f64).sum();
        let usual_cells = cells / self.files.len() as f64;
        for part in &mut self.parts {
            part.times =
                startups.spread_over_parts(part.times, part.new.cells as f64 / usual_cells);
        }
    }

    /// The parts, or else the usual files, which may be of one family each.
    pub fn sorted_files(&self) -> &[FilePair<'a>] {
        if self.parts.is_empty() {
            &self.files
        } else {
            &self.parts
        }
    }
}

/// Those of `pairs` that are of one family, by family in order of appearance.
pub(super) fn by_family<'a>(pairs: &[FilePair<'a>]) -> Vec<(&'a Name, Vec<FilePair<'a>>)> {
    let mut families: Vec<(&Name, Vec<FilePair<'_>>)> = Vec::new();
    for &pair in pairs {
        let family = &pair.new.family;
        match families.iter_mut().find(|(name, _)| *name == family) {
            Some((_, own)) => own.push(pair),
            None => families.push((family, vec![pair])),
        }
    }
    families.retain(|(name, _)| ![TimingRow::MIXED, TimingRow::SAMPLE].contains(&name.as_ref()));
    families
}

impl FilePair<'_> {
    /// The logarithm of the control's new time over its old, if both rows have one.
    pub fn control_drift(&self) -> Option<f64> {
        let old = self.old.usage.control_nanoseconds?.max(1);
        let new = self.new.usage.control_nanoseconds?.max(1);
        Some((new as f64 / old as f64).ln())
    }
}

/// The runs in `new` that have a run on the same file in `old`.
fn paired<'a>(old: &'a [TimedFile], new: &'a [TimedFile]) -> Vec<FilePair<'a>> {
    let old: HashMap<_, _> = old.iter().map(|file| (identity(file), file)).collect();
    let pairs = new.iter().filter_map(|new| {
        let old = old.get(&identity(new))?;
        let times = TimePair {
            old: old.nanoseconds,
            new: new.nanoseconds,
        };
        Some(FilePair { old, new, times })
    });
    pairs.collect()
}

fn identity(file: &TimedFile) -> (u64, u32, &str, u64, u64) {
    (file.case, file.repeat, &file.family, file.maps, file.cells)
}

/// How many different files were run, since two runs may differ in `--repeat`.
fn first_repeats<'a>(files: impl Iterator<Item = &'a TimedFile>) -> usize {
    files.filter(|file| file.repeat == 1).count()
}

/// New instructions over old, in the pairs for which both were counted.
pub(super) fn instruction_ratio(pairs: &[FilePair<'_>]) -> Option<f64> {
    let mut old_total = 0.0;
    let mut new_total = 0.0;
    for FilePair { old, new, .. } in pairs {
        if let Some((old, new)) = old.usage.instructions.zip(new.usage.instructions) {
            old_total += old as f64;
            new_total += new as f64;
        }
    }
    (old_total > 0.0).then(|| new_total / old_total)
}
