//! How the amount of input is measured and named.

use std::fmt;

use jailbreak_builtin::TestFile;
use jailbreak_harness::Test;
use jailbreak_harness::text::counted;

/// What messages call one case of this problem.
pub const CASE_NOUN: &str = "map";

/// The size of an input file, which shrinking reduces.
#[derive(PartialEq, Eq)]
pub struct InputSize {
    pub cases: usize,
    cells: usize,
}

impl InputSize {
    pub fn measure(input: &TestFile) -> Self {
        Self {
            cases: input.maps.len(),
            cells: input.size(),
        }
    }
}

impl fmt::Display for InputSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cases = counted(self.cases, "case");
        let cells = counted(self.cells, "cell");
        write!(f, "{cases} of {cells}")
    }
}
