//! Replacing a large constant: the size of an array, an infinity, a bound, a
//! modulus or a radix.

use std::collections::BTreeMap;

use super::rounds;
use crate::constants::{Constant, LARGEST_RADIX, Usage, literal};
use crate::edit::{Edit, EditKind, Replacement};
use crate::hints::Hints;

/// The bytes with which `memset` usually fills an array with infinities.
const INFINITE_BYTES: [i64; 2] = [0x3f, 0x7f];

/// A byte for `memset` that gives an infinity of which several can be added up
/// in 32 bits.
const SAFE_INFINITE_BYTE: &str = "0x0f";

/// The moduli that most statements ask for.
const USUAL_MODULI: [i64; 2] = [1_000_000_007, 998_244_353];

pub(super) fn edits(constants: &[Constant<'_>], hints: &dyn Hints) -> Vec<Edit> {
    let mut in_one_place = Vec::new();
    // For each old value and new text, the replacement of every occurrence.
    let mut everywhere: BTreeMap<(i64, String), (EditKind, Vec<Replacement>)> = BTreeMap::new();
    for &constant in constants {
        for (kind, text) in alternatives(constant, hints) {
            in_one_place.push(Edit::replace(kind, constant.range(), &text));
            let replacement = Replacement::new(constant.range(), &text);
            let entry = everywhere.entry((constant.value, text));
            let (_, replacements) = entry.or_insert((kind, Vec::new()));
            replacements.push(replacement);
        }
    }
    // One build tries a size in all its places. The caller can then drop the
    // changes that are not needed.
    let mut edits: Vec<Edit> = everywhere
        .into_values()
        .map(|(kind, replacements)| Edit::from_replacements(kind, replacements))
        .collect();
    // The least change comes first.
    edits.sort_by_key(|edit| edit.replacements[0].text.len());
    edits.extend(in_one_place);
    edits
}

/// The text to try in place of `constant`, each with the mistake that it would
/// correct.
fn alternatives(constant: Constant<'_>, hints: &dyn Hints) -> Vec<(EditKind, String)> {
    if is_infinite_byte(constant) {
        return vec![(EditKind::Headroom, SAFE_INFINITE_BYTE.into())];
    }
    let magnitude = constant.value.saturating_abs();
    let magnitudes = match constant.usage {
        Usage::Size => hints.other_sizes(magnitude),
        Usage::Radix => vec![magnitude * 2, magnitude * 10],
        Usage::Value => hints.other_values(magnitude),
        Usage::Modulus if magnitude > LARGEST_RADIX => USUAL_MODULI.into(),
        Usage::Modulus => Vec::new(),
    };
    let dialect = constant.node.dialect();
    let mut alternatives = Vec::new();
    for new in magnitudes.into_iter().filter(|&new| new != magnitude) {
        let kind = match constant.usage {
            Usage::Size => EditKind::Size,
            Usage::Radix => EditKind::Radix,
            Usage::Modulus => EditKind::Modulus,
            Usage::Value if new.abs_diff(magnitude) < magnitude.unsigned_abs() / 10 => {
                EditKind::Constant
            }
            Usage::Value if new > magnitude && rounds::is_bound(constant.node) => continue,
            Usage::Value if new > magnitude => EditKind::Sentinel,
            Usage::Value => EditKind::Headroom,
        };
        alternatives.push((kind, literal(dialect, new * constant.value.signum())));
    }
    alternatives
}

pub(super) fn is_infinite_byte(constant: Constant<'_>) -> bool {
    let is_hexadecimal = constant.node.text().starts_with("0x");
    is_hexadecimal && INFINITE_BYTES.contains(&constant.value)
}
