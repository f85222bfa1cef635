//! The edits as mistakes to plant in a right program. Most slips are their own
//! inverse, so the rules that mend them also make them.

use std::cmp::Reverse;

use super::{narrowing, retain_usable, slips};
use crate::constants::evaluate;
use crate::edit::{Edit, EditKind, Replacement};
use crate::hints::{Hints, LARGEST_SIZE};
use crate::scope::Variables;
use crate::source::ParsedSource;

/// The kinds that make mistakes which people make, with the share of the
/// mutants that each gets. The others add code, which seldom does harm.
const SHARES: [(&[EditKind], usize); 10] = [
    (&[EditKind::Width, EditKind::Headroom], 4),
    (&[EditKind::Size], 4),
    (&[EditKind::Bound], 4),
    (&[EditKind::Statement], 3),
    (&[EditKind::Constant], 3),
    (&[EditKind::Operator], 3),
    (&[EditKind::Offset], 2),
    (&[EditKind::Variable], 2),
    (&[EditKind::Queue], 1),
    (&[EditKind::Table], 1),
];

/// The usual infinity for 32 bits, and one that is too small even for those.
const INFINITIES: [i64; 2] = [1_000_000_000, 1_000_000];

/// Makes sizes and infinities smaller, where a repair would make them larger.
struct TooSmall;

impl Hints for TooSmall {
    fn other_sizes(&self, size: i64) -> Vec<i64> {
        vec![size / 2]
    }

    fn other_values(&self, magnitude: i64) -> Vec<i64> {
        if magnitude <= LARGEST_SIZE {
            return self.other_sizes(magnitude);
        }
        Vec::from_iter(
            INFINITIES
                .into_iter()
                .find(|&infinity| infinity < magnitude / 4),
        )
    }
}

/// Edits of one line each that may break `source`. However many are taken from
/// the start, they have every kind and are spread over the whole source.
pub fn propose_mutations(source: &ParsedSource) -> Vec<Edit> {
    let variables = Variables::collect(source);
    let mut edits = slips(source, &TooSmall, &variables);
    // Those make a type wider, which breaks nothing.
    edits.retain(|edit| edit.kind != EditKind::Width);
    edits.splice(0..0, narrowing::edits(source));
    retain_usable(&mut edits, source, &variables);
    edits.retain(|edit| is_on_one_line(source, edit) && !enlarges(source, edit));
    interleaved(&edits)
}

fn is_on_one_line(source: &ParsedSource, edit: &Edit) -> bool {
    let edited = edit.apply_within(source.bytes(), edit.span());
    !source.text()[edit.span()].trim_end().contains('\n') && !edited.contains(&b'\n')
}

/// Whether it only gives an array more room.
fn enlarges(source: &ParsedSource, edit: &Edit) -> bool {
    let Replacement { range, text } = &edit.replacements[0];
    let old = &source.text()[range.clone()];
    let shrinks = matches!((evaluate(old), evaluate(text)), (Some(old), Some(new)) if new < old);
    edit.kind == EditKind::Size && !shrinks
}

/// Takes from each kind in turn, by its share.
fn interleaved(edits: &[Edit]) -> Vec<Edit> {
    let mut ranked = Vec::new();
    for (kinds, share) in SHARES {
        let mut own: Vec<&Edit> = edits
            .iter()
            .filter(|edit| kinds.contains(&edit.kind))
            .collect();
        own.sort_by_key(|edit| Reverse(edit.span().start));
        // In the order of their reversed bits, the first few of any list are
        // evenly spaced.
        let mut places: Vec<usize> = (0..own.len()).collect();
        places.sort_by_key(|place| place.reverse_bits());
        for (turn, place) in places.into_iter().enumerate() {
            ranked.push((turn / share, own[place]));
        }
    }
    ranked.sort_by_key(|&(round, _)| round);
    ranked.into_iter().map(|(_, edit)| edit.clone()).collect()
}
