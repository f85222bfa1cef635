//! The kinds of edit, one to a module. Each lists every place in a source where
//! it could apply.

mod constant;
mod guard;
mod offset;
mod operator;
mod output;
pub(crate) mod queue;
mod renaming;
mod repeated;
mod reset;
mod statement;
mod variable;

pub(crate) use guard::sums_of_distances;

use crate::{Edit, ParsedSource};

pub(crate) fn all(source: &ParsedSource) -> Vec<Edit> {
    let rules = [
        guard::edits,
        output::edits,
        renaming::edits,
        queue::edits,
        reset::edits,
        // Where `< w + 2` and `<= w` both pass, the first is usually what was
        // meant.
        offset::edits,
        operator::edits,
        constant::edits,
        variable::edits,
        statement::edits,
        source.language.own_edits,
    ];
    let mut edits: Vec<Edit> = rules.iter().flat_map(|rule| rule(source)).collect();
    edits.extend(repeated::edits(source, &edits));
    edits
}
