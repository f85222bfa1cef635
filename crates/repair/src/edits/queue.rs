//! Making a search push on both ends of its queue, as a 0-1 BFS does.

use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind, Replacement};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

/// How the name of a method that uses the front of a deque ends, in C++, Java
/// and Python.
const FRONT_SUFFIXES: [&str; 3] = ["front", "First", "left"];

/// The method in a call on a queue, and its name once the queue is a deque.
pub(super) struct DequeMethod<'a> {
    pub method: Node<'a>,
    pub new_name: &'a str,
}

impl DequeMethod<'_> {
    /// The replacement that gives the method its new name, if that differs.
    pub fn renaming(&self) -> Option<Replacement> {
        let is_renamed = self.method.text() != self.new_name;
        is_renamed.then(|| Replacement::new(self.method.range(), self.new_name))
    }
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let calls = source.find_all(Role::Call).into_iter();
    let methods: Vec<Node<'_>> = calls
        .filter_map(Node::callee)
        .map(|callee| callee.name)
        .collect();

    let mut edits = Vec::new();
    for &push in &methods {
        if !pushes_to_back(source.dialect(), push.text()) {
            continue;
        }
        for to_front in pushes_to_front(push, push.text()) {
            edits.push(Edit::from_replacements(EditKind::Queue, [to_front]));
        }
        for &other in &methods {
            if uses_front(other.text()) && are_in_same_loop(other, push) {
                edits.push(rewrite::swap(EditKind::Queue, other, push));
            }
        }
    }
    edits
}

/// Each way to turn a queue into a deque and to push on its front in one place.
/// `new_type` changes its declaration, and `methods` are the calls on it.
pub(super) fn deque_conversions(new_type: &Replacement, methods: &[DequeMethod<'_>]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for push in methods {
        if !pushes_to_back(push.method.dialect(), push.new_name) {
            continue;
        }
        let mut conversion: Vec<Replacement> = methods
            .iter()
            .filter(|other| other.method != push.method)
            .filter_map(DequeMethod::renaming)
            .collect();
        conversion.push(new_type.clone());

        for to_front in pushes_to_front(push.method, push.new_name) {
            let replacements = [&[to_front], &conversion[..]].concat();
            edits.push(Edit::indivisible(EditKind::Queue, replacements));
        }
    }
    edits
}

fn pushes_to_back(dialect: Dialect, method: &str) -> bool {
    match dialect {
        Dialect::C => matches!(method, "push_back" | "emplace_back"),
        Dialect::Java => matches!(method, "add" | "addLast" | "offer" | "offerLast"),
        Dialect::Python => method == "append",
    }
}

/// The method that does at the front of a deque what `back` does at the back.
fn front_method(dialect: Dialect, back: &str) -> &'static str {
    match dialect {
        Dialect::C if back == "emplace_back" => "emplace_front",
        Dialect::C => "push_front",
        Dialect::Java => "addFirst",
        Dialect::Python => "appendleft",
    }
}

fn uses_front(method: &str) -> bool {
    FRONT_SUFFIXES.iter().any(|suffix| method.ends_with(suffix))
}

fn are_in_same_loop(first: Node<'_>, second: Node<'_>) -> bool {
    first.enclosing(Role::Loop) == second.enclosing(Role::Loop)
}

/// The ways to send all or some of what the method `push` adds to the front.
/// `back` is the deque's method for the rest.
fn pushes_to_front(push: Node<'_>, back: &str) -> Vec<Replacement> {
    let Some(statement) = push.statement() else {
        return Vec::new();
    };
    let Some(search_loop) = push.enclosing(Role::Loop) else {
        return Vec::new();
    };
    let dialect = push.dialect();
    let front = front_method(dialect, back);
    let to_back = with_method(statement, push, back);
    let to_front = with_method(statement, push, front);

    let mut replacements = vec![Replacement::new(push.range(), front)];
    for condition in character_tests(search_loop) {
        let either = dialect.if_else(&condition, &to_back, &to_front);
        replacements.push(Replacement::new(statement.range(), either));
    }
    replacements
}

/// The text of `statement` with `name` in place of `method`.
fn with_method(statement: Node<'_>, method: Node<'_>, name: &str) -> String {
    let text = statement.file_text();
    let before = &text[statement.start()..method.start()];
    let after = &text[method.end()..statement.end()];
    format!("{before}{name}{after}")
}

/// The comparisons with a character in `search_loop`, each written with `==`.
/// One of them may tell which end of the deque to use.
fn character_tests(search_loop: Node<'_>) -> Vec<String> {
    let expressions = search_loop.find_all(Role::Binary);
    let mut tests = Vec::new();
    for operation in expressions.into_iter().flat_map(Node::operations) {
        let Operation { left, right, .. } = operation;
        let is_equality = matches!(operation.operator.text(), "==" | "!=");
        if is_equality && right.is(Role::Text) {
            tests.push(format!("{} == {}", left.text(), right.text()));
        }
    }
    tests.dedup();
    tests
}
