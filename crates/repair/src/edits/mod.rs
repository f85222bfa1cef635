//! The rules that propose edits, one to a module. Each lists every place in a
//! source where it could apply.

mod character;
mod constant;
mod guard;
mod mutation;
mod narrowing;
mod offset;
mod operator;
mod output;
mod queue;
mod renaming;
mod repeated;
mod reset;
mod specific;
mod statement;
mod variable;

use std::collections::HashSet;

pub use self::mutation::propose_mutations;
use crate::edit::Edit;
use crate::hints::Hints;
use crate::scope::Variables;
use crate::source::ParsedSource;

/// Every edit of `source` that is worth a try. Within a kind, those that a
/// person would like better come first.
pub fn propose_edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let variables = Variables::collect(source);
    let mut edits = all(source, hints, &variables);
    retain_usable(&mut edits, source, &variables);
    edits
}

fn retain_usable(edits: &mut Vec<Edit>, source: &ParsedSource, variables: &Variables<'_>) {
    let mut seen = HashSet::new();
    edits.retain(|edit| {
        edit.is_well_formed()
            && edit.changes(source.text())
            && variables.are_in_scope_for(edit)
            && seen.insert(edit.replacements.clone())
    });
}

/// The edits of every rule. Some are malformed, change nothing or occur twice.
fn all(source: &ParsedSource, hints: &dyn Hints, variables: &Variables<'_>) -> Vec<Edit> {
    let mut edits = guard::edits(source, hints);
    edits.extend(output::edits(source));
    edits.extend(renaming::edits(source, hints));
    edits.extend(queue::edits(source));
    edits.extend(reset::edits(source, hints));
    // Offsets come before operators. Where `< w + 2` and `<= w` both pass, the
    // first is usually what was meant.
    edits.extend(offset::edits(source));
    edits.extend(operator::edits(source));
    edits.extend(constant::edits(source, hints));
    edits.extend(character::edits(source));
    edits.extend(variable::edits(source, variables));
    edits.extend(statement::edits(source));
    edits.extend(specific::edits(source));

    let pairs = repeated::edits(source, &edits);
    edits.extend(pairs);
    edits
}
