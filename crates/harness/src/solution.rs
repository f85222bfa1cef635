//! The thing under test.

use crate::error::Result;
use crate::run::{Run, RunOptions};
use crate::test::Test;

/// Anything that answers tests of type `T`: a user's program, an in-process
/// solver or a known fault.
pub trait Solution<T: Test>: Sync {
    fn name(&self) -> &str;

    /// Runs on the whole of `test`, as a new process would. The verdict says
    /// only how the run ended.
    fn execute(&self, test: &T, options: RunOptions<'_>) -> Result<Run>;

    /// Runs, and checks the output too.
    fn run(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        let run = self.execute(test, options)?;
        run.checked_against(test, options.cancel)
    }
}
