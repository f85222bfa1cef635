//! Looking beneath a mistake with input or output, such as debug output, which hides
//! any other. The mistake is edited out, and what remains is diagnosed.

use jailbreak_harness::text::tokens;
use jailbreak_harness::{Result, Run, Test, Verdict};
use jailbreak_repair::{Edit, EditKind, propose_edits};

use crate::builds::{Candidate, MOST_IN_SCHEMA};
use crate::diagnose::Diagnosis;
use crate::fix::fixable::Fixable;
use crate::fix::screen::Screen;
use crate::fix::stage::Stage;

/// An edit after which the output has the form of an answer.
struct Uncovering<'e, T> {
    edit: &'e Edit,
    failed: Failures<T>,
}

/// The tests that an edited program still fails, and how.
type Failures<T> = Vec<(T, Verdict)>;

pub(super) fn run<P: Fixable>(screen: &Screen<'_, P>, diagnosis: &mut Diagnosis<P>) -> Result<()> {
    let context = screen.context;
    let mut edits = propose_edits(&context.original, P::HINTS);
    edits.retain(|edit| edit.kind == EditKind::InputOutput);
    edits.truncate(MOST_IN_SCHEMA);
    let mut uncoverings = Vec::new();
    for (edit, candidate) in screen.build(&edits)? {
        let failed = failures_if_well_formed(screen, &candidate)?;
        uncoverings.extend(failed.map(|failed| Uncovering { edit, failed }));
    }
    let Some(Uncovering { edit, failed }) =
        uncoverings.into_iter().min_by_key(|each| each.failed.len())
    else {
        return Ok(());
    };

    if let Some(cause) = diagnosis
        .causes
        .first_mut()
        .filter(|cause| cause.line.is_none())
    {
        cause.line = context
            .file
            .line(context.original.corrections(edit)[0].line);
    }
    // A screen's time limit is short, so any other failure says more.
    let clearest = failed
        .iter()
        .min_by_key(|(_, verdict)| *verdict == Verdict::TimeLimit);
    let Some((test, _)) = clearest else {
        diagnosis.notes.further_fault = None;
        return Ok(());
    };
    let stage = Stage::reach(context, edit, test)?;
    if let Some(stage) = stage.filter(Stage::is_certain) {
        let causes = stage.causes_in_original(context, edit);
        let Run {
            verdict, detail, ..
        } = &stage.failure.run;
        diagnosis.notes.further_fault = if causes.is_empty() {
            Some(format!(
                "with that corrected, it still fails an input ({verdict}: {detail})"
            ))
        } else {
            stage.diagnosis.notes.further_fault
        };
        diagnosis.causes.extend(causes);
    }
    Ok(())
}

/// Those of the target and the quick tests that `candidate` fails. `None` unless it
/// prints as many tokens as the answer has, on the target and on most others.
fn failures_if_well_formed<P: Fixable>(
    screen: &Screen<'_, P>,
    candidate: &Candidate,
) -> Result<Option<Failures<P::Test>>> {
    let quick_tests = screen.quick_tests();
    let mut failed = Vec::new();
    let mut malformed = 0;
    for test in [&screen.target]
        .into_iter()
        .chain(quick_tests.iter().copied())
    {
        let run = screen.run(candidate, test)?;
        if run.passed() {
            continue;
        }
        let is_well_formed =
            run.finished() && run.tokens().count() == tokens(test.answer().text()).count();
        // A crash is another mistake, and says nothing of the form.
        malformed += usize::from(run.finished() && !is_well_formed);
        if (!is_well_formed && *test == screen.target) || 2 * malformed > quick_tests.len() {
            return Ok(None);
        }
        failed.push((test.clone(), run.verdict));
    }
    Ok(Some(failed))
}
