//! What a solution runs on.

use jailbreak_judge::{Content, Limits};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::mismatch::Mismatch;
use crate::tokens::TokenRules;

/// One input file, together with what it takes to check a solution's output.
pub trait Test: Sync {
    /// The file as a program reads it, with LF after every line.
    fn input(&self) -> Content;

    /// A right output.
    fn answer(&self) -> Content;

    /// If not, [`Self::answer`] means nothing and any output passes. The test
    /// then shows only crashes, and failures on time or memory.
    fn has_answer(&self) -> bool {
        true
    }

    /// If the answer is from a warm start, has it given again by a cold one. Returns
    /// whether that has changed it.
    fn revise_answer(&self, _cancel: Cancel<'_>) -> Result<bool> {
        Ok(false)
    }

    /// The size of each case in the file. A problem with one case to a file
    /// gives one size.
    ///
    /// A size is about the number of values in the case, such as the elements
    /// of an array or the cells of a grid. The engine takes it that a right
    /// solution handles a million of them in well under a second.
    fn case_sizes(&self) -> Vec<usize>;

    /// What is wrong with `output`, if anything. By default it must have the
    /// tokens of [`Self::answer`]. A problem with several right answers
    /// replaces this.
    fn check(&self, output: &Content, _cancel: Cancel<'_>) -> Result<Option<Mismatch>> {
        let difference = TokenRules::default().compare(&self.answer(), output)?;
        Ok(difference.map(Mismatch::from))
    }

    /// Whether an output that passes would also satisfy a judge that compares
    /// whole lines, as far as the test can tell.
    fn has_right_lines(&self, _output: &Content) -> bool {
        true
    }

    /// The most that a solution may print.
    fn output_megabytes(&self) -> u64 {
        Limits::OUTPUT_MEGABYTES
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

/// This lets one set hold tests of several kinds.
impl Test for Box<dyn Test> {
    fn input(&self) -> Content {
        self.as_ref().input()
    }

    fn answer(&self) -> Content {
        self.as_ref().answer()
    }

    fn has_answer(&self) -> bool {
        self.as_ref().has_answer()
    }

    fn revise_answer(&self, cancel: Cancel<'_>) -> Result<bool> {
        self.as_ref().revise_answer(cancel)
    }

    fn case_sizes(&self) -> Vec<usize> {
        self.as_ref().case_sizes()
    }

    fn check(&self, output: &Content, cancel: Cancel<'_>) -> Result<Option<Mismatch>> {
        self.as_ref().check(output, cancel)
    }

    fn has_right_lines(&self, output: &Content) -> bool {
        self.as_ref().has_right_lines(output)
    }

    fn output_megabytes(&self) -> u64 {
        self.as_ref().output_megabytes()
    }
}
