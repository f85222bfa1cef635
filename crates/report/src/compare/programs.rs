//! The lines of a program against an older one, from their times on the same
//! files.

use super::drift::{Block, Fit, corrected_ratio, in_blocks};
use super::file_pairs::{FilePair, FilePairs, by_family, instruction_ratio};
use super::line::{Estimate, Line};
use super::pairs::SolverSamples;
use super::ratio::{LogRatio, Ratio, TimePair};
use super::startups::Startups;
use crate::saved::{Name, Unit};

pub(super) struct ProgramLines<'a> {
    /// The name of the newer program.
    pub name: &'a Name,
    pub pairs: FilePairs<'a>,
    pub startups: Startups,
    /// The greatest ratio that is not a regression.
    pub limit: f64,
}

/// What two runs show of the machine, besides the control beside each file.
#[derive(Clone, Copy)]
pub(super) struct Conditions<'a> {
    /// It is the control for rows of the first format.
    pub reference: Option<&'a SolverSamples>,
    /// The logarithm of the reference's new time over its old, or 0.
    pub reference_drift: f64,
    /// A slowdown, as a logarithm, that a busier machine would explain.
    pub excused: f64,
}

impl ProgramLines<'_> {
    /// A line over all families, and then one for each. The programs took turns in
    /// one run, so the machine's speed cancels out.
    pub fn in_turns(mut self) -> Vec<Line> {
        self.pairs.spread_startup(self.startups);
        // The parts are a sample of the same maps, so they add precision.
        let all = [&self.pairs.files[..], &self.pairs.parts, &self.pairs.extras].concat();
        let mut lines = Vec::from_iter(self.line_in_turns(None, &all));
        for (family, pairs) in by_family(&all) {
            lines.extend(self.line_in_turns(Some(family), &pairs));
        }
        lines
    }

    fn line_in_turns(&self, family: Option<&Name>, pairs: &[FilePair<'_>]) -> Option<Line> {
        let times: Vec<TimePair> = pairs.iter().map(|pair| pair.times).collect();
        let ratio = self.less_startup(LogRatio::of_totals(&times)?.into(), pairs);
        Some(self.line(family, pairs, ratio))
    }

    /// The same lines for programs that were in two runs.
    ///
    /// The families took turns within each run. So a family is measured against all
    /// of them, which cancels the drift, and then scaled to the overall ratio.
    pub fn in_two_runs(&self, conditions: Conditions<'_>) -> Vec<Line> {
        let files = conditions.with_drift(&self.pairs.files);
        let blocks = in_blocks(&files, Block::of_files);
        let Some(whole) = corrected_ratio(&blocks, conditions.excused_on(&files)) else {
            return Vec::new();
        };
        let overall = self.less_startup(whole, &self.pairs.files);
        let mut lines = vec![self.line(None, &self.pairs.files, overall)];

        let fit = Fit::new(&blocks);
        let Some(all_families) = self.corrected(self.pairs.sorted_files(), &fit, conditions) else {
            return lines;
        };
        for (family, pairs) in by_family(self.pairs.sorted_files()) {
            if let Some(ratio) = self.corrected(&pairs, &fit, conditions) {
                let ratio = ratio.rescaled(all_families.value, overall);
                lines.push(self.line(Some(family), &pairs, ratio));
            }
        }
        lines
    }

    fn corrected(
        &self,
        pairs: &[FilePair<'_>],
        fit: &Fit,
        conditions: Conditions<'_>,
    ) -> Option<Ratio> {
        let whole = fit.corrected(&conditions.with_drift(pairs))?;
        Some(self.less_startup(whole.into(), pairs))
    }

    fn less_startup(&self, whole: Ratio, pairs: &[FilePair<'_>]) -> Ratio {
        let old_total: f64 = pairs.iter().map(|pair| pair.times.old).sum();
        whole.less_startup(self.startups.shared() * pairs.len() as f64 / old_total)
    }

    fn line(&self, family: Option<&Name>, pairs: &[FilePair<'_>], ratio: Ratio) -> Line {
        let estimate = Estimate {
            ratio,
            pairs: pairs.len(),
        };
        Line {
            instruction_ratio: instruction_ratio(pairs),
            ..Line::new(self.name, Unit::File, family, estimate, self.limit)
        }
    }
}

impl Conditions<'_> {
    /// A block for each of `pairs`.
    fn with_drift(&self, pairs: &[FilePair<'_>]) -> Vec<Block> {
        let blocks = pairs.iter().map(|pair| Block {
            times: pair.times,
            drift: pair
                .control_drift()
                .unwrap_or_else(|| self.reference_drift_on(pair)),
        });
        blocks.collect()
    }

    fn reference_drift_on(&self, pair: &FilePair<'_>) -> f64 {
        let cases = pair.new.case..pair.new.case.saturating_add(pair.new.maps);
        let drift = self
            .reference
            .and_then(|reference| reference.mean_log_ratio(cases));
        drift.map_or(self.reference_drift, f64::from)
    }

    /// The reference may have met a slowdown that the control of `files` did not.
    fn excused_on(&self, files: &[Block]) -> f64 {
        let seen = Block::of_files(files).drift.max(0.0);
        self.excused + (self.reference_drift - seen).max(0.0)
    }
}
