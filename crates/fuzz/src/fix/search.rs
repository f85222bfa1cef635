//! The order of the search: batches of single edits, and between them second
//! edits on top of the best partial fixes.

use std::time::Duration;

use jailbreak_harness::{Budget, Instrumentation, Program, Result, SanitizerBuild};
use jailbreak_repair::{Edit, ParsedSource, Patch};

use super::attempt::{Attempts, BatchResult, VerifiedFix, combined};
use super::context::Context;
use super::fixable::Fixable;
use super::outcome::{FixOutcome, Unsupported};
use super::partial::{PartialFix, PartialFixes, SingleEdits};
use super::priority::Clues;
use super::request::{FixRequest, patchable_source, timed_out_on_large_test};
use super::screen::Screen;
use crate::builds::Compiled;
use crate::diagnose::{Diagnosis, diagnose};
use crate::shrink::shrink;
use crate::stress::Explanation;
use crate::subject::{Subject, Trial};

/// The time for shrinking, and again for diagnosing, a failure that remains
/// after one edit.
const TIME_TO_EXPLAIN: Duration = Duration::from_millis(1500);

/// Looks for a patch that corrects the failure in `explanation`.
///
/// No edit is screened after `time`, but the full test of one that has passed
/// the screen is not cut short.
pub fn find_patch<P: Fixable>(
    request: &FixRequest<'_, P>,
    explanation: &Explanation<P>,
    time: Duration,
) -> Result<FixOutcome> {
    let Some(file) = patchable_source(request.program) else {
        return Ok(FixOutcome::Unsupported(Unsupported::Language));
    };
    let Some(original) = ParsedSource::parse(file.language.name, &file.bytes) else {
        return Ok(FixOutcome::Unsupported(Unsupported::LongSource));
    };
    let budget = Budget::new(time);
    let context = Context::new(request, file, original)?;
    let failure = &explanation.counterexample.failure;
    let diagnosis = &explanation.diagnosis;

    let mut search = PatchSearch {
        context: &context,
        attempts: Attempts::new(&context, failure.test.clone()),
    };
    let mut partial_fixes = PartialFixes::new(diagnosis.has_second_fault());
    if let Some(fix) = search.try_single_edits(failure, diagnosis, &mut partial_fixes, budget)? {
        return Ok(FixOutcome::Fixed(search.patch(&fix.edit), fix.passed));
    }
    if let Some(edit) = &search.attempts.too_slow {
        return Ok(FixOutcome::TooSlow(search.patch(edit)));
    }
    let nearest = partial_fixes.nearest();
    Ok(FixOutcome::NotFound {
        tried: search.attempts.tried,
        is_cut_short: budget.is_spent(),
        line: nearest.map(|edit| context.original.line_of(edit)),
    })
}

struct PatchSearch<'a, P: Fixable> {
    context: &'a Context<'a, P>,
    attempts: Attempts<'a, P>,
}

/// The edits of one source in the order to try them, and their screen.
struct Agenda<'s, P: Fixable> {
    screen: Screen<'s, P>,
    batches: Vec<Vec<Edit>>,
}

