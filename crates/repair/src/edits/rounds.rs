//! Letting a loop with a fixed number of rounds run for longer.

use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// A loop with no more rounds than this counts something, such as directions.
const MOST_COUNTED: i64 = 4;

/// The lesser factor is enough for a shrunk counterexample, and costs little time. The
/// greater is as good as no bound, for a loop that can end early.
const FACTORS: [i64; 2] = [2, 100_000];

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let loops = source.find_all(Role::Loop).into_iter();
    let mut edits = Vec::new();
    for bound in loops.filter_map(number_of_rounds) {
        let Some(rounds) = bound.integer().filter(|&rounds| rounds > MOST_COUNTED) else {
            continue;
        };
        edits.extend(FACTORS.map(|factor| {
            let more = rounds.saturating_mul(factor).min(i32::MAX.into());
            Edit::replace(EditKind::Rounds, bound.range(), more.to_string())
        }));
    }
    edits
}

/// Whether [`edits`] raises this `literal`.
pub(super) fn is_bound(literal: Node<'_>) -> bool {
    let bound = literal.enclosing(Role::Loop).and_then(number_of_rounds);
    bound.is_some_and(|bound| bound.range() == literal.range())
}

/// The `9` of `for (i = 0; i < 9; i++)` or of `for _ in range(9)`, if the body
/// does not use the counter.
fn number_of_rounds(repetition: Node<'_>) -> Option<Node<'_>> {
    let counter = repetition.first_name()?;
    let bound = match repetition.field("condition") {
        Some(condition) => condition.operation()?.right,
        None => *repetition.field("right")?.arguments()?.last()?,
    };
    (!repetition.body()?.mentions(counter.text())).then_some(bound)
}
