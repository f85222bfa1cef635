//! The same edit in two places. A mistake in code that was copied may spoil
//! every test until both copies are corrected.

use std::collections::BTreeMap;

use crate::{Edit, EditKind, ParsedSource};

pub(super) fn edits(source: &ParsedSource, singles: &[Edit]) -> Vec<Edit> {
    /// With every name of one letter blanked, so that the loops over rows and
    /// over columns match.
    fn shape(text: &str) -> String {
        let words = text.split_inclusive(|each: char| !each.is_alphanumeric());
        words
            .map(|word| {
                if word.chars().filter(|each| each.is_alphabetic()).count() == 1 {
                    "_"
                } else {
                    word.trim()
                }
            })
            .collect()
    }
    let mut alike = BTreeMap::<_, Vec<(usize, &Edit)>>::new();
    for (index, edit) in singles.iter().enumerate().filter(|(_, edit)| {
        matches!(
            edit.kind,
            EditKind::Bound | EditKind::Size | EditKind::Offset | EditKind::Constant
        )
    }) {
        let [only] = &edit.replacements[..] else {
            continue;
        };
        let before = source.text[..only.range.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let after = source.text[only.range.end..]
            .lines()
            .next()
            .unwrap_or_default();
        let parts = [
            before.trim_start(),
            &source.text[only.range.clone()],
            &only.text,
            after.trim_end(),
        ];
        for key in [parts.map(String::from), parts.map(shape)] {
            alike.entry(key).or_default().push((index, edit));
        }
    }
    let mut groups: Vec<_> = alike
        .into_values()
        .filter(|group| group.len() <= 4)
        .collect();
    groups.sort_by_key(|group| group[0].0);
    let mut pairs = Vec::new();
    for group in groups {
        for (place, (_, second)) in group.iter().enumerate() {
            pairs.extend(group[..place].iter().map(|(_, first)| Edit {
                kind: first.kind,
                count: 2,
                replacements: [&first.replacements[..], &second.replacements].concat(),
            }));
        }
    }
    pairs
}
