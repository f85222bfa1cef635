//! What the edits need to know of each language.

mod c;
mod java;
mod python;

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource, Schema};

pub(crate) struct Dialect {
    pub grammar: fn() -> tree_sitter::Language,
    /// What the grammar is given in place of a source. Every byte keeps its
    /// offset.
    pub parsable: fn(&str) -> String,
    /// The role of each kind of node in the grammar.
    pub role: fn(&str) -> Role,
    pub has_braces: bool,
    /// Goes between two statements on one line.
    pub same_line: &'static str,
    pub empty_statement: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// A statement that goes on to the next step of the loop if the condition
    /// holds.
    pub skip_if: fn(&str) -> String,
    /// What goes in front of a simple statement to make it depend on the
    /// condition.
    pub only_if: fn(&str) -> String,
    /// If the node could be a lookup in a hash table or the like, the condition
    /// that its key is absent.
    pub is_absent: fn(Node<'_>) -> Option<String>,
    /// Runs the second statement if the condition holds, and otherwise the
    /// third.
    pub either: fn(&str, &str, &str) -> String,
    /// Statements that would set the named variable back, given the value that
    /// it was declared with.
    pub resets: fn(&str, Option<Node<'_>>) -> Vec<String>,
    /// Names of functions, methods, types and constants that are mistaken for
    /// others.
    pub renamings: &'static [(EditKind, &'static [&'static str], &'static [&'static str])],
    /// Methods that add to the back of a deque, and the one that adds to its
    /// front.
    pub push_back: &'static [&'static str],
    pub push_front: &'static str,
    /// How a statement that prints begins.
    pub prints: &'static [&'static str],
    /// Edits that only this language needs.
    pub own_edits: fn(&ParsedSource) -> Vec<Edit>,
    pub schema: fn(&ParsedSource, &[&Edit]) -> Schema,
}

pub(crate) fn by_name(name: &str) -> Option<&'static Dialect> {
    match name {
        "c" | "cpp" => Some(&c::LANGUAGE),
        "java" => Some(&java::LANGUAGE),
        "python" | "pypy" => Some(&python::LANGUAGE),
        _ => None,
    }
}
