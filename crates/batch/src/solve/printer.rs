//! Printing the answers in order, with the notes and warnings between them.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result};
use jailbreak_builtin::drawing::escape;
use jailbreak_core::Skipped;

use super::form::OutputForm;
use super::worker::{MOST_PASTED_ANSWERS, SolvedBatch};
use crate::input::maps::wrong_answers;

const CANNOT_WRITE: &str = "cannot write the answers";

/// What the user is told besides the answers.
#[derive(Clone, Copy)]
pub enum Remark<'a> {
    Skipped { file: &'a str, skipped: &'a Skipped },
    Warning(&'a str),
}

pub type OnRemark<'a> = &'a (dyn Fn(Remark<'_>) + Sync);

pub struct Printer<'a> {
    remark: OnRemark<'a>,
    out: BufWriter<Box<dyn Write + Send>>,
    /// Someone at a terminal should see each batch as soon as it is solved.
    is_terminal: bool,
    /// The first answers of the current file, against which any expected
    /// answers at its end are checked.
    answers: Vec<Option<i64>>,
}

impl<'a> Printer<'a> {
    pub fn new(form: OutputForm, remark: OnRemark<'a>) -> Self {
        // Only drawings have styles, and looking for styles to strip would slow
        // down plain answers.
        let out: Box<dyn Write + Send> = if form.has_drawing() {
            Box::new(anstream::stdout())
        } else {
            Box::new(io::stdout())
        };
        Self {
            remark,
            out: BufWriter::new(out),
            is_terminal: io::stdout().is_terminal(),
            answers: Vec::new(),
        }
    }

    /// Prints the plain answers for one section of a large file.
    pub fn print_section(&mut self, answers: &[u32]) -> Result<()> {
        let room = MOST_PASTED_ANSWERS - self.answers.len();
        for &answer in answers.iter().take(room) {
            self.answers.push(Some(answer.into()));
        }
        for answer in answers {
            writeln!(self.out, "{answer}").context(CANNOT_WRITE)?;
        }
        Ok(())
    }

    pub fn print_batch(&mut self, batch: &SolvedBatch) -> Result<()> {
        let file = &batch.file;
        for skipped in &batch.skipped {
            (self.remark)(Remark::Skipped { file, skipped });
        }
        self.out
            .write_all(batch.text.as_bytes())
            .context(CANNOT_WRITE)?;
        // A warning should appear after the answer that it is about.
        if self.is_terminal || !batch.warnings.is_empty() {
            self.out.flush()?;
        }
        for warning in &batch.warnings {
            (self.remark)(Remark::Warning(warning));
        }
        self.check_pasted_answers(batch);
        Ok(())
    }

    /// Prints the key to the drawings.
    pub fn print_legend(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", escape::legend())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().context(CANNOT_WRITE)
    }

    /// Warns if `batch` ends its file with expected answers that are wrong.
    fn check_pasted_answers(&mut self, batch: &SolvedBatch) {
        if batch.starts_file {
            self.answers.clear();
        }
        self.answers.extend(&batch.answers);
        if let Some(mismatch) = wrong_answers(&batch.file, &batch.pasted, &self.answers) {
            (self.remark)(Remark::Warning(&mismatch));
        }
    }
}
