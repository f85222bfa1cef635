//! All that one stress test prints, and its exit status.

use anyhow::Result;

use super::result::StressResult;
use super::stressable::{Remarks, Stressable};
use super::{json, text, warnings};
use crate::cli::exit::Exit;
use crate::cli::terminal;

pub struct Report {
    /// Text or JSON, for standard output.
    body: String,
    remarks: Remarks,
    has_failure: bool,
    pub doubts: Vec<String>,
}

impl Report {
    pub fn new<P: Stressable>(result: &StressResult<'_, P>) -> Result<Self> {
        let body = if result.flags.json {
            format!("{}\n", json::describe(result))
        } else {
            text::describe(result)?
        };
        let mut remarks = P::remarks(result);
        remarks
            .warnings
            .extend(warnings::list(&result.program, &result.tested));
        Ok(Self {
            body,
            remarks,
            has_failure: result.failure.is_some(),
            doubts: result.doubt().into_iter().collect(),
        })
    }

    /// `doubts` are any that there are besides its own.
    pub fn print(self, doubts: Vec<String>) -> Result<Exit> {
        terminal::warn_each(self.remarks.warnings);
        terminal::say(self.body)?;
        if let Some(note) = self.remarks.closing_note {
            terminal::note(note);
        }
        Ok(Exit::finding_if(self.has_failure).unless(doubts.into_iter().chain(self.doubts)))
    }
}
