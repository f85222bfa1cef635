//! A program after some edits, and what is still wrong with it.

use std::time::Duration;

use jailbreak_harness::{Budget, Error, Instrumentation, Result, Verdict};
use jailbreak_repair::Edit;

use super::context::Context;
use super::fixable::Fixable;
use super::request::timed_out_on_large_test;
use super::screen::Screen;
use crate::diagnose::{Cause, Diagnosis, diagnose};
use crate::shrink::shrink;
use crate::subject::{Subject, Trial};

/// The CPU time for shrinking, and again for diagnosing, a failure that remains. A
/// slow language needs more for as many runs.
const TIME_TO_EXPLAIN: Duration = Duration::from_millis(1500);
const SLOW_LANGUAGE_TIME_TO_EXPLAIN: Duration = Duration::from_secs(4);

pub(super) struct Stage<'a, P: Fixable> {
    /// For the edited source. Its target is the test of `failure`.
    pub screen: Screen<'a, P>,
    pub failure: Trial<P::Test>,
    /// Its lines are those of the edited source.
    pub diagnosis: Diagnosis<P>,
}

impl<'a, P: Fixable> Stage<'a, P> {
    /// Builds the original with `edit`, and briefly shrinks and diagnoses its failure
    /// on `test`. `None` if that failure does not repeat, or is not its fault.
    pub fn reach(context: &'a Context<'a, P>, edit: &Edit, test: &P::Test) -> Result<Option<Self>> {
        let Some(source) = context.edited(edit) else {
            return Ok(None);
        };
        let instrumentations = quickest_first(context);
        let Some((screen, failure)) =
            Screen::for_failure(context, &source, test, &instrumentations)?
        else {
            return Ok(None);
        };
        match Self::explain(context, screen, failure) {
            Err(Error::Problem(_)) => Ok(None),
            other => other,
        }
    }

    fn explain(
        context: &'a Context<'a, P>,
        mut screen: Screen<'a, P>,
        mut failure: Trial<P::Test>,
    ) -> Result<Option<Self>> {
        let request = context.request;
        let subject = Subject {
            problem: request.problem,
            solution: &screen,
            cancel: request.cancel,
        };
        let time = if request.program.has_slow_language() {
            SLOW_LANGUAGE_TIME_TO_EXPLAIN
        } else {
            TIME_TO_EXPLAIN
        };
        let clock = || context.effort.now();
        // Each run of a slow program would take most of the time.
        if !timed_out_on_large_test(&failure) {
            failure = shrink(subject, failure, Budget::on_clock(&clock, time))?.failure;
        }
        let file = context.file.with_bytes(screen.source.bytes().into());
        let diagnosis = diagnose(
            subject,
            Some(&file),
            &failure,
            Budget::on_clock(&clock, time),
        )?;

        screen.aim_at(&failure);
        let screen = if diagnosis.is_slow {
            Screen::for_slowness(context, &screen.source, &failure.test)?
        } else {
            Some(screen)
        };
        Ok(screen.map(|screen| Self {
            screen,
            failure,
            diagnosis,
        }))
    }

    /// Whether the source would fail under the real limits too. Those of a screen
    /// allow less time.
    pub fn is_certain(&self) -> bool {
        self.failure.run.verdict != Verdict::TimeLimit
    }

    /// Whether the causes account for every failure that was seen.
    pub fn is_explained(&self) -> bool {
        let has_no_other = self.diagnosis.notes.further_fault.is_none();
        self.is_certain() && self.diagnosis.names_a_mistake() && has_no_other
    }

    /// The causes, with the lines of the original. There are none unless the failure
    /// [is certain](Self::is_certain). `edit` must be the one that led
    /// here.
    pub fn causes_in_original(
        &self,
        context: &Context<'_, P>,
        edit: &Edit,
    ) -> Vec<Cause<P::Cause>> {
        if !self.is_certain() {
            return Vec::new();
        }
        let mut causes = self.diagnosis.causes.clone();
        for cause in &mut causes {
            let edited_line = cause.line.take();
            let number =
                edited_line.and_then(|line| context.original.line_before_edit(edit, line.number));
            cause.line = number.and_then(|number| context.file.line(number));
        }
        causes
    }
}

/// The builds that may show a failure. Those with instrumentation are not optimised,
/// so they compile sooner.
pub(super) fn quickest_first<P: Fixable>(context: &Context<'_, P>) -> Vec<Instrumentation> {
    match context.strictest_instrumentation() {
        Instrumentation::None => vec![Instrumentation::None],
        Instrumentation::Assertions => vec![Instrumentation::Assertions, Instrumentation::None],
        Instrumentation::Sanitizers => vec![
            Instrumentation::Assertions,
            Instrumentation::Sanitizers,
            Instrumentation::None,
        ],
    }
}
