//! Stress testing a solution to Jailbreak.

mod counterexample;
mod coverage;
mod given;
mod json;
mod other_problem;
mod speed;

use anyhow::Result;
use jailbreak_builtin::{Constraints, Jailbreak, Scope, TestFile};
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::Finding;
use jailbreak_fuzz::shrink::Counterexample;
use jailbreak_fuzz::stress::Explanation;
use jailbreak_harness::Test;
use jailbreak_harness::text::counted;
use serde_json::Value;

use self::coverage::SearchCoverage;
pub use self::given::check_size;
use super::report::Report;
use super::result::StressResult;
use super::saving::StressFiles;
use super::session::Session;
use super::stressable::{PassText, Remarks, Stressable};
use crate::cli::terminal;
use crate::cli::test_set::Found;

/// Tries the `given` files or, if there are none, searches.
pub fn test(session: &Session<'_>, given: &Found, files: &mut StressFiles) -> Result<Report> {
    let flags = session.flags;
    let problem = Jailbreak::default().searching(Scope {
        families: flags.family.clone(),
        constraints: Constraints {
            size: flags.size.clone(),
            ..Constraints::default()
        },
    });
    let plan = if given.tests.is_empty() {
        TestPlan::generated(flags.seed.get())
    } else {
        session.plan_for_given(given, files, |paths| given::read_legal(&paths.input))?
    };
    session.run(&problem, &plan, files)
}

impl Stressable for Jailbreak {
    type Coverage = SearchCoverage;

    const DATASET: &str = "the default dataset";

    fn could_generate(&self, test: &TestFile) -> bool {
        self.scope().covers(test)
    }

    fn remarks(result: &StressResult<'_, Self>) -> Remarks {
        let failure = result.failure.as_ref();
        Remarks {
            warnings: Vec::new(),
            closing_note: failure.and_then(|_| other_problem::hint(&result.program)),
        }
    }

    fn describe_pass(result: &StressResult<'_, Self>) -> PassText {
        PassText {
            coverage: terminal::coverage::describe(&result.coverage.maps),
            sanitized: None,
            speed: speed::describe(result),
            advice: "A longer --time or another --seed tries other maps.",
        }
    }

    fn describe_counterexample(&self, explanation: &Explanation<Self>) -> Result<String> {
        let failure = &explanation.counterexample.failure;
        Ok(counterexample::describe(
            failure,
            explanation.diagnosis.first_kind(),
        ))
    }

    fn describe_finding(
        finding: &Finding<TestFile>,
        counterexample: &Counterexample<TestFile>,
    ) -> String {
        let shrunk = &counterexample.failure.test;
        let original = &finding.failure.test;
        let has_shrunk = shrunk.cases() < original.cases() || shrunk.size() != original.size();
        let size = describe_size(shrunk);
        let origin = &finding.description;
        if has_shrunk {
            format!("and shrunk to {size} from {origin}")
        } else {
            format!("in {origin}; it has {size}")
        }
    }

    fn complete_json(result: &StressResult<'_, Self>, object: &mut Value) {
        json::complete(result, object);
    }
}

fn describe_size(test: &TestFile) -> String {
    format!(
        "{} of {}",
        counted(test.cases(), "case"),
        counted(test.size(), "cell")
    )
}
