//! Where a guard can go, and how it is written there.

use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::syntax::{Node, Role};

/// The search goes on past a loop that offers fewer placements than this.
const ENOUGH_PLACEMENTS: usize = 2;

/// Each placement is tried with every condition, so only the nearest are kept.
const MOST_PLACEMENTS: usize = 3;

/// The comparisons that a condition may have, each with its opposite.
const OPPOSITES: [(&str, &str); 5] = [
    (" == ", " != "),
    (" < ", " >= "),
    (" > ", " <= "),
    (" is ", " is not "),
    (" not in ", " in "),
];

/// A way to keep some code from running.
#[derive(Clone, Copy)]
pub(super) enum Placement<'a> {
    /// An `if` clause after this last part of a comprehension.
    Filter(Node<'a>),
    /// A conditional `continue` before this statement.
    Continue(Node<'a>),
    /// An `if` around this statement, so that the rest of the loop still runs.
    Wrap(Node<'a>),
}

impl Placement<'_> {
    /// The edit that skips the code where `condition` holds.
    pub fn skip_if(self, kind: EditKind, condition: &str) -> Edit {
        match self {
            Self::Filter(last_part) => {
                let opposite = negate(last_part.dialect(), condition);
                let clause = format!(" if {opposite}");
                Edit::insert(kind, last_part.end(), clause)
            }
            Self::Continue(statement) => {
                let guard = statement.dialect().continue_if(condition);
                rewrite::insert_before(kind, statement, &guard)
            }
            Self::Wrap(statement) => {
                let dialect = statement.dialect();
                let header = dialect.if_header(&negate(dialect, condition));
                Edit::insert(kind, statement.start(), header)
            }
        }
    }
}

/// The ways to keep `site` from running, from the nearest outwards.
pub(super) fn nearest(site: Node<'_>) -> Vec<Placement<'_>> {
    let mut placements = Vec::new();
    for node in site.self_and_ancestors() {
        if node.is(Role::Function) {
            break;
        }
        if node.has_comprehension_clause() {
            placements.extend(node.last_child().map(Placement::Filter));
        } else if node.is_statement() && node.is_inside(Role::Loop) {
            placements.extend(around_statement(node));
        }
        if node.is(Role::Loop) && placements.len() >= ENOUGH_PLACEMENTS {
            break;
        }
    }
    placements.truncate(MOST_PLACEMENTS);
    placements
}

fn around_statement(statement: Node<'_>) -> Vec<Placement<'_>> {
    let has_braces = statement.dialect().has_braces();
    let mut placements = Vec::new();
    // In Python, an `if` can only start a line.
    if !has_braces && rewrite::indentation(statement).is_none() {
        return placements;
    }

    let is_in_block = statement.is_child_of(Role::Block);
    if is_in_block {
        placements.push(Placement::Continue(statement));
    }
    let is_body_without_braces = has_braces && !is_in_block;
    if statement.is(Role::Statement) || is_body_without_braces {
        placements.push(Placement::Wrap(statement));
    }
    placements
}

/// The condition that holds where `condition` does not.
fn negate(dialect: Dialect, condition: &str) -> String {
    let not = dialect.not_operator();
    let comparison = OPPOSITES
        .iter()
        .find(|(operator, _)| condition.contains(operator));

    if let Some((operator, opposite)) = comparison {
        if !condition.contains(dialect.or_operator()) {
            return condition.replacen(operator, opposite, 1);
        }
    } else if let Some(positive) = condition.strip_prefix(not) {
        return positive.to_owned();
    }
    format!("{not}({condition})")
}
