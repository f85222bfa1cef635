//! The generator crate's shrinker, as the engine uses it.

use jailbreak_core::Map;
use jailbreak_gen::shrink;
use jailbreak_harness::{Cancel, Result, Shrinker};

use crate::constraints::Constraints;
use crate::test_file::TestFile;

const LEAST_CASES: usize = 1;

pub(crate) struct MapShrinker(shrink::Shrinker);

impl MapShrinker {
    pub fn new(test: &TestFile, failing_case: Option<usize>, constraints: &Constraints) -> Self {
        Self(shrink::Shrinker::new(
            test.maps.clone(),
            failing_case,
            &constraints.size,
            LEAST_CASES,
        ))
    }

    pub fn cases_only(self) -> Self {
        Self(self.0.cases_only())
    }
}

impl Shrinker<Vec<Map>, TestFile> for MapShrinker {
    fn propose(&mut self, _: Cancel<'_>) -> Result<Option<Vec<Map>>> {
        Ok(self.0.next())
    }

    fn accept(&mut self, test: &TestFile, failing_case: Option<usize>) {
        self.0.accept(test.maps.clone(), failing_case);
    }
}
