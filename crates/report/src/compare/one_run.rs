//! Comparing a run's later programs with its first.

use super::comparison::{Comparison, DEFAULT_THRESHOLD, limit};
use super::doubts;
use super::file_pairs::FilePairs;
use super::programs::ProgramLines;
use super::startups::Startups;
use crate::saved::{Manifest, Unit};
use crate::summary::Summary;

impl Comparison {
    /// A program that failed is not compared. Returns `None` unless the first
    /// program and some other are left.
    pub fn within(summary: &Summary, manifest: &Manifest) -> Option<Self> {
        let mut programs = summary.timed_in(Unit::File);
        let first = programs.next().filter(|first| !first.failed)?;
        let threshold = manifest.threshold.unwrap_or(DEFAULT_THRESHOLD);
        let limit = limit(threshold);

        let mut lines = Vec::new();
        let mut doubts = Vec::from_iter(doubts::about_state("the", manifest));
        for program in programs.filter(|program| !program.failed) {
            let against_first = ProgramLines {
                name: &program.name,
                pairs: FilePairs::new(&first.files, &program.files),
                startups: Startups {
                    old: first.startup(manifest),
                    new: program.startup(manifest),
                },
                limit,
            };
            let own_lines = against_first.in_turns();
            doubts.extend(doubts::about_lines(&program.name, &own_lines, limit));
            lines.extend(own_lines);
        }
        (!lines.is_empty()).then(|| Self {
            threshold,
            is_of_versions: manifest.is_gate(),
            baseline: Some(first.name.clone()),
            subject: manifest.settings.subject(),
            lines,
            drift: None,
            paired: summary.cases,
            changed: 0,
            changes: Vec::new(),
            warnings: Vec::new(),
            doubts,
        })
    }
}
