//! Replacing a name from the language or its library with one that it is
//! mistaken for.

use crate::syntax::Role;
use crate::{Edit, Kind, Source};

const IN_EVERY_LANGUAGE: &[(Kind, &[&str], &[&str])] = &[
    (Kind::Operator, &["max"], &["min"]),
    (Kind::Operator, &["min"], &["max"]),
    (Kind::Constant, &["true"], &["false"]),
    (Kind::Constant, &["false"], &["true"]),
    (Kind::Constant, &["True"], &["False"]),
    (Kind::Constant, &["False"], &["True"]),
];

pub(super) fn edits(source: &Source) -> Vec<Edit> {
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
            if kind == Kind::Sentinel {
                edits.push(Edit::of_several(
                    kind,
                    ranges.into_iter().map(|range| (range, new.into())),
                ));
            }
        }
    }
    edits
}
