//! Finding the cause of a failure by experiment. It states only what a run has
//! shown.
//!
//! The causes here hold for any problem. A problem adds its own through
//! [`Diagnosable`].

mod cause;
mod diagnosable;
mod diagnosis;
mod errors;
mod experiments;
mod extra_output;
mod growth;
mod input;
mod output;
mod overread;
mod resources;
mod sanitizer;
mod source_text;

use jailbreak_harness::{Budget, Result, SourceFile};

pub(crate) use self::cause::UNKNOWN_CAUSE_EDITS;
pub use self::cause::{Cause, CauseKind, FaultSummary, GeneralCause};
pub use self::diagnosable::Diagnosable;
pub use self::diagnosis::Diagnosis;
pub(crate) use self::errors::{attach, reported_cause};
pub use self::experiments::{Experiments, Notes, TINY_INPUT};
pub use self::output::describe_output;
pub(crate) use self::sanitizer::add_sanitizer_finding;
pub use self::sanitizer::{Relevance, SanitizerFinding};
use crate::subject::{Subject, Trial};

/// A test for one kind of cause.
type Check<P> = fn(&mut Experiments<'_, P>) -> Result<Option<Cause<<P as Diagnosable>::Cause>>>;

/// Experiments around `failure`, which must fail on every run.
pub fn diagnose<P: Diagnosable>(
    subject: Subject<'_, P>,
    source: Option<&SourceFile>,
    failure: &Trial<P::Test>,
    budget: Budget<'_>,
) -> Result<Diagnosis<P>> {
    let mut experiments = Experiments::new(subject, source, failure, budget);
    let mut causes = match everyday_cause(&mut experiments)? {
        Some(cause) => vec![cause],
        None => deeper_causes(&mut experiments)?,
    };
    for cause in &mut causes {
        if cause.line.is_none()
            && let Some(source) = source
        {
            cause.line = P::line_of(cause.kind, source);
        }
    }
    Ok(Diagnosis {
        causes,
        is_slow: experiments.is_slow(),
        notes: experiments.notes,
        finding: None,
        passing: experiments.passing,
    })
}

/// A cause that would hide any mistake in the algorithm.
fn everyday_cause<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let checks: &[Check<P>] = if experiments.is_slow() {
        &[resources::costly_runtime, resources::logging, P::why_slow]
    } else {
        &[
            resources::costly_runtime,
            input::not_read,
            errors::stack_overflow,
            P::misread_input,
            output::exit_status,
            output::nothing_printed,
            input::ignored,
            P::misprinted_answers,
        ]
    };
    for check in checks {
        if let Some(cause) = check(experiments)? {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

/// The problem's own causes, and failing those, how the process ended.
fn deeper_causes<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Vec<Cause<P::Cause>>> {
    let mut causes = if experiments.is_slow() {
        Vec::new()
    } else {
        P::algorithm_causes(experiments)?
    };
    if causes.is_empty() {
        causes.extend(overread::cause(experiments)?);
    }
    if let Some(report) = &experiments.failure.run.report {
        errors::add_report(&mut causes, report);
    }
    if causes.is_empty() {
        causes.extend(resources::endless_loop(experiments));
    }
    Ok(causes)
}
