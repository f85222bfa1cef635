//! Dropping the replacements that an edit does not need.

use jailbreak_harness::{Instrumentation, Result};
use jailbreak_repair::Edit;

use super::context::Context;
use super::fixable::Fixable;

/// `edit`, less each replacement without which it still passes
/// `counterexamples` and the quick tests.
pub(super) fn without_needless_replacements<P: Fixable>(
    context: &Context<'_, P>,
    edit: &Edit,
    counterexamples: &[P::Test],
) -> Result<Edit> {
    let mut minimal = edit.clone();
    // Reduction `i` lacks replacement `i`. One that is needed stays needed when
    // others go, so those before `first_untried` are not tried again.
    let mut first_untried = 0;
    loop {
        let mut reductions = minimal.reductions();
        let untried = reductions.get(first_untried..).unwrap_or_default();
        let Some(offset) = first_that_passes(context, untried, counterexamples)? else {
            return Ok(minimal);
        };
        first_untried += offset;
        minimal = reductions.swap_remove(first_untried);
    }
}

/// The index of the first of `edits` that compiles and passes.
fn first_that_passes<P: Fixable>(
    context: &Context<'_, P>,
    edits: &[Edit],
    counterexamples: &[P::Test],
) -> Result<Option<usize>> {
    // A dropped replacement may have been what kept an access within bounds.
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
