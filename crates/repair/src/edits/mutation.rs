//! The edits as mistakes to plant in a right program. Most slips are their own
//! inverse, so the rules that mend them also make them.

use std::cmp::Reverse;

use super::{narrowing, propose_edits, retain_usable};
use crate::edit::{Edit, EditKind};
use crate::hints::Hints;
use crate::scope::Variables;
use crate::source::ParsedSource;
use crate::syntax::Node;

/// The kinds that make mistakes which people make, with the share of the
/// mutants that each gets. The others add code, which seldom does harm.
const SHARES: [(EditKind, usize); 10] = [
    (EditKind::Sentinel, 4),
    (EditKind::Size, 4),
    (EditKind::Bound, 4),
    (EditKind::Statement, 3),
    (EditKind::Constant, 3),
    (EditKind::Operator, 3),
    (EditKind::Offset, 2),
    (EditKind::Variable, 2),
    (EditKind::Queue, 1),
    (EditKind::Table, 1),
];

/// A larger number is no size of an array.
const LARGEST_SIZE: i64 = 50_000_000;

/// The usual infinity for 32 bits, and one that is too small even for those.
const INFINITIES: [i64; 2] = [1_000_000_000, 1_000_000];

/// Makes sizes and infinities smaller, where a repair would make them larger.
struct TooSmall;

impl Hints for TooSmall {
    fn alternatives(&self, number: i64) -> Vec<(EditKind, i64)> {
        if number.saturating_abs() <= LARGEST_SIZE {
            return vec![(EditKind::Size, number / 2)];
        }
        let mut infinities = INFINITIES.into_iter();
        let smaller = infinities.find(|&infinity| infinity < number.saturating_abs() / 4);
        Vec::from_iter(smaller.map(|infinity| (EditKind::Sentinel, infinity * number.signum())))
    }
}

/// Edits of one line each that may break `source`. However many are taken from
/// the start, they have every kind and are spread over the whole source.
pub fn propose_mutations(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = narrowing::edits(source);
    edits.extend(propose_edits(source, &TooSmall));
    retain_usable(&mut edits, source, &Variables::collect(source));

    edits.retain(|edit| is_on_one_line(source, edit) && !enlarges(source, edit));
    interleaved(&edits)
}

fn is_on_one_line(source: &ParsedSource, edit: &Edit) -> bool {
    let edited = edit.apply_within(source.bytes(), edit.span());
    !source.text()[edit.span()].trim_end().contains('\n') && !edited.contains(&b'\n')
}

/// Whether it only gives an array more room.
fn enlarges(source: &ParsedSource, edit: &Edit) -> bool {
    let old = source.root().smallest_covering(&edit.span());
    let new = edit.replacements[0].text.parse::<i64>().ok();
    let shrinks = matches!((old.and_then(Node::integer), new), (Some(old), Some(new)) if new < old);
    edit.kind == EditKind::Size && !shrinks
}

/// Takes from each kind in turn, by its share.
fn interleaved(edits: &[Edit]) -> Vec<Edit> {
    let mut ranked = Vec::new();
    for (kind, share) in SHARES {
        let mut own: Vec<&Edit> = edits.iter().filter(|edit| edit.kind == kind).collect();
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
