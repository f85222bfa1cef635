//! A sanitizer's finding on an input that the ordinary build fails. Comparing with
//! inputs that pass gives a first opinion on it, and [`crate::fix`] can then test
//! that by editing the source.

use jailbreak_harness::{ErrorReport, Problem, Result, Run, Verdict};

use super::cause::CauseKind;
use super::diagnosable::Diagnosable;
use super::diagnosis::Diagnosis;
use super::errors::add_report;
use crate::subject::{Subject, Trial};

/// How many passing inputs a finding is looked for on.
const CONTROLS: usize = 4;

/// What the build with sanitizers reports on the counterexample.
#[derive(Clone, Debug)]
pub struct SanitizerFinding {
    pub report: ErrorReport,
    /// The message and its place, as a phrase.
    pub detail: String,
    pub relevance: Relevance,
}

/// What a finding has to do with the failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relevance {
    /// It goes with the failure, and a cause has it.
    Related,
    /// Inputs that pass have it too, and no experiment has decided.
    AlsoOnPassingInputs,
    /// There is no passing input to compare with, and no experiment has decided.
    NothingPassed,
    /// Correcting all of several causes removes it.
    RemovedWithCauses,
    /// An edit removes it, and leaves the wrong output as it was.
    Unrelated,
}

impl SanitizerFinding {
    pub fn is_undecided(&self) -> bool {
        matches!(
            self.relevance,
            Relevance::AlsoOnPassingInputs | Relevance::NothingPassed
        )
    }

    /// A phrase for it, unless a cause has it.
    pub fn observation(&self) -> Option<String> {
        let standing = match self.relevance {
            Relevance::Related => return None,
            Relevance::AlsoOnPassingInputs => {
                "inputs that pass have this finding of a sanitizer too, and no \
                 experiment has shown whether it is the cause"
            }
            Relevance::NothingPassed => {
                "this finding of a sanitizer may not be the cause, since no input \
                 passed to compare with and no experiment has decided"
            }
            Relevance::RemovedWithCauses => {
                "correcting these causes also removes this finding of a sanitizer"
            }
            Relevance::Unrelated => {
                "this finding of a sanitizer is not the cause, since the output is \
                 the same without it, but it needs correcting too"
            }
        };
        Some(format!("{standing}: {}", self.detail))
    }
}

/// Runs the build with sanitizers on the counterexample, and adds any finding to
/// `diagnosis`.
pub(crate) fn add_sanitizer_finding<P: Diagnosable>(
    sanitized: Subject<'_, P>,
    failure: &Trial<P::Test>,
    diagnosis: &mut Diagnosis<P>,
) -> Result<()> {
    let run = sanitized.run(&failure.test)?;
    let (Verdict::UndefinedBehaviour, Some(report)) = (run.verdict, run.report) else {
        return Ok(());
    };
    let relevance = compare_with_passing(sanitized, &report, &failure.run, &diagnosis.passing)?;
    if relevance == Relevance::Related {
        add_report(&mut diagnosis.causes, &report);
    }

    // Memory past the end of an array holds what earlier cases left there,
    // which looks like a missing reset.
    if let Some(cause) = diagnosis.causes.first_mut()
        && cause.kind.is_unexplained_stale_state()
        && relevance != Relevance::Related
        && report.is_out_of_bounds()
    {
        cause.remedy = "first correct the access out of bounds that is shown below, \
                        since the memory there may hold earlier cases; \
                        then check that everything is reset"
            .into();
    }
    diagnosis.finding = Some(SanitizerFinding {
        report,
        detail: run.detail,
        relevance,
    });
    Ok(())
}

fn compare_with_passing<P: Problem>(
    sanitized: Subject<'_, P>,
    finding: &ErrorReport,
    failure: &Run,
    passing: &[P::Test],
) -> Result<Relevance> {
    if passing.is_empty() && failure.finished() {
        return Ok(Relevance::NothingPassed);
    }
    for control in passing.iter().take(CONTROLS) {
        let report = sanitized.run(control)?.report;
        if report.is_some_and(|report| report.line == finding.line) {
            return Ok(Relevance::AlsoOnPassingInputs);
        }
    }
    Ok(Relevance::Related)
}
