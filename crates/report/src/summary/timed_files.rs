//! Every time of a program, which it takes to compare it file by file.

use jailbreak_harness::Verdict;

use crate::saved::{Name, TimingRow, Unit, Usage};

/// The runs of one program that passed, in order of case and repeat.
#[derive(Clone, Debug, Default)]
pub(crate) struct TimedFiles {
    /// Those of `timings.csv`.
    pub files: Vec<TimedFile>,
    /// Those of `breakdown.csv`, by their unit.
    pub parts: Vec<TimedFile>,
    pub extras: Vec<TimedFile>,
}

/// The columns of a [`TimingRow`] that a comparison needs.
#[derive(Clone, Debug)]
pub(crate) struct TimedFile {
    pub case: u64,
    pub repeat: u32,
    pub family: Name,
    pub maps: u64,
    pub cells: u64,
    /// It is at least 1, since a coarse clock may give 0.
    pub nanoseconds: f64,
    pub usage: Usage,
}

impl TimedFiles {
    /// It ignores a row of a solver, and one that did not pass.
    pub fn record(&mut self, row: &TimingRow) {
        let list = match row.unit {
            Unit::Map => return,
            Unit::File => &mut self.files,
            Unit::Part => &mut self.parts,
            Unit::Extra => &mut self.extras,
        };
        if row.status == Verdict::Pass {
            list.push(TimedFile {
                case: row.case,
                repeat: row.repeat,
                family: row.family.clone(),
                maps: row.maps,
                cells: row.cells,
                nanoseconds: row.nanoseconds.max(1) as f64,
                usage: row.usage,
            });
        }
    }

    /// The most in any run, if that was measured.
    pub fn peak_memory(&self) -> Option<u64> {
        let all = self.files.iter().chain(&self.parts);
        all.filter_map(|file| file.usage.memory_bytes).max()
    }
}
