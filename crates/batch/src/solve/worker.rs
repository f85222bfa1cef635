//! What one thread does with a batch of maps: it solves them and formats the
//! answers, but prints nothing.

use jailbreak_builtin::oracle::as_number;
use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Map, Skipped, SolveError, Solver};

use super::form::OutputForm;
use super::{json, text};
use crate::input::maps::MapBatch;

/// The most expected answers that the reader accepts below a file's maps.
pub const MOST_PASTED_ANSWERS: usize = 10_000;

/// The output for a batch of maps.
#[derive(Default)]
pub struct SolvedBatch {
    /// The name of the file that the maps are from.
    pub file: String,
    pub starts_file: bool,
    /// What goes to standard output.
    pub text: String,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
    /// How many maps the solver declined.
    pub declined: u64,
    /// The answers to those maps that are among the first
    /// [`MOST_PASTED_ANSWERS`] of the file.
    pub answers: Vec<Option<i64>>,
    /// The expected answers of the whole file, if it ends with them here.
    pub pasted: Vec<u64>,
    /// The maps after their case numbers, if the worker keeps them.
    pub maps: Vec<(u64, Map)>,
    /// What stopped the reading after these maps.
    pub error: Option<anyhow::Error>,
}

pub struct BatchWorker {
    pub solver: Box<dyn Solver>,
    /// Finds the doors to open, since `solver` gives only their number.
    pub escape_finder: Bitboard,
    pub form: OutputForm,
    /// Whether the maps are needed afterwards, for a picture.
    pub keeps_maps: bool,
}

impl BatchWorker {
    pub fn solve(&mut self, batch: MapBatch) -> SolvedBatch {
        let mut solved = SolvedBatch {
            file: batch.file,
            starts_file: batch.first_in_file == 1,
            skipped: batch.skipped,
            pasted: batch.pasted,
            error: batch.error,
            ..SolvedBatch::default()
        };
        for (offset, map) in (0..).zip(batch.maps) {
            let case = batch.first + offset;
            let result = self.solver.solve(&map);
            solved.record(batch.first_in_file + offset, result);
            self.push_output(&mut solved.text, case, &map, result);
            if self.keeps_maps {
                solved.maps.push((case, map));
            }
        }
        solved
    }

    fn push_output(
        &mut self,
        out: &mut String,
        case: u64,
        map: &Map,
        result: Result<u32, SolveError>,
    ) {
        let escape = if self.form.shows_escape() && result.is_ok() {
            self.escape_finder.escape(map).ok()
        } else {
            None
        };
        let escape = escape.as_ref();
        match self.form {
            OutputForm::Plain => text::push_answer(out, as_number(result)),
            OutputForm::Json => json::push_line(out, case, as_number(result), escape),
            OutputForm::Drawing => {
                text::push_heading(out, case, result);
                text::push_drawing(out, map, escape);
            }
            OutputForm::DrawingAndTables => {
                text::push_heading(out, case, result);
                text::push_drawing_and_tables(out, map, escape);
            }
        }
    }
}

impl SolvedBatch {
    /// Records the result for one map. `case` is counted within the file.
    fn record(&mut self, case: u64, result: Result<u32, SolveError>) {
        if let Err(error) = result {
            let warning = format!("{}: case {case}: {error}", self.file);
            self.warnings.push(warning);
            if matches!(error, SolveError::Declined(_)) {
                self.declined += 1;
            }
        }
        if case <= MOST_PASTED_ANSWERS as u64 {
            self.answers.push(as_number(result));
        }
    }
}
