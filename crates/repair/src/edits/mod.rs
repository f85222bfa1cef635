//! The rules that propose edits, one to a module. Each lists every place in a
//! source where it could apply.

mod branch;
mod character;
mod constant;
mod guard;
mod initial;
mod magnitude;
mod modulus;
mod mutation;
mod narrowing;
mod offset;
mod operand;
mod operator;
mod output;
mod queue;
mod renaming;
mod repeated;
mod reset;
mod revisit;
mod rounds;
mod specific;
mod statement;
mod treatment;
mod variable;
mod width;

use std::collections::HashSet;

pub use self::mutation::propose_mutations;
pub use self::treatment::propose_treatments;
use crate::constants::Constant;
use crate::edit::Edit;
use crate::hints::Hints;
use crate::scope::Variables;
use crate::source::ParsedSource;

/// Every edit of `source` that is worth a try. Within a kind, those that a
/// person would like better come first.
pub fn propose_edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let variables = Variables::collect(source);
    let mut edits = slips(source, hints, &variables);
    edits.extend(guard::index::edits(source));
    edits.extend(initial::edits(source, hints));
    edits.extend(modulus::edits(source));
    edits.extend(branch::edits(source));
    edits.extend(revisit::edits(source));
    edits.extend(treatment::all(source, hints));
    edits.extend(operand::edits(source, &variables));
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

/// The edits that undo a slip, and so can also make one. Some are malformed,
/// change nothing or occur twice.
fn slips(source: &ParsedSource, hints: &dyn Hints, variables: &Variables<'_>) -> Vec<Edit> {
    let mut edits = guard::edits(source, hints);
    edits.extend(output::edits(source));
    edits.extend(renaming::edits(source, hints));
    edits.extend(queue::edits(source));
    edits.extend(reset::edits(source, hints));
    let large = Constant::find_large(source);
    edits.extend(magnitude::edits(&large, hints));
    // Offsets come before operators. Where `< w + 2` and `<= w` both pass, the
    // first is usually what was meant.
    edits.extend(offset::edits(source));
    edits.extend(operator::edits(source));
    edits.extend(constant::edits(source, &large));
    edits.extend(character::edits(source));
    edits.extend(variable::edits(source, variables));
    edits.extend(statement::edits(source));
    edits.extend(specific::edits(source));

    let pairs = repeated::edits(source, &edits);
    edits.extend(pairs);
    edits
}
