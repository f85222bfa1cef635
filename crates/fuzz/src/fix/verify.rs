//! The tests that a patched file must pass, in its ordinary build, before the
//! patch is offered.

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use jailbreak_gen::{Dice, Size};
use jailbreak_harness::{Program, Result, SanitizerBuild, SourceFile, TestFile, Verdict};

use super::Fix;
use crate::constraints::Constraints;
use crate::dataset;
use crate::stress::plan::TestPlan;
use crate::stress::{Sanitizers, Stress};

/// The fresh search tries one file of each kind, and then goes on until this is
/// up.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// For a slow language the fresh search keeps to sides of at most this. The
/// dataset has the full files.
const SLOW_LANGUAGE_SIDE: usize = 30;

/// The numbers of maps that a patched file has passed.
#[derive(Clone, Copy, Debug)]
pub struct Passed {
    pub dataset: u64,
    /// The counterexample included.
    pub search: u64,
    /// `None` if there was no build with sanitizers.
    pub with_sanitizers: Option<u64>,
}

pub(super) enum Verification {
    Passed(Passed),
    Failed(TestFile, Verdict),
    /// The build with sanitizers does not run.
    Inconclusive,
}

pub(super) struct Verifier<'a> {
    fix: &'a Fix<'a>,
    dataset: LazyCell<TestPlan>,
}

impl<'a> Verifier<'a> {
    pub fn new(fix: &'a Fix<'a>) -> Self {
        // The smallest come first, so that a wrong answer is found before a
        // time limit ends the test.
        let dataset = || {
            let mut given = dataset::default_tests();
            given.sort_by_key(|(input, _)| input.area());
            TestPlan {
                given,
                ..TestPlan::default()
            }
        };
        Self {
            fix,
            dataset: LazyCell::new(dataset),
        }
    }

    pub fn verify(&self, source: Arc<SourceFile>, earlier: &[TestFile]) -> Result<Verification> {
        let Fix {
            cancel,
            seed,
            uses_sanitizers,
            ..
        } = *self.fix;
        let sanitizers = if uses_sanitizers {
            SanitizerBuild::start(source.clone(), None)?
        } else {
            None
        };
        let mut program = Program::from_source(source, None, cancel)?;
        program.limits = self.fix.program.limits;

        let size = Size::new(2..=SLOW_LANGUAGE_SIDE, 2..=SLOW_LANGUAGE_SIDE)
            .filter(|_| program.executable.default_limits().time > 1);
        let scope = Constraints {
            size: size.unwrap_or_default(),
            ..Constraints::default()
        }
        .into();
        let given = earlier
            .iter()
            .map(|input| (input.clone(), "an earlier counterexample".into()))
            .collect();
        let fresh = TestPlan {
            given,
            ..TestPlan::generated(scope, Dice::new(seed, "fix").bits())
        };
        let report = self.fix.status;
        let status = &|status| report(format!("checking a patch: {status}"));
        let mut passed = Passed {
            dataset: 0,
            search: 0,
            with_sanitizers: None,
        };
        let mut too_slow = None;
        for (plan, sanitizers, maps) in [
            (&fresh, sanitizers.as_ref(), &mut passed.search),
            (&*self.dataset, None, &mut passed.dataset),
        ] {
            let tested = Stress {
                program: &program,
                sanitizers,
                plan,
                cancel,
                status,
            }
            .search(SEARCH_TIME)?;
            match (tested.search.finding, tested.sanitizers) {
                (Some(finding), _)
                    if finding.run.verdict == Verdict::TimeLimit
                        && finding.input.area() > super::screen::LARGE_FILE =>
                {
                    too_slow.get_or_insert(finding.input);
                }
                (Some(finding), _) => {
                    return Ok(Verification::Failed(finding.input, finding.run.verdict));
                }
                (None, Sanitizers::DidNotStart(_)) => return Ok(Verification::Inconclusive),
                (None, Sanitizers::Ran(cases)) => passed.with_sanitizers = Some(cases),
                (None, _) => {}
            }
            *maps = tested.search.coverage.cases;
        }
        Ok(too_slow.map_or(Verification::Passed(passed), |input| {
            Verification::Failed(input, Verdict::TimeLimit)
        }))
    }
}
