//! The edits that only one language needs.

mod c;
mod java;
mod python;

use crate::dialect::Dialect;
use crate::edit::Edit;
use crate::source::ParsedSource;

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    match source.dialect() {
        Dialect::C => c::edits(source),
        Dialect::Java => java::edits(source),
        Dialect::Python => python::edits(source),
    }
}
