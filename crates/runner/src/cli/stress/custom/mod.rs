//! Stress testing a solution to a user's own problem.

mod coverage;
mod json;
mod pass;
mod text;

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use jailbreak_custom::{CustomProblem, CustomTest, Origin, Purpose, SpecSource};
use jailbreak_files::input;
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::Finding;
use jailbreak_fuzz::shrink::Counterexample;
use jailbreak_fuzz::stress::Explanation;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{ChosenLimits, Error, Program};
use jailbreak_package::problem::{ProblemParts, StoredTest};
use serde_json::Value;

use self::coverage::TestCoverage;
use super::report::Report;
use super::result::StressResult;
use super::saving::StressFiles;
use super::session::Session;
use super::stressable::{PassText, Remarks, Stressable};
use crate::cli::terminal::excerpt;
use crate::cli::test_set::Found;

/// Tries the `given` files or, if there are none, the problem's own tests and
/// then generated ones.
pub fn test(session: &Session<'_>, given: &Found, files: &mut StressFiles) -> Result<Report> {
    load_and_test(session, given, files).map_err(|error| with_offending_input(error, files))
}

fn load_and_test(session: &Session<'_>, given: &Found, files: &mut StressFiles) -> Result<Report> {
    let problem = load(session, given)?;
    let parts = problem.jury.parts();
    if !given.tests.is_empty() {
        let plan = session.plan_for_given(given, files, |paths| {
            let stored = StoredTest::from_paths(paths, parts.settings.clone());
            Ok(problem.load_given(&stored, session.cancel)?)
        })?;
        return session.run(&problem, &plan, files);
    }

    let own = problem.tests.iter().cloned().map(CustomTest::described);
    let plan = TestPlan {
        seed: problem.can_generate().then(|| session.flags.seed.get()),
        sanitizes_all: false,
        ..TestPlan::given(own.collect())
    };
    let mut report = session.run(&problem, &plan, files)?;
    report.doubts.extend_from_slice(&parts.doubts);
    Ok(report)
}

fn load(session: &Session<'_>, given: &Found) -> Result<CustomProblem> {
    let Session { flags, cancel, .. } = *session;
    let mut parts = flags.source.parts(None)?;
    let has_inputs =
        !parts.tests.is_empty() || !parts.generators.is_empty() || parts.spec.is_some();
    ensure!(
        has_inputs || !given.tests.is_empty(),
        "there is no input to test on; give --samples, --spec, --generator or \
         --input"
    );
    // A patch must pass a search, even if the failure is on a given file.
    let purpose = if given.tests.is_empty() || (flags.fix && has_inputs) {
        Purpose::Search
    } else {
        Purpose::GivenFiles
    };
    if let Invocation::File(path) = flags.program.invocation() {
        // The problem takes long to build, so a mistyped name is refused first.
        if !path.is_dir() {
            input::open(&path)?;
        }
        make_second_reference(&mut parts, &path);
    }

    (session.status)("preparing the problem".into());
    let settings = flags.source.problem.settings(flags.limits.cache());
    let replaced = flags.limits.given();
    Ok(CustomProblem::load(
        &parts,
        &settings,
        purpose,
        replaced,
        session.note,
        cancel,
    )?)
}

/// If the program under test is itself one of the references, another gives the
/// answers, and a disagreement is seen to be between two accepted solutions.
fn make_second_reference(parts: &mut ProblemParts, program: &Path) {
    let references = &mut parts.references;
    let position = references
        .iter()
        .position(|each| same_file::is_same_file(&each.path, program).unwrap_or(false));
    if let Some(index) = position {
        let own = references.remove(index);
        references.insert(references.len().min(1), own);
    }
}

/// If `error` blames a part of the problem for what it did on some input, this
/// saves that input and adds it to the message.
fn with_offending_input(error: anyhow::Error, files: &mut StressFiles) -> anyhow::Error {
    let Some(Error::Problem(broken)) = error.downcast_ref() else {
        return error;
    };
    let Some(input) = &broken.input else {
        return error;
    };
    let place = match files.save_offending(input) {
        Ok(path) => format!("which is saved as {}", input::name(&path)),
        Err(cause) => format!("which cannot be saved ({cause:#})"),
    };
    let lines = excerpt::start(input).join("\n  ");
    anyhow!("{error}\nThe input, {place}:\n  {lines}")
}

/// A line for each thing about the problem that weakens the result.
fn warnings(result: &StressResult<'_, CustomProblem>) -> Vec<String> {
    let mut warnings = result.problem.warnings();
    warnings.extend(
        result.problem.suspect_input().map(|failure| {
            format!("some inputs were left out, since they may be illegal: {failure}")
        }),
    );
    if let Some(name) = result.problem.reference_name()
        && same_file::is_same_file(&name, result.program.origin()).unwrap_or(false)
        && result.has_searched
    {
        warnings.push(format!(
            "{name} is its own reference, so generated inputs cannot show that \
             it is wrong"
        ));
    }
    warnings
}

impl Stressable for CustomProblem {
    type Coverage = TestCoverage;

    const DATASET: &str = "the problem's tests, a generated dataset";

    fn limits(&self, program: &Program) -> ChosenLimits {
        self.limits_for(program)
    }

    fn could_generate(&self, test: &CustomTest) -> bool {
        matches!(
            test.input.origin,
            Origin::Generated { .. } | Origin::Spec(_) | Origin::Remembered
        )
    }

    /// The problem's own tests are run anyway, and nothing vouches for a given
    /// file.
    fn is_worth_remembering(&self, test: &CustomTest) -> bool {
        self.could_generate(test)
    }

    fn caveat_on_patch(&self) -> Option<&'static str> {
        if self
            .spec()
            .is_some_and(|spec| spec.source == SpecSource::Examples)
        {
            return Some(
                "That evidence is weaker than usual: the spec was only inferred, so the new \
                 inputs stay within the ranges of the examples.",
            );
        }
        self.reference_failure().map(|_| {
            "That evidence is weaker than usual: the reference could not answer the largest inputs."
        })
    }

    /// A program that only ran to its end may have printed anything.
    fn doubt(result: &StressResult<'_, Self>) -> Option<String> {
        let StressResult {
            problem, coverage, ..
        } = result;
        if !result.has_searched {
            let failure = problem.reference_failure();
            return failure.map(|failure| format!("an answer was not checked, because {failure}"));
        }
        let has_checked_some = coverage.from_spec > coverage.unanswered;
        let spec = problem.written_spec().filter(|_| !has_checked_some)?;
        let cause = match problem.why_unanswered() {
            Some(failure) => failure,
            None if problem.rejected_inputs() > 0 => "the validator rejects them",
            None => "it made none",
        };
        Some(format!(
            "no answer was checked on the inputs from {}, because {cause}",
            spec.name()
        ))
    }

    fn remarks(result: &StressResult<'_, Self>) -> Remarks {
        Remarks {
            warnings: warnings(result),
            closing_note: None,
        }
    }

    fn describe_pass(result: &StressResult<'_, Self>) -> PassText {
        pass::describe(result)
    }

    fn describe_counterexample(&self, explanation: &Explanation<Self>) -> Result<String> {
        text::counterexample(self, &explanation.counterexample.failure)
    }

    fn describe_finding(
        finding: &Finding<CustomTest>,
        counterexample: &Counterexample<CustomTest>,
    ) -> String {
        text::finding(&finding.failure.test, &counterexample.failure.test)
    }

    fn complete_json(result: &StressResult<'_, Self>, object: &mut Value) {
        json::complete(result, object);
    }
}
