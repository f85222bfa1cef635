//! Telling the lines of several commands from the rows of one table.
//!
//! The queries `1 I X` and `2 L R` fit one table of three columns. But each kind
//! has its own bounds, and mixing those would make illegal inputs.

use super::facts::Facts;
use super::layout::{Cell, Example, FIRST_FREE_SLOT, Layout, Shape, Slot, Tag};

/// A column with more values than this is not taken for tags, if every line has
/// the same width.
const MOST_TAGS_IN_TABLE: usize = 3;

/// Whether these are the tags of commands, and not just values that happen to
/// be few. It holds if there are none.
pub(super) fn are_likely(tags: &[Tag]) -> bool {
    let Some(first) = tags.first() else {
        return true;
    };
    let has_several_arities = tags.iter().any(|tag| tag.arity != first.arity);
    if tags.iter().all(is_word) {
        let repeat_often = 2 * uses(tags) >= 3 * tags.len();
        return has_several_arities || (tags.len() > 1 && first.arity > 0 && repeat_often);
    }
    has_several_arities && are_numbered(tags) && uses(tags) > tags.len()
}

/// `layout`, with tags in place of a table whose first column looks like them.
/// `facts` are those under `layout`.
pub(super) fn in_place_of_table(
    layout: &Layout,
    facts: &Facts,
    examples: &[Example<'_>],
) -> Option<Layout> {
    if !layout.tags.is_empty() {
        return None;
    }
    let variables = facts.structure.variables.iter_enumerated();
    let printed = variables.filter(|(_, variable)| variable.is_in_layout());
    (FIRST_FREE_SLOT..)
        .zip(printed)
        .find_map(|(slot, (first, _))| {
            let range = facts.ranges[first]?;
            let mut relations = facts.relations.iter();
            if range.width() >= MOST_TAGS_IN_TABLE as i128
                || relations.any(|each| each.spans_rows_of(first, facts))
            {
                return None;
            }
            let shapes = with_tagged_line(&layout.shapes, slot);
            let tagged = Layout::reading(shapes, examples)?;
            let tags = &tagged.tags;
            (tags.len() > 1 && are_numbered(tags) && uses(tags) >= 2 * tags.len()).then_some(tagged)
        })
}

/// Replaces the table whose first column is `slot`, if there is one.
fn with_tagged_line(shapes: &[Shape], slot: Slot) -> Vec<Shape> {
    let each = shapes.iter().map(|shape| match shape {
        Shape::Repeat(count, body) if is_table(body, slot) => {
            Shape::Repeat(count.clone(), vec![Shape::Tagged])
        }
        Shape::Repeat(count, body) => Shape::Repeat(count.clone(), with_tagged_line(body, slot)),
        other => other.clone(),
    });
    each.collect()
}

fn is_table(body: &[Shape], slot: Slot) -> bool {
    let [Shape::Line(cells)] = body else {
        return false;
    };
    matches!(cells[..], [Cell::Scalar(first), _, ..] if first == slot)
        && cells.iter().all(|cell| matches!(cell, Cell::Scalar(_)))
}

fn uses(tags: &[Tag]) -> usize {
    tags.iter().map(|tag| tag.uses).sum()
}

/// From 0 or 1, with at most one left out.
fn are_numbered(tags: &[Tag]) -> bool {
    tags.iter().all(|tag| match tag.text[..] {
        [digit @ b'0'..=b'9'] => usize::from(digit - b'0') <= tags.len() + 1,
        _ => false,
    })
}

fn is_word(tag: &Tag) -> bool {
    let mut bytes = tag.text.iter();
    bytes.all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_digit())
}
