//! Replacing a name from the language or its library with one that it is
//! mistaken for.

use crate::syntax::Role;
use crate::{Edit, EditKind, ParsedSource};

const IN_EVERY_LANGUAGE: &[(EditKind, &[&str], &[&str])] = &[
    (EditKind::Operator, &["max"], &["min"]),
    (EditKind::Operator, &["min"], &["max"]),
    (EditKind::Constant, &["true"], &["false"]),
    (EditKind::Constant, &["false"], &["true"]),
    (EditKind::Constant, &["True"], &["False"]),
    (EditKind::Constant, &["False"], &["True"]),
];

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let (nodes, mut edits) = (source.root().descendants(), Vec::new());
    for &(kind, olds, news) in source.language.renamings.iter().chain(IN_EVERY_LANGUAGE) {
        for (old, &new) in olds
            .iter()
            .flat_map(|old| news.iter().map(move |new| (old, new)))
        {
            let found = nodes
                .iter()
                .filter(|node| node.text() == *old && !node.is_in(Role::Text));
            let mut ranges: Vec<_> = found.map(|node| node.range()).collect();
            ranges.dedup();
            edits.extend(
                ranges
                    .iter()
                    .map(|range| Edit::new(kind, range.clone(), new)),
            );
            // A type or an infinity has to change wherever it is used.
            if kind == EditKind::Sentinel {
                edits.push(Edit::of_several(
                    kind,
                    ranges.into_iter().map(|range| (range, new.into())),
                ));
            }
        }
    }
    edits
}
