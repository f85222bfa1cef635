//! What a solution runs on.

use crate::cancel::Cancel;
use crate::error::Result;
use crate::mismatch::Mismatch;

/// One input file, together with what it takes to check a solution's output.
pub trait Test: Sync {
    /// The file as a program reads it, with LF after every line.
    fn input_text(&self) -> Vec<u8>;

    /// A right output.
    fn answer_text(&self) -> String;

    /// The size of each case in the file. A problem with one case to a file
    /// gives one size.
    ///
    /// A size is about the number of values in the case, such as the elements
    /// of an array or the cells of a grid. The engine takes it that a right
    /// solution handles a million of them in well under a second.
    fn case_sizes(&self) -> Vec<usize>;

    /// What is wrong with `output`, if anything. By default it must have the
    /// tokens of [`Self::answer_text`]. A problem with several right answers
    /// replaces this.
    fn check(&self, output: &str, _cancel: Cancel<'_>) -> Result<Option<Mismatch>> {
        Ok(Mismatch::in_tokens(&self.answer_text(), output))
    }

    /// The number of cases.
    fn cases(&self) -> usize {
        self.case_sizes().len()
    }

    /// The size of all the cases together.
    fn size(&self) -> usize {
        self.case_sizes().iter().sum()
    }
}
