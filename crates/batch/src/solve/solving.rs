//! Solving every map of some files in parallel.
//!
//! A single large file is read in [`sections`] for as long as that is possible.
//! Everything else is read by one thread at a time, in batches.

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_core::solvers::{self, Bitboard};
use jailbreak_core::{Map, Solver};

use super::form::OutputForm;
use super::picture::Picture;
use super::printer::{OnRemark, Printer};
use super::sections::{self, Reach};
use super::worker::{BatchWorker, SolvedBatch};
use crate::input::maps::Batches;
use crate::pipeline;

pub struct Solving<'a> {
    pub files: &'a [PathBuf],
    pub solver_name: &'a str,
    pub threads: usize,
    pub form: OutputForm,
    /// Whether to collect the maps in [`Leftovers::picture`].
    pub keeps_maps: bool,
    pub remark: OnRemark<'a>,
}

/// What is left to report once every answer is printed.
#[derive(Default)]
pub struct Leftovers {
    /// How many maps the solver declined.
    pub declined: u64,
    pub picture: Picture,
}

impl Solving<'_> {
    /// Prints the answer to every map.
    pub fn answer_all(&self) -> Result<Leftovers> {
        let mut printer = Printer::new(self.form, self.remark);
        let result = match self.answer_in_sections(&mut printer)? {
            Reach::EndOfFile => Ok(Leftovers::default()),
            Reach::Cases(answered) => self.answer_in_batches(answered, &mut printer),
        };
        if self.form.has_drawing() && result.is_ok() {
            printer.print_legend()?;
        }
        // The answers before an error in the input are still printed.
        printer.flush()?;
        result
    }

    /// Prints plain answers for as much of a single file as every thread can
    /// read.
    fn answer_in_sections(&self, printer: &mut Printer<'_>) -> Result<Reach> {
        let [path] = self.files else {
            return Ok(Reach::Cases(0));
        };
        if self.form != OutputForm::Plain || self.keeps_maps {
            return Ok(Reach::Cases(0));
        }
        sections::read(
            path,
            self.threads,
            || {
                let mut solver = self.new_solver();
                move |map: &Map| solver.solve(map).ok()
            },
            |answers| printer.print_section(&answers),
        )
    }

    /// Prints the answers that follow the first `answered`.
    fn answer_in_batches(&self, answered: u64, printer: &mut Printer<'_>) -> Result<Leftovers> {
        let mut leftovers = Leftovers::default();
        pipeline::ordered(
            self.threads,
            Batches::new(self.files).after(answered),
            || {
                let mut worker = self.new_worker();
                move |batch| worker.solve(batch)
            },
            |batch: SolvedBatch| {
                printer.print_batch(&batch)?;
                leftovers.declined += batch.declined;
                for (case, map) in batch.maps {
                    leftovers.picture.add(case, map);
                }
                batch.error.map_or(Ok(()), Err)
            },
        )?;
        Ok(leftovers)
    }

    fn new_worker(&self) -> BatchWorker {
        BatchWorker {
            solver: self.new_solver(),
            escape_finder: Bitboard::new(),
            form: self.form,
            keeps_maps: self.keeps_maps,
        }
    }

    fn new_solver(&self) -> Box<dyn Solver> {
        solvers::by_name(self.solver_name).unwrap_or_else(|| Box::new(Bitboard::new()))
    }
}
