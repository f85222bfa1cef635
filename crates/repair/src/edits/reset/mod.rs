//! Resetting a variable at the start of a loop or a function that it outlives.

mod declared;
mod statements;

use self::declared::Declared;
use crate::edit::{Edit, EditKind};
use crate::hints::Hints;
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// How many of the statements before a loop are tried inside it.
const STATEMENTS_BEFORE_LOOP: usize = 4;

pub(super) fn edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in Declared::find_changing(source) {
        let resets = statements::resets(variable, hints);
        // The loop over the cases is usually near the end.
        for place in places_to_reset(variable.name).into_iter().rev() {
            for reset in &resets {
                edits.push(rewrite::insert_before(EditKind::Reset, place, reset));
            }
        }
    }
    for block in source.find_all(Role::Block) {
        edits.extend(repeat_setup_in_loops(block));
    }
    edits
}

/// The first statement of each loop and function that may need a fresh value of
/// the variable that `name` declares.
fn places_to_reset(name: Node<'_>) -> Vec<Node<'_>> {
    let Some(declaration) = name.statement() else {
        return Vec::new();
    };
    let scope = declaration.parent().unwrap_or(declaration);
    let is_global = !name.is_inside(Role::Function);
    let own_loop = name.enclosing(Role::Loop);

    let mut places = Vec::new();
    for node in scope.descendants() {
        if !is_global && node.start() <= name.start() {
            continue;
        }
        let may_use_variable = match node.role() {
            Role::Function => node.mentions(name.text()),
            // A loop can use a global through a function that it calls.
            Role::Loop if node.enclosing(Role::Loop) == own_loop => {
                node.mentions(name.text()) || (is_global && calls_function(node))
            }
            _ => false,
        };
        if may_use_variable {
            places.extend(node.first_in_body());
        }
    }
    places
}

/// Whether `node` calls anything other than a method of an object.
fn calls_function(node: Node<'_>) -> bool {
    let calls = node.find_all(Role::Call);
    calls
        .into_iter()
        .filter_map(Node::callee)
        .any(|callee| callee.object.is_none())
}

/// Copies each statement just before an outermost loop of `block` into that
/// loop, where it may belong.
fn repeat_setup_in_loops(block: Node<'_>) -> Vec<Edit> {
    let statements = block.children();
    let mut edits = Vec::new();
    for (index, &node) in statements.iter().enumerate() {
        if !node.is(Role::Loop) || node.is_inside(Role::Loop) {
            continue;
        }
        let nearest_first = statements[..index].iter().rev();
        for &setup in nearest_first.take(STATEMENTS_BEFORE_LOOP) {
            if matches!(setup.role(), Role::Statement | Role::Loop) {
                edits.extend(copy_into_loop(setup, node));
            }
        }
    }
    edits
}

fn copy_into_loop(statement: Node<'_>, target_loop: Node<'_>) -> Option<Edit> {
    let first = target_loop.first_in_body()?;
    let old_indent = rewrite::indentation(statement)?;
    let new_indent = rewrite::indentation(first)?;
    let copy = rewrite::reindent(statement.text(), old_indent, new_indent);
    Some(rewrite::insert_before(EditKind::Reset, first, &copy))
}
