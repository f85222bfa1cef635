//! Skipping an iteration of a loop where a value is missing:
//! `if (d[i][j] == -1) continue;`.
//!
//! Each place that adds values up is tried with each condition under which one
//! of them may be missing, and with each way to place the guard.

mod absent_key;
mod condition;
pub(super) mod index;
mod placement;

use self::condition::Conditions;
use crate::edit::{Edit, EditKind};
use crate::hints::Hints;
use crate::source::ParsedSource;
use crate::sum::{Accumulation, Sum};
use crate::syntax::Node;

pub(super) fn edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let conditions = Conditions::new(source, hints);
    let mut edits = Vec::new();
    for sum in Sum::find_all(source) {
        if hints.needs_guard(&sum) {
            edits.extend(guard_site(sum.expression, &sum.terms, &conditions));
        }
    }
    for Accumulation {
        assignment, terms, ..
    } in Accumulation::find_all(source)
    {
        edits.extend(guard_site(assignment, &terms, &conditions));
    }
    edits
}

/// The edits that keep `site` from running when one of its `terms` is missing.
fn guard_site(site: Node<'_>, terms: &[Node<'_>], conditions: &Conditions<'_>) -> Vec<Edit> {
    let placements = placement::nearest(site);
    let mut edits = Vec::new();
    for condition in conditions.for_terms(terms) {
        for placement in &placements {
            edits.push(placement.skip_if(EditKind::Guard, &condition));
        }
    }
    edits
}
