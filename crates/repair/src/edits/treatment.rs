//! Treatments: edits that give a whole program more room of one kind.
//!
//! A treatment leaves a program that has enough of that room as it was. So one
//! that cures a failure shows what the program lacks.

use super::{initial, magnitude, retain_usable, rounds, width};
use crate::constants::{Constant, Usage, literal};
use crate::edit::{Edit, EditKind, Piece, Replacement};
use crate::hints::{Hints, LARGEST_SIZE, LONG_INFINITY};
use crate::scope::Variables;
use crate::source::ParsedSource;

/// A smaller constant is seldom an infinity, unless it is named as one.
const LEAST_INFINITY: i64 = 99;

/// What `memset` makes of the byte `0x3f` in 32 bits, and in 64.
const FILLED_INT: i64 = 0x3f3f_3f3f;
const FILLED_LONG: i64 = 0x3f3f_3f3f_3f3f_3f3f;

/// The libraries' names for the extremes of an `int`, each with its sign.
const EXTREMES: [(&str, i64); 5] = [
    ("INT_MAX", 1),
    ("INT32_MAX", 1),
    ("INT_MIN", -1),
    ("Integer.MAX_VALUE", 1),
    ("Integer.MIN_VALUE", -1),
];

/// The treatments that apply to `source`. Of two that could cure one failure, the
/// more specific comes first.
pub fn propose_treatments(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let mut edits = all(source, hints);
    retain_usable(&mut edits, source, &Variables::collect(source));
    edits
}

pub(super) fn all(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let constants = Constant::find_large(source);
    let wider = width::all_integers(source);
    let mut edits = vec![
        initial::zero_all(source),
        larger_arrays(&constants),
        larger_infinities(&constants, hints.infinity()),
        width::all_reals(source),
        wider.clone(),
    ];
    let mut long = larger_infinities(&constants, LONG_INFINITY).and(&wider_extremes(source));
    if long.piece_count() > 0 {
        long = long.and(&wider);
    }
    edits.push(long);
    edits.extend(rounds::edits(source));
    edits.extend(width::single_operations(source));
    edits
}

fn larger_arrays(constants: &[Constant<'_>]) -> Edit {
    let mut sizes = constants.to_vec();
    sizes.retain(|each| each.usage == Usage::Size && each.value <= LARGEST_SIZE / 2);
    let doubled = sizes
        .iter()
        .map(|size| Replacement::new(size.range(), (2 * size.value).to_string()));
    Edit::from_replacements(EditKind::Size, doubled)
}

/// Raises to `infinity` each constant that may be one. Equal constants are one
/// piece, since one may be compared with another.
fn larger_infinities(constants: &[Constant<'_>], infinity: i64) -> Edit {
    let mut candidates = constants.to_vec();
    candidates.retain(|&each| may_be_infinity(each) && each.value.saturating_abs() < infinity);
    candidates.sort_by_key(|each| each.value);

    let mut pieces = Vec::new();
    for equal in candidates.chunk_by(|one, next| one.value == next.value) {
        let old = equal[0].value;
        let is_filled = old == FILLED_INT && infinity == LONG_INFINITY;
        let new = if is_filled {
            FILLED_LONG
        } else {
            infinity * old.signum()
        };
        let text = literal(equal[0].node.dialect(), new);
        let replacements = equal
            .iter()
            .map(|each| Replacement::new(each.range(), &text));
        pieces.push(Piece::new(EditKind::Sentinel, replacements));
    }
    Edit::from_pieces(EditKind::Sentinel, pieces)
}

/// A constant that is computed with, or that ends a loop, is no infinity.
fn may_be_infinity(constant: Constant<'_>) -> bool {
    let is_large =
        constant.value.saturating_abs() >= LEAST_INFINITY || constant.is_named_infinity();
    let is_plain = matches!(
        constant.node.parent_operator(),
        None | Some("=" | "==" | "!=")
    );
    constant.usage == Usage::Value && is_large && is_plain && !magnitude::is_infinite_byte(constant)
}

fn wider_extremes(source: &ParsedSource) -> Edit {
    let mut replacements = Vec::new();
    for node in source.nodes() {
        let text = node.text().trim_end();
        if let Some((_, sign)) = EXTREMES.iter().find(|(name, _)| *name == text) {
            let range = node.start()..node.start() + text.len();
            replacements.push(Replacement::new(
                range,
                literal(source.dialect(), sign * LONG_INFINITY),
            ));
        }
    }
    let pieces = (!replacements.is_empty()).then(|| Piece::new(EditKind::Sentinel, replacements));
    Edit::from_pieces(EditKind::Sentinel, pieces)
}
