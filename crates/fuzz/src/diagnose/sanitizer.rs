//! Deciding whether a sanitizer's finding is the cause of a failure of the
//! ordinary build.

use jailbreak_harness::{ErrorReport, Problem, Result, Run, Verdict};

use super::cause::CauseKind;
use super::diagnosable::Diagnosable;
use super::diagnosis::Diagnosis;
use super::errors::{add_report, is_out_of_bounds};
use crate::subject::{Subject, Trial};

/// How many passing inputs a finding is looked for on.
const CONTROLS: usize = 4;

/// Runs the build with sanitizers on the counterexample. Returns its finding,
/// if that goes with the failure.
pub(crate) fn add_sanitizer_report<P: Diagnosable>(
    sanitized: Subject<'_, P>,
    failure: &Trial<P::Test>,
    diagnosis: &mut Diagnosis<P>,
) -> Result<Option<String>> {
    let run = sanitized.run(&failure.test)?;
    let (Verdict::UndefinedBehaviour, Some(report)) = (run.verdict, &run.report) else {
        return Ok(None);
    };
    let Some(doubt) = reason_to_doubt(sanitized, report, &failure.run, &diagnosis.passing)? else {
        add_report(&mut diagnosis.causes, report);
        return Ok(Some(run.detail));
    };

    // Memory past the end of an array holds what earlier cases left there,
    // which looks like a missing reset.
    if let Some(cause) = diagnosis.causes.first_mut()
        && cause.kind.is_unexplained_stale_state()
        && is_out_of_bounds(report)
    {
        cause.remedy = "first correct the access out of bounds that is shown below, \
                        since the memory there may hold earlier cases; \
                        then check that everything is reset"
            .into();
    }
    diagnosis.notes.observations.push(format!(
        "a sanitizer's finding may be unrelated, since {doubt}: {}",
        run.detail
    ));
    Ok(None)
}

/// Why `finding` may have nothing to do with `failure`, as a phrase.
fn reason_to_doubt<P: Problem>(
    sanitized: Subject<'_, P>,
    finding: &ErrorReport,
    failure: &Run,
    passing: &[P::Test],
) -> Result<Option<&'static str>> {
    if passing.is_empty() && failure.finished() {
        return Ok(Some("no input passed to compare with"));
    }
    for control in passing.iter().take(CONTROLS) {
        let report = sanitized.run(control)?.report;
        if report.is_some_and(|report| report.line == finding.line) {
            return Ok(Some("it also occurs on inputs that pass"));
        }
    }
    Ok(None)
}
