//! Dropping the changes of an edit that it does not need.

use jailbreak_harness::{Instrumentation, Result};
use jailbreak_repair::Edit;

use super::context::Context;
use super::fixable::Fixable;

/// `edit`, less each change without which it still passes `counterexamples` and
/// the quick tests.
pub(super) fn without_needless_changes<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    counterexamples: &[P::Test],
) -> Result<Edit> {
    let mut minimal = edit.clone();
    // A change that is needed stays needed when others go, so the reductions
    // that have failed are not tried again.
    let mut needed = 0;
    loop {
        let mut reductions = minimal.reductions();
        let untried = reductions.get(needed..).unwrap_or_default();
        let Some(offset) = first_that_passes(context, untried, counterexamples)? else {
            return Ok(minimal);
        };
        needed += offset;
        minimal = reductions.swap_remove(needed);
    }
}

/// The index of the first of `edits` that compiles and passes.
fn first_that_passes<P: Fixable>(
    context: &Context<'_, P>,
    edits: &[Edit],
    counterexamples: &[P::Test],
) -> Result<Option<usize>> {
    // A dropped change may have been what kept an access within bounds.
    let builder = context.builder(if context.can_instrument() {
        Instrumentation::Sanitizers
    } else {
        Instrumentation::None
    });
    let cancel = context.request.cancel;
    let built = builder.build_edits(&context.original, &Vec::from_iter(edits), cancel)?;
    for (edit, candidate) in built {
        let tests = counterexamples.iter().chain(&context.quick_tests);
        if builder.first_failed(&candidate, tests, cancel)?.is_none() {
            return Ok(edits.iter().position(|each| std::ptr::eq(each, edit)));
        }
    }
    Ok(None)
}
