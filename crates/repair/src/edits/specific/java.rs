//! The edits that only Java needs.

use crate::edit::{Edit, EditKind, Replacement};
use crate::edits::queue::{self, DequeMethod};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let calls = source.find_all(Role::Call);
    let mut edits = Vec::new();
    edits.extend(calls.iter().copied().filter_map(replace_file));
    edits.extend(calls.into_iter().filter_map(flush_after));
    for declaration in source.find_all(Role::Declaration) {
        edits.extend(queue_to_deque(declaration).unwrap_or_default());
    }
    edits
}

/// Uses a standard stream where a file is opened.
fn replace_file(call: Node<'_>) -> Option<Edit> {
    let stream = match call.called_name()? {
        "FileReader" => "new java.io.InputStreamReader(System.in)",
        "FileWriter" => "new java.io.OutputStreamWriter(System.out)",
        "File" | "FileInputStream" => "System.in",
        _ => return None,
    };
    Some(Edit::replace(EditKind::InputOutput, call.range(), stream))
}

/// Flushes a writer after a statement that uses it.
fn flush_after(call: Node<'_>) -> Option<Edit> {
    let callee = call.callee()?;
    if !matches!(callee.name.text(), "write" | "print" | "println") {
        return None;
    }
    let writer = callee.object.filter(|object| object.is(Role::Name))?;
    let statement = call.statement()?;
    let separator = rewrite::separator(statement);
    let flush = format!("{}.flush();", writer.text());
    let text = format!("{}{separator}{flush}", statement.text());
    Some(Edit::replace(
        EditKind::InputOutput,
        statement.range(),
        text,
    ))
}

/// If `declaration` is of a `Queue`, the ways to use a `Deque` instead.
fn queue_to_deque(declaration: Node<'_>) -> Option<Vec<Edit>> {
    let class = declaration.field("type")?.first_child()?;
    if class.text() != "Queue" {
        return None;
    }
    let variable = declaration.field("declarator")?.field("name")?;

    // A `Deque` has all the methods of a `Queue`, so none needs a new name.
    let mut methods = Vec::new();
    for method in declaration.parent()?.methods_called_on(variable.text()) {
        let new_name = method.text();
        methods.push(DequeMethod { method, new_name });
    }

    let is_imported = declaration.file_text().contains("java.util.*");
    let deque = if is_imported {
        "Deque"
    } else {
        "java.util.Deque"
    };
    let new_type = Replacement::new(class.range(), deque);
    Some(queue::deque_conversions(&new_type, &methods))
}
