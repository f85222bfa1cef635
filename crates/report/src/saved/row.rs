//! One row of `timings.csv`.

use std::borrow::Cow;
use std::sync::Arc;

use jailbreak_harness::Verdict;
use jailbreak_harness::text::{counted, grouped};

use super::note::Note;
use super::problem::Subject;
use super::unit::Unit;

/// Text that many rows share.
pub type Name = Arc<str>;

/// The smallest size band holds every map with up to this many cells.
const CELLS_IN_SMALLEST_BAND: u64 = 100;

/// One timed solve of a map, or one timed run of a program on a file of maps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimingRow {
    /// The case's number, from 1. For a file, that of its first case.
    pub case: u64,
    /// [`Self::GENERATED`], or the file that the map or its floor plan came
    /// from.
    pub source: Name,
    /// For a file, [`Self::MIXED`] unless all its maps are of one family.
    pub family: Name,
    pub seed: Option<u64>,
    /// For a file, the greatest height.
    pub height: usize,
    /// For a file, the greatest width.
    pub width: usize,
    /// Doors on the map, or on all the file's maps.
    pub doors: u64,
    /// The name of the solver or program.
    pub solver: Name,
    /// Which of the timed repeats this is, from 1.
    pub repeat: u32,
    pub unit: Unit,
    /// −1 for a trapped prisoner. For a file, the sum of its answers.
    pub answer: Option<i64>,
    /// Elapsed time for a map, and the process's CPU time for a file.
    pub nanoseconds: u64,
    pub status: Verdict,
    pub expected: Option<i64>,
    /// The checks that `expected` rests on, joined by `+`.
    pub checks: Name,
    /// How many maps were solved in this time.
    pub maps: u64,
    /// Cells in all those maps, or the size of another problem's input.
    pub cells: u64,
    /// For a file, the place in it of the first case with a wrong answer, from
    /// 0. It is saved in the `note` column, in front of `detail`, which must
    /// then not be empty.
    pub failing_case_index: Option<usize>,
    /// The details of a failure, as a phrase.
    pub detail: String,
    pub usage: Usage,
}

/// What is measured of a program's run besides its time. Solvers, and runs of
/// the first format, have none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Usage {
    /// Peak resident memory.
    pub memory_bytes: Option<u64>,
    /// Those executed in user mode, where the system counts them.
    pub instructions: Option<u64>,
    /// The time of a fixed piece of work, just before and after the run. It
    /// shows how fast the machine was.
    pub control_nanoseconds: Option<u64>,
}

/// How many cases are accounted for by `rows`, which have one case number. With
/// no solvers, the rows of a file stand for all its cases.
pub fn cases_in(rows: &[TimingRow]) -> u64 {
    rows.first().map_or(0, |first| first.maps)
}

impl TimingRow {
    /// The source of maps that come from a family.
    pub const GENERATED: &str = "generated";

    /// The family or source of a file whose maps do not all share one.
    pub const MIXED: &str = "mixed";

    /// The family of another problem's samples. They are too small to compare times on.
    pub const SAMPLE: &str = "sample";

    /// The check of an input of another problem, if it has an answer.
    pub const REFERENCE_CHECK: &str = "reference";

    /// The size band of a map with so many `cells`: the least `n`, from 2, for
    /// which they do not exceed 10^n.
    pub fn band_of(cells: u64) -> u32 {
        (cells.max(CELLS_IN_SMALLEST_BAND) - 1).ilog10() + 1
    }

    /// The size band of the map or, for a file, of its mean map.
    pub fn band(&self) -> u32 {
        Self::band_of(self.cells / self.maps)
    }

    /// Whether the input came from a family, and not from a user's file.
    pub fn is_generated(&self) -> bool {
        *self.source == *Self::GENERATED
    }

    /// The name of each check that `expected` rests on.
    pub(crate) fn check_names(&self) -> impl Iterator<Item = &str> {
        self.checks.split_terminator('+')
    }

    /// The text of the `note` column.
    pub(super) fn note(&self) -> Cow<'_, str> {
        let note = Note {
            failing_case_index: self.failing_case_index,
            detail: &self.detail,
        };
        note.to_text(self.unit, self.case)
    }

    /// Which map or file this is, as a phrase.
    pub fn describe_input(&self, subject: Subject) -> String {
        let case = self.case;
        let origin = if self.is_generated() {
            &self.family
        } else {
            &self.source
        };
        if subject != Subject::Maps {
            let size = grouped(self.cells);
            return format!("case {case}, {size} {}, {origin}", subject.size_noun());
        }
        match self.unit {
            Unit::Map => {
                format!("case {case}, {}×{}, {origin}", self.height, self.width)
            }
            Unit::File | Unit::Extra => {
                let last_case = case.saturating_add(self.maps - 1);
                format!("the file of cases {case} to {last_case}")
            }
            Unit::Part => {
                format!("a file of {} from {origin}", counted(self.maps, "map"))
            }
        }
    }

    /// What went wrong, as a phrase.
    pub fn describe_failure(&self) -> String {
        let note = self.note();
        if note.is_empty()
            && let Some(answer) = self.answer
            && let Some(expected) = self.expected
        {
            return format!("answered {answer}, not {expected}");
        }
        format!("{}: {note}", <&str>::from(self.status))
    }
}
