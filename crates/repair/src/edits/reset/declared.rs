//! Finding the variables that may need a reset.

use crate::dialect::Dialect;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// The kinds of node that may change an operand: `x++`, and the use of a member
/// in C++, Python and Java.
const CHANGING_KINDS: [&str; 4] = [
    "update_expression",
    "field_expression",
    "attribute",
    "method_invocation",
];

/// A variable where it is declared.
#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub name: Node<'a>,
    /// Its first value or its constructor's arguments. For a C array, this is
    /// the [`Role::Dimension`] that gives its size.
    pub initializer: Option<Node<'a>>,
}

impl<'a> Declared<'a> {
    /// The variables that may be changed after their declarations.
    pub fn find_changing(source: &'a ParsedSource) -> Vec<Self> {
        let mut variables = if source.dialect().has_braces() {
            Self::from_declarations(source)
        } else {
            Self::from_assignments(source)
        };
        let names = source.find_all(Role::Name);
        variables.retain(|variable| variable.is_changed_by_any(&names));
        variables
    }

    /// The variables of C, C++ or Java, other than constants and loop counters.
    fn from_declarations(source: &'a ParsedSource) -> Vec<Self> {
        let mut variables = Vec::new();
        for declaration in source.find_all(Role::Declaration) {
            let is_constant = declaration.text().contains("const ");
            if is_constant || declaration.is_child_of(Role::Loop) {
                continue;
            }
            let declarators = declaration.declarators().into_iter();
            variables.extend(declarators.filter_map(Self::from_declarator));
        }
        variables
    }

    fn from_declarator(declarator: Node<'a>) -> Option<Self> {
        if declarator.kind() == "function_declarator" {
            return None;
        }
        let name = declarator.first_name()?;
        let dimension = name.parent().filter(|outer| outer.is(Role::Dimension));
        let initializer = dimension.or_else(|| declarator.field("value"));
        Some(Self { name, initializer })
    }

    /// The variables of Python, where any plain assignment may be the first.
    fn from_assignments(source: &'a ParsedSource) -> Vec<Self> {
        let assignments = source.find_all(Role::Assignment);
        let mut variables = Vec::new();
        for each in assignments.into_iter().flat_map(Node::operations) {
            if each.left.is(Role::Name) && each.operator.text() == "=" {
                variables.push(Self {
                    name: each.left,
                    initializer: Some(each.right),
                });
            }
        }
        variables
    }

    fn is_changed_by_any(self, names: &[Node<'a>]) -> bool {
        names
            .iter()
            .filter(|name| name.text() == self.name.text())
            .any(|&name| name != self.name && may_change(name))
    }
}

/// Whether this use of a variable, or of one of its elements, assigns to it,
/// reads input into it, uses a member of it or passes it to a function.
fn may_change(name: Node<'_>) -> bool {
    let mut around = name.ancestors();
    let Some(user) =
        around.find(|&outer| !is_element_of(outer, name) && !is_address_in(outer, name))
    else {
        return false;
    };
    let is_assigned = user.is(Role::Assignment) && user.start() == name.start();
    let is_passed = user.is(Role::Arguments) && user.is_child_of(Role::Call);
    let is_read_into = user.operator() == Some(">>");
    let is_operated_on = CHANGING_KINDS.contains(&user.kind());
    is_assigned || is_passed || is_read_into || is_operated_on
}

/// Whether `node` is `array` followed by subscripts.
fn is_element_of(node: Node<'_>, array: Node<'_>) -> bool {
    node.is(Role::Subscript) && node.start() == array.start()
}

/// Whether `node` is an argument such as `&a[i]` or `a[i] + 1`.
fn is_address_in(node: Node<'_>, array: Node<'_>) -> bool {
    let is_offset = node.operator() == Some("+") && node.start() == array.start();
    let is_address = is_offset || node.kind() == "pointer_expression";
    is_address && node.dialect() == Dialect::C && node.is_child_of(Role::Arguments)
}
