//! The edits that only Python needs.

use crate::edit::{Edit, EditKind, Replacement};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let calls = source.find_all(Role::Call);
    let expressions = source.find_all(Role::Binary);
    let operations = expressions.into_iter().flat_map(Node::operations);
    let blocks = source.find_all(Role::Block);
    let assignments = source.find_all(Role::Assignment);

    let mut edits = Vec::new();
    edits.extend(calls.iter().copied().filter_map(correct_input));
    edits.extend(raise_recursion_limit(source));
    edits.extend(calls.iter().copied().filter_map(use_as_heap));
    edits.extend(assignments.into_iter().filter_map(list_to_set));
    edits.extend(operations.clone().filter_map(unshare_rows));
    edits.extend(operations.filter_map(floor_division));
    let tests = source.find_all(Role::If).into_iter();
    edits.extend(tests.filter_map(test_for_none));
    edits.extend(blocks.into_iter().flat_map(move_end_of_block));
    edits
}

/// Reads standard input where a file is opened, or strips a line's ending.
fn correct_input(call: Node<'_>) -> Option<Edit> {
    match call.called_name()? {
        "open" => {
            let arguments = call.field("arguments")?.range();
            // The file descriptor of standard input is 0.
            Some(Edit::replace(EditKind::InputOutput, arguments, "(0)"))
        }
        "input" | "readline" | "read" => {
            let is_followed_by_method = call.parent()?.kind() == "attribute";
            if is_followed_by_method {
                return None;
            }
            Some(Edit::insert(EditKind::InputOutput, call.end(), ".strip()"))
        }
        _ => None,
    }
}

/// Raises the limit on recursion after the imports, if a function calls itself.
fn raise_recursion_limit(source: &ParsedSource) -> Option<Edit> {
    let functions = source.find_all(Role::Function);
    if !functions.into_iter().any(is_recursive) {
        return None;
    }
    let mut statements = source.root().children().into_iter();
    let first = statements.find(|node| !node.kind().contains("import"))?;

    let mut text = String::new();
    if !source.text()[..first.start()].contains("import sys") {
        text += "import sys";
        text += rewrite::newline(source.text());
    }
    text += "sys.setrecursionlimit(10**6)";
    Some(rewrite::insert_before(EditKind::Recursion, first, &text))
}

fn is_recursive(function: Node<'_>) -> bool {
    let name = function.field("name").map(Node::text);
    let calls = function.find_all(Role::Call);
    calls.iter().any(|call| call.called_name() == name)
}

/// Turns `append` or `pop` into the heap operation, for a list that is used as
/// a heap elsewhere.
fn use_as_heap(call: Node<'_>) -> Option<Edit> {
    let callee = call.callee()?;
    let list = callee.object?.text();
    let heap_call = match callee.name.text() {
        "append" => {
            let [item] = call.arguments()?[..] else {
                return None;
            };
            format!("heappush({list}, {})", item.text())
        }
        "pop" => format!("heappop({list})"),
        _ => return None,
    };

    let file_text = call.file_text();
    let is_heap = file_text.contains(&format!("heappush({list}"))
        || file_text.contains(&format!("heappop({list}"));
    if !is_heap {
        return None;
    }
    let is_qualified = file_text.contains("heapq.heap");
    let module = if is_qualified { "heapq." } else { "" };
    let text = format!("{module}{heap_call}");
    Some(Edit::replace(EditKind::Queue, call.range(), text))
}

/// Makes a set of the list that `assignment` starts, if `in` is used on that.
fn list_to_set(assignment: Node<'_>) -> Option<Edit> {
    let Operation { left, right, .. } = assignment.operation()?;
    let scope = assignment.ancestors().last()?;
    let comparisons = scope.find_all(Role::Binary).into_iter();
    let is_searched = comparisons
        .flat_map(Node::operations)
        .any(|each| each.operator.text().ends_with("in") && each.right.text() == left.text());
    if right.kind() != "list" || !is_searched {
        return None;
    }
    let set = match right.children()[..] {
        [] => "set()".to_owned(),
        _ => format!("set({})", right.text()),
    };
    let methods = scope.methods_called_on(left.text()).into_iter();
    let appends = methods.filter(|method| method.text() == "append");
    let mut replacements = vec![Replacement::new(right.range(), set)];
    replacements.extend(appends.map(|method| Replacement::new(method.range(), "add")));
    Some(Edit::indivisible(EditKind::Lookup, replacements))
}

fn floor_division(division: Operation<'_>) -> Option<Edit> {
    let operator = division.operator;
    (operator.text() == "/").then(|| Edit::replace(EditKind::Operator, operator.range(), "//"))
}

/// Makes the lookups whose truth `test` asks for count as true if they are 0.
fn test_for_none(test: Node<'_>) -> Option<Edit> {
    let condition = test.field("condition")?;
    let lookups = condition.descendants().into_iter().filter(|&node| {
        let is_lookup = node.is(Role::Subscript) || node.called_name() == Some("get");
        is_lookup && (node == condition || matches!(node.parent_operator(), Some("and" | "or")))
    });
    let replacements = lookups
        .map(|lookup| Replacement::new(lookup.range(), format!("{} is not None", lookup.text())));
    Some(Edit::from_replacements(EditKind::Operator, replacements))
}

/// Replaces `[row] * n`, which holds one row n times, with n separate rows.
fn unshare_rows(product: Operation<'_>) -> Option<Edit> {
    let list = product.left;
    let count = product.right;
    if product.operator.text() != "*" || !list.is(Role::List) {
        return None;
    }
    let [row] = list.children()[..] else {
        return None;
    };
    if !row.text().starts_with('[') {
        return None;
    }
    let rows = format!("[{} for _ in range({})]", row.text(), count.text());
    Some(Edit::replace(
        EditKind::Reset,
        list.start()..count.end(),
        rows,
    ))
}

/// Moves the last statement of `block` out of it, or the statement after it
/// into it.
fn move_end_of_block(block: Node<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let statements = block.children();
    let Some(&last) = statements.last() else {
        return edits;
    };
    let Some(owner) = block.statement() else {
        return edits;
    };
    if block.is_child_of(Role::Function) {
        return edits;
    }

    // A block cannot be left empty.
    if statements.len() > 1 {
        edits.extend(indent_like(last, owner));
    }
    if let Some(next) = owner.sibling_from(owner.end())
        && next.is_statement()
    {
        edits.extend(indent_like(next, last));
    }
    edits
}

/// Gives `statement` the indentation of `model`.
fn indent_like(statement: Node<'_>, model: Node<'_>) -> Option<Edit> {
    let old_indent = rewrite::indentation(statement)?;
    let new_indent = rewrite::indentation(model)?;
    let moved = rewrite::reindent(statement.text(), old_indent, new_indent);
    let lines = statement.start() - old_indent.len()..statement.end();
    let text = format!("{new_indent}{moved}");
    Some(Edit::replace(EditKind::Statement, lines, text))
}
