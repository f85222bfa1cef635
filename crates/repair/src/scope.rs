//! The variables of a source, and where each can be used.
//!
//! GCC reports an undeclared name only once in each function, so edits that use
//! one would cost a build each.

use std::collections::HashMap;
use std::ops::Range;

use crate::edit::{Edit, Replacement};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// A node whose kind contains one of these declares each name directly in it.
const BINDING_KINDS: [&str; 4] = [
    "parameter",
    "pattern",
    "structured_binding",
    "reference_declarator",
];

/// The kinds of node whose `name` or `declarator` is not a new variable.
const NON_VARIABLE_KINDS: [&str; 3] = [
    "qualified_identifier",
    "function_declarator",
    "template_function",
];

/// How many levels above its counter a loop macro may be.
const LOOP_MACRO_DEPTH: usize = 3;

/// How many levels above a declared name its type is looked for.
const TYPE_DEPTH: usize = 5;

/// The declarations of a source's variables.
pub(crate) struct Variables<'a> {
    file_text: &'a str,
    by_name: HashMap<&'a str, Vec<Declaration<'a>>>,
}

impl<'a> Variables<'a> {
    pub fn collect(source: &'a ParsedSource) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for name in source.find_all(Role::Name) {
            if is_declaration(name) {
                let declaration = Declaration::new(name);
                by_name.entry(name.text()).or_default().push(declaration);
            }
        }
        Self {
            file_text: source.text(),
            by_name,
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn declarations(&self, name: &str) -> &[Declaration<'a>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether one variable could stand for the other, as far as their
    /// declarations tell.
    pub fn are_compatible(&self, first: &str, second: &str) -> bool {
        let others = self.declarations(second);
        self.declarations(first)
            .iter()
            .any(|one| others.iter().any(|other| one.may_share_type(other)))
    }

    /// Whether each variable that `edit` mentions is in scope there, or is
    /// declared by the text that it replaces.
    pub fn are_in_scope_for(&self, edit: &Edit) -> bool {
        edit.replacements.iter().all(|each| self.allows(each))
    }

    fn allows(&self, Replacement { range, text }: &Replacement) -> bool {
        // A member is in the scope of its object, and a loop declares its own
        // counter.
        let is_member = self.file_text[..range.start].ends_with(['.', '>']);
        if is_member || text.starts_with("for") {
            return true;
        }
        leading_names(text)
            .filter_map(|name| self.by_name.get(name))
            .all(|found| found.iter().any(|each| each.is_visible_in(range)))
    }
}

/// The words of `code`, without the members: `a.x + b` gives `a` and `b`.
fn leading_names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|each: char| !each.is_alphanumeric() && !"_.".contains(each))
        .filter_map(|path| path.split('.').next())
}

/// One place that introduces a variable.
struct Declaration<'a> {
    /// The bytes in which the variable can be used.
    scope: Range<usize>,
    /// This is `None` if the source does not say.
    declared_type: Option<&'a str>,
}

impl<'a> Declaration<'a> {
    fn new(name: Node<'a>) -> Self {
        Self {
            scope: scope(name),
            declared_type: declared_type(name),
        }
    }

    fn is_visible_in(&self, range: &Range<usize>) -> bool {
        self.scope.start <= range.end && range.start < self.scope.end
    }

    fn may_share_type(&self, other: &Self) -> bool {
        self.declared_type.is_none()
            || other.declared_type.is_none()
            || self.declared_type == other.declared_type
    }
}

/// The bytes in which the variable that `name` declares can be used.
fn scope(name: Node<'_>) -> Range<usize> {
    let whole_file = 0..name.file_text().len();
    if !name.dialect().has_braces() {
        let function = name.enclosing(Role::Function);
        return function.map_or(whole_file, Node::range);
    }
    let owner = name.ancestors().find(|&outer| is_braced_scope(outer));
    owner.map_or(whole_file, |owner| name.start()..owner.end())
}

fn is_braced_scope(node: Node<'_>) -> bool {
    matches!(node.role(), Role::Function | Role::Block | Role::Loop)
}

fn declared_type(name: Node<'_>) -> Option<&str> {
    let mut nearby = name.ancestors().take(TYPE_DEPTH);
    let written = nearby.find_map(|outer| outer.field("type"))?.text();
    // The parser supplies an empty type where one is missing.
    let is_unknown = matches!(written, "auto" | "var" | "");
    (!is_unknown).then_some(written)
}

/// Whether this is where `name` is introduced as a variable.
pub(crate) fn is_declaration(name: Node<'_>) -> bool {
    let Some(parent) = name.parent() else {
        return false;
    };
    let is_bound = BINDING_KINDS
        .iter()
        .any(|part| parent.kind().contains(part));
    is_bound
        || parent.is(Role::Declaration)
        || is_declared_by(parent, name)
        || is_python_target(parent, name)
        || is_loop_macro_counter(name)
}

/// Whether `parent` is a declarator or the like for the variable `name`.
fn is_declared_by(parent: Node<'_>, name: Node<'_>) -> bool {
    if matches!(parent.role(), Role::Call | Role::Function)
        || NON_VARIABLE_KINDS.contains(&parent.kind())
    {
        return false;
    }
    [parent.field("declarator"), parent.field("name")].contains(&Some(name))
}

/// Python introduces a variable by assigning to it, or by looping with it.
fn is_python_target(parent: Node<'_>, name: Node<'_>) -> bool {
    if name.dialect().has_braces() || parent.is(Role::Binary) {
        return false;
    }
    parent.field("left") == Some(name)
}

/// Whether `name` is the `i` of `rep(i, n)`.
fn is_loop_macro_counter(name: Node<'_>) -> bool {
    name.ancestors()
        .take(LOOP_MACRO_DEPTH)
        .any(|outer| outer.is_loop_macro() && outer.first_name() == Some(name))
}
