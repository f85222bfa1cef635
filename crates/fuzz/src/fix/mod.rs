//! Editing a failing program: to find out what is wrong with it, and to find a
//! patch that makes it right.
//!
//! | Term | Meaning |
//! |---|---|
//! | Edit | Changes to the source that are tried together. Joining edits gives one of several *steps* |
//! | Treatment | An edit that gives the whole program more room of one kind, such as wider integers |
//! | Lead | The original, or an edit that corrects one failure and leaves another. Further edits are tried on top of it |
//! | Patch | An edit that has passed the full test, as a diff |
//!
//! | To find a patch | Module |
//! |---|---|
//! | Choose the lead to work on | `schedule` |
//! | Diagnose what it leaves wrong | `stage` |
//! | List its edits, the likeliest first | `priority` |
//! | Compile a batch of them, in few builds | `crate::builds` |
//! | Run each on the counterexample and on some quick tests | `screen` |
//! | Drop the needless pieces from one that passes | `minimize` |
//! | Give it the full test | `verify` |
//! | Make its steps the causes | `conclusion` |
//!
//! `search` takes these in order, and `attempt` takes one batch through them.
//! Where there is no patch, `examine` uses a few edits as experiments.

mod attempt;
mod conclusion;
mod context;
mod effort;
mod examine;
mod fixable;
mod minimize;
mod outcome;
mod priority;
mod request;
mod schedule;
mod screen;
mod search;
mod stage;
mod verify;

use std::time::Duration;

use jailbreak_harness::Result;
pub use jailbreak_repair::{Hints, NoHints, Patch};

use self::context::Context;
pub use self::fixable::{Fixable, LanguageSpeed};
pub use self::outcome::{FixOutcome, Passed, Unsupported};
pub use self::request::{FixRequest, supports};
use crate::stress::Explanation;

/// Adds to `explanation` what a few edits of the source show.
pub fn examine<P: Fixable>(
    request: &FixRequest<'_, P>,
    explanation: &mut Explanation<P>,
) -> Result<()> {
    match Context::new(request) {
        Ok(context) => examine::run(&context, explanation),
        Err(_) => Ok(()),
    }
}

/// Looks for a patch that corrects the failure in `explanation`, and makes that its
/// cause. If there is none, this does what [`examine()`] does.
///
/// No edit is tried once the runs of the others have taken `time` on each thread.
/// Nothing else is charged to that, so the load on the machine does not matter.
pub fn find_patch<P: Fixable>(
    request: &FixRequest<'_, P>,
    explanation: &mut Explanation<P>,
    time: Duration,
) -> Result<FixOutcome> {
    let context = match Context::new(request) {
        Ok(context) => context,
        Err(reason) => return Ok(FixOutcome::Unsupported(reason)),
    };
    let outcome = if request.problem.can_search() {
        search::run(&context, explanation, time)?
    } else {
        FixOutcome::Unsupported(Unsupported::NoSearch)
    };
    if matches!(
        outcome,
        FixOutcome::NotFound { .. } | FixOutcome::Unsupported(_)
    ) {
        examine::run(&context, explanation)?;
    }
    Ok(outcome)
}
