//! Jailbreak as a problem of the engine.

use std::sync::Arc;

use jailbreak_core::contest::MAX_CASES;
use jailbreak_core::{Map, Reader};
use jailbreak_harness::{
    BoxedShrinker, Cancel, Described, InputRequest, Problem, Result, Terms, Test, Verdict,
};

use crate::constraints::Constraints;
use crate::faults::Exposures;
use crate::shrinking::MapShrinker;
use crate::test_file::TestFile;
use crate::themes::{self, Scope};

/// An excerpt is one part in so many of a full file. That has each kind of map that a
/// theme cycles through at least three times.
const EXCERPT_PARTS: usize = 6;

/// No right program is slow on fewer.
const LEAST_CELLS_FOR_EXCERPT: usize = 250_000;

/// One version of the problem. The default is the contest's.
#[derive(Clone, Default)]
pub struct Jailbreak {
    /// What is legal.
    pub(crate) constraints: Constraints,
    /// What a search generates. It is within the constraints.
    pub(crate) scope: Scope,
    /// Shared with every version that is made from this one.
    pub(crate) exposures: Arc<Exposures>,
}

impl Jailbreak {
    /// A setter's version of the problem.
    #[must_use]
    pub fn constrained(&self, constraints: Constraints) -> Self {
        Self {
            scope: constraints.clone().into(),
            constraints,
            exposures: self.exposures.clone(),
        }
    }

    /// The same problem, with a search that generates only maps in `scope`.
    #[must_use]
    pub fn searching(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }
}

impl Problem for Jailbreak {
    type Input = Vec<Map>;
    type Test = TestFile;

    fn answer(&self, maps: Vec<Map>, _: Cancel<'_>) -> Result<TestFile> {
        Ok(TestFile::new(maps))
    }

    fn allows(&self, test: &TestFile) -> bool {
        self.constraints.allows_file(test)
    }

    fn generate(
        &self,
        request: InputRequest,
        _: Cancel<'_>,
    ) -> Result<Option<Described<Vec<Map>>>> {
        Ok(themes::search_file(&self.scope, request))
    }

    fn shrinker(
        &self,
        test: &TestFile,
        failing_case: Option<usize>,
        _cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        Ok(Box::new(MapShrinker::new(
            test,
            failing_case,
            &self.constraints,
        )))
    }

    fn kinds_of_file(&self) -> usize {
        themes::SEARCH_THEMES.len()
    }

    fn excerpt(&self, test: &TestFile) -> Option<TestFile> {
        let first = test.maps.first()?;
        let is_full = test.maps.len() >= MAX_CASES
            && test.size() >= LEAST_CELLS_FOR_EXCERPT
            && test.maps.iter().all(|map| map.area() == first.area());
        is_full.then(|| self.with_cases(test, test.maps.len().div_ceil(EXCERPT_PARTS)))
    }

    fn confirm(&self, test: &TestFile, _: Verdict, _: Cancel<'_>) -> Result<()> {
        test.confirm()
    }

    fn parse(&self, text: &[u8]) -> Option<Vec<Map>> {
        let maps: Vec<Map> = Reader::new(text).collect::<Result<_, _>>().ok()?;
        (!maps.is_empty()).then_some(maps)
    }

    fn terms(&self) -> Terms {
        Terms {
            case: "map",
            unit: "cell",
        }
    }

    fn most_cases(&self) -> usize {
        self.constraints.cases
    }

    fn split(&self, test: &TestFile) -> Vec<TestFile> {
        test.answered_maps()
            .map(|(map, answer)| TestFile::single(map.clone(), answer))
            .collect()
    }

    fn join(&self, cases: Vec<TestFile>) -> TestFile {
        let mut joined = TestFile::default();
        for case in cases {
            joined.maps.extend(case.maps);
            joined.answers.extend(case.answers);
        }
        joined
    }

    fn case_shrinker(
        &self,
        test: &TestFile,
        failing_case: Option<usize>,
    ) -> Option<BoxedShrinker<Self>> {
        let shrinker = MapShrinker::new(test, failing_case, &self.constraints);
        Some(Box::new(shrinker.cases_only()))
    }
}
