//! The variables of a source, and where each can be used.
//!
//! GCC reports an undeclared name only once in each function, so edits that use
//! one would cost a build each.

use std::collections::HashMap;
use std::ops::Range;

use crate::syntax::{Node, Role};
use crate::{Edit, ParsedSource};

pub(crate) struct Variables<'a>(HashMap<&'a str, Vec<Variable<'a>>>);

struct Variable<'a> {
    visible: Range<usize>,
    /// Empty if the source does not say.
    declared_type: &'a str,
}

/// Whether this is where `name` is introduced.
pub(crate) fn is_declaration(name: Node<'_>) -> bool {
    let Some(parent) = name.parent() else {
        return false;
    };
    let is_target = [parent.field("declarator"), parent.field("name")].contains(&Some(name));
    let is_listed = [
        "parameter",
        "pattern",
        "structured_binding",
        "reference_declarator",
    ]
    .iter()
    .any(|part| parent.kind().contains(part));
    let is_first_value = !name.source.language.has_braces
        && parent.field("left") == Some(name)
        && !parent.is(Role::Binary);
    let is_counter = name
        .ancestors()
        .take(3)
        .any(|outer| outer.is_loop_macro() && outer.all(Role::Name).first() == Some(&name));
    (is_target
        && !parent.is(Role::Call)
        && !parent.is(Role::Function)
        && ![
            "qualified_identifier",
            "function_declarator",
            "template_function",
        ]
        .contains(&parent.kind()))
        || is_listed
        || is_counter
        || is_first_value
        || parent.is(Role::Declaration)
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a ParsedSource) -> Self {
        let (mut variables, has_braces) = (HashMap::<_, Vec<_>>::new(), source.language.has_braces);
        for name in source
            .all(Role::Name)
            .into_iter()
            .filter(|&name| is_declaration(name))
        {
            let scope = name.ancestors().find(|outer| {
                outer.is(Role::Function)
                    || (has_braces && matches!(outer.role(), Role::Block | Role::Loop))
            });
            let visible = match scope {
                Some(scope) if has_braces => name.start()..scope.end(),
                Some(scope) => scope.range(),
                None => 0..source.text.len(),
            };
            let declared_type = name
                .ancestors()
                .take(5)
                .find_map(|outer| outer.field("type"))
                .map_or("", Node::text);
            let declared_type = if ["auto", "var"].contains(&declared_type) {
                ""
            } else {
                declared_type
            };
            variables.entry(name.text()).or_default().push(Variable {
                visible,
                declared_type,
            });
        }
        Self(variables)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether one could stand for the other, as far as their declarations
    /// tell.
    pub fn are_compatible(&self, a: &str, b: &str) -> bool {
        let types = |name: &str| {
            self.0
                .get(name)
                .into_iter()
                .flatten()
                .map(|variable| variable.declared_type)
                .collect::<Vec<_>>()
        };
        types(a).iter().any(|a| {
            types(b)
                .iter()
                .any(|b| a == b || a.is_empty() || b.is_empty())
        })
    }

    /// Whether each variable that `edit` writes is in scope there, or is
    /// declared by the text that it replaces.
    pub fn allow(&self, source: &ParsedSource, edit: &Edit) -> bool {
        edit.replacements.iter().all(|replacement| {
            let Range { start, end } = replacement.range;
            let words = replacement
                .text
                .split(|each: char| !each.is_alphanumeric() && each != '_' && each != '.');
            let mut used = words.filter_map(|word| self.0.get(word.split('.').next()?));
            // A loop declares its own counter, and a member is in the scope of
            // its object.
            let is_member = source.text[..start].ends_with(['.', '>']);
            is_member
                || replacement.text.starts_with("for")
                || used.all(|declarations| {
                    declarations
                        .iter()
                        .any(|each| each.visible.start <= end && start < each.visible.end)
                })
        })
    }
}
