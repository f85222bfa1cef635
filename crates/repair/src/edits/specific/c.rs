//! The edits that only C and C++ need.

use crate::edit::{Edit, EditKind, Replacement};
use crate::edits::queue::{self, DequeMethod};
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let calls = source.find_all(Role::Call);
    let declarations = source.find_all(Role::Declaration);
    let literals = source.find_all(Role::Text);
    let statements = source.find_all(Role::Statement);

    let mut edits = Vec::new();
    edits.extend(calls.iter().copied().filter_map(replace_fopen));
    edits.extend(declarations.iter().copied().filter_map(replace_fstream));
    edits.extend(literals.into_iter().filter_map(end_printf_line));
    edits.extend(statements.into_iter().filter_map(end_cout_line));
    for container in declarations.into_iter().filter_map(Container::read) {
        edits.extend(container.edits());
    }
    edits.extend(calls.iter().copied().filter_map(memset_whole_array));
    edits.extend(calls.into_iter().filter_map(count_to_value));
    edits.extend(
        source
            .find_all(Role::Binary)
            .into_iter()
            .filter_map(compare_iterators),
    );
    edits
}

/// Uses a standard stream where `fopen` opens a file.
fn replace_fopen(call: Node<'_>) -> Option<Edit> {
    if call.called_name()? != "fopen" {
        return None;
    }
    let is_for_writing = call.text().contains("\"w");
    let stream = if is_for_writing { "stdout" } else { "stdin" };
    Some(Edit::replace(EditKind::InputOutput, call.range(), stream))
}

/// Makes a file stream a reference to a standard stream.
fn replace_fstream(declaration: Node<'_>) -> Option<Edit> {
    let declared_type = declaration.field("type")?.text();
    let name = declaration.first_name()?.text();
    let reference = if declared_type.ends_with("ifstream") {
        format!("std::istream& {name} = std::cin;")
    } else if declared_type.ends_with("ofstream") {
        format!("std::ostream& {name} = std::cout;")
    } else {
        return None;
    };
    let range = declaration.range();
    Some(Edit::replace(EditKind::InputOutput, range, reference))
}

/// Adds a newline to a format that ends with a number, such as `"%d"`.
fn end_printf_line(format: Node<'_>) -> Option<Edit> {
    if !format.text().ends_with("d\"") {
        return None;
    }
    let is_printed = format.enclosing(Role::Call)?.called_name()? == "printf";
    let closing_quote = format.end() - 1;
    is_printed.then(|| Edit::insert(EditKind::InputOutput, closing_quote, "\\n"))
}

/// Adds a newline to what a statement writes to `cout`.
fn end_cout_line(statement: Node<'_>) -> Option<Edit> {
    let unqualified = statement.text().trim_start_matches("std::");
    if !unqualified
        .strip_prefix("cout")?
        .trim_start()
        .starts_with("<<")
    {
        return None;
    }
    let semicolon = statement.end() - 1;
    Some(Edit::insert(EditKind::InputOutput, semicolon, " << '\\n'"))
}

/// Makes `memset` fill the whole of its array.
fn memset_whole_array(call: Node<'_>) -> Option<Edit> {
    if call.called_name()? != "memset" {
        return None;
    }
    let [array, _, size] = call.arguments()?[..] else {
        return None;
    };
    let whole = format!("sizeof({})", array.text());
    Some(Edit::replace(EditKind::Reset, size.range(), whole))
}

/// Turns `map.count(key)`, which is at most 1, into `map[key]`.
fn count_to_value(call: Node<'_>) -> Option<Edit> {
    let callee = call
        .callee()
        .filter(|callee| matches!(callee.name.text(), "count" | "contains"))?;
    let [key] = call.arguments()?[..] else {
        return None;
    };
    let value = format!("{}[{}]", callee.object?.text(), key.text());
    Some(Edit::replace(EditKind::Operator, call.range(), value))
}

/// Turns `*a != *b` into `a != b`.
fn compare_iterators(comparison: Node<'_>) -> Option<Edit> {
    let Operation {
        left,
        operator,
        right,
    } = comparison.operation()?;
    let iterators = [
        left.text().strip_prefix('*')?,
        right.text().strip_prefix('*')?,
    ];
    let text = iterators.join(&format!(" {} ", operator.text()));
    matches!(operator.text(), "==" | "!=")
        .then(|| Edit::replace(EditKind::Operator, comparison.range(), text))
}

/// A declaration of the form `template<element> variable`.
struct Container<'a> {
    declaration: Node<'a>,
    template: Node<'a>,
    element: Node<'a>,
    variable: Node<'a>,
}

impl<'a> Container<'a> {
    fn read(declaration: Node<'a>) -> Option<Self> {
        let mut declared_type = declaration.field("type")?;
        if declared_type.text().starts_with("std::") {
            declared_type = declared_type.field("name").unwrap_or(declared_type);
        }
        let [element] = declared_type.arguments()?[..] else {
            return None;
        };
        Some(Self {
            declaration,
            template: declared_type.field("name")?,
            element,
            variable: declaration.field("declarator")?,
        })
    }

    fn edits(&self) -> Vec<Edit> {
        match self.template.text() {
            "priority_queue" => vec![self.max_heap_to_min_heap()],
            "queue" => self.queue_to_deque(),
            "deque" => vec![self.stack_to_queue()],
            _ => Vec::new(),
        }
    }

    fn max_heap_to_min_heap(&self) -> Edit {
        let is_qualified = self.declaration.text().starts_with("std::");
        let std = if is_qualified { "std::" } else { "" };
        let element = self.element.text();
        let arguments = format!(", {std}vector<{element}>, {std}greater<{element}>");
        Edit::insert(EditKind::Queue, self.element.end(), arguments)
    }

    fn queue_to_deque(&self) -> Vec<Edit> {
        let methods = self.rename_methods(&[
            ("push", "push_back"),
            ("emplace", "emplace_back"),
            ("pop", "pop_front"),
        ]);
        let new_type = Replacement::new(self.template.range(), "deque");
        queue::deque_conversions(&new_type, &methods)
    }

    /// Takes from the front of a deque that is used as a stack.
    fn stack_to_queue(&self) -> Edit {
        let methods = self.rename_methods(&[("back", "front"), ("pop_back", "pop_front")]);
        let replacements = methods.iter().filter_map(DequeMethod::renaming);
        Edit::from_replacements(EditKind::Queue, replacements)
    }

    /// The calls on the variable for which `names` has an old and a new name.
    fn rename_methods(&self, names: &[(&str, &'a str)]) -> Vec<DequeMethod<'a>> {
        let scope = self.declaration.parent().unwrap_or(self.declaration);
        let mut renamed = Vec::new();
        for method in scope.methods_called_on(self.variable.text()) {
            for &(old_name, new_name) in names {
                if method.text() == old_name {
                    renamed.push(DequeMethod { method, new_name });
                }
            }
        }
        renamed
    }
}