impl<P: Fixable> PatchSearch<'_, P> {
    /// Tries the edits of the original source. After each batch, it follows the
    /// partial fixes that are due.
    fn try_single_edits(
        &mut self,
        failure: &Trial<P::Test>,
        diagnosis: &Diagnosis<P>,
        partial_fixes: &mut PartialFixes<P::Test>,
        budget: Budget<'_>,
    ) -> Result<Option<VerifiedFix>> {
        let original = &self.context.original;
        let Some(agenda) = agenda(self.context, original, None, failure, diagnosis)? else {
            return Ok(None);
        };
        let mut batches = agenda.batches.iter().peekable();
        while !budget.is_spent()
            && let Some(batch) = batches.next()
        {
            match self
                .attempts
                .try_batch(&agenda.screen, None, batch, budget)?
            {
                BatchResult::Fixed(fix) => return Ok(Some(fix)),
                BatchResult::NotFixed(found) => partial_fixes.extend(found),
            }
            let single_edits = match batches.peek() {
                Some(_) => SingleEdits::SomeLeft,
                None => SingleEdits::AllTried,
            };
            while let Some((partial, own_budget)) =
                partial_fixes.next_to_follow(single_edits, budget)
            {
                if let Some(fix) = self.try_second_edits(partial, own_budget)? {
                    return Ok(Some(fix));
                }
            }
        }
        Ok(None)
    }

    /// Diagnoses what `partial` leaves wrong, and tries the edits of its
    /// source.
    fn try_second_edits(
        &mut self,
        partial: &PartialFix<P::Test>,
        budget: Budget<'_>,
    ) -> Result<Option<VerifiedFix>> {
        if budget.is_spent() {
            return Ok(None);
        }
        let Context { file, original, .. } = self.context;
        let bytes = original.apply(&partial.edit);
        let Some(source) = ParsedSource::parse(file.language.name, &bytes) else {
            return Ok(None);
        };
        let Some((program, failure)) = self.failing_build(&bytes, &partial.failed_test)? else {
            return Ok(None);
        };
        let (failure, diagnosis) = self.explain(&program, bytes, failure)?;

        let base = Some(&partial.edit);
        let Some(agenda) = agenda(self.context, &source, base, &failure, &diagnosis)? else {
            return Ok(None);
        };
        for batch in agenda.batches.iter().take_while(|_| !budget.is_spent()) {
            let result = self
                .attempts
                .try_batch(&agenda.screen, base, batch, budget)?;
            if let BatchResult::Fixed(fix) = result {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }

    /// A build of `bytes` that fails `test`. It is the ordinary build if that
    /// will do.
    fn failing_build(
        &self,
        bytes: &[u8],
        test: &P::Test,
    ) -> Result<Option<(Program, Trial<P::Test>)>> {
        let cancel = self.context.request.cancel;
        let mut instrumentations = vec![Instrumentation::None];
        if self.context.can_instrument() {
            instrumentations.push(Instrumentation::Sanitizers);
        }
        for instrumentation in instrumentations {
            let builder = self.context.builder(instrumentation);
            let Compiled::Program(mut program) = builder.compile(bytes.to_vec(), cancel)? else {
                continue;
            };
            if instrumentation == Instrumentation::Sanitizers {
                program.limits = SanitizerBuild::LIMITS;
            }
            let run = program.run(test, cancel.into())?;
            if !run.passed() {
                let test = test.clone();
                return Ok(Some((*program, Trial { test, run })));
            }
        }
        Ok(None)
    }

    /// Briefly shrinks and diagnoses a `failure` of `program`, whose source is
    /// `bytes`.
    fn explain(
        &self,
        program: &Program,
        bytes: Vec<u8>,
        mut failure: Trial<P::Test>,
    ) -> Result<(Trial<P::Test>, Diagnosis<P>)> {
        let subject = Subject {
            problem: self.context.request.problem,
            solution: program,
            cancel: self.context.request.cancel,
        };
        // Each run of a slow program would take most of the time.
        if !timed_out_on_large_test(&failure) {
            failure = shrink(subject, failure, Budget::new(TIME_TO_EXPLAIN))?.failure;
        }
        let file = self.context.file.with_bytes(bytes);
        let budget = Budget::new(TIME_TO_EXPLAIN);
        let diagnosis = diagnose(subject, Some(&file), &failure, budget)?;
        Ok((failure, diagnosis))
    }

    fn patch(&self, edit: &Edit) -> Patch {
        let name = self.context.file.path.file_name().unwrap_or_default();
        let name = name.to_string_lossy().replace(char::is_control, "_");
        Patch::new(&name, &self.context.original, edit)
    }
}

/// The agenda for `source`, which is the original with the edit `base` if there
/// is one. `None` if it does not compile, or if no build of it repeats a
/// `failure` other than slowness.
fn agenda<'s, P: Fixable>(
    context: &'s Context<'s, P>,
    source: &'s ParsedSource,
    base: Option<&Edit>,
    failure: &Trial<P::Test>,
    diagnosis: &Diagnosis<P>,
) -> Result<Option<Agenda<'s, P>>> {
    let screen = if diagnosis.is_slow {
        Screen::for_slowness(context, source, &failure.test)?
    } else {
        Screen::for_failure(context, source, &failure.test)?
    };
    let Some(screen) = screen else {
        return Ok(None);
    };
    let mut edits = P::edits(source);
    edits.retain(|edit| combined(base, edit).is_some());
    let batches = Clues::new(diagnosis, &failure.run, source).batches(source, edits);
    Ok(Some(Agenda { screen, batches }))
}
