//! Python.

use std::fmt::Write as _;

use super::Dialect;
use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource, Schema};

pub(super) const LANGUAGE: Dialect = Dialect {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    parsable: str::to_owned,
    role,
    has_braces: false,
    same_line: "; ",
    empty_statement: "pass",
    or: " or ",
    not: "not ",
    skip_if: |condition| format!("if {condition}: continue"),
    only_if: |condition| format!("if {condition}: "),
    is_absent: |lookup| {
        if let Some((_, Some(table))) = lookup.callee().filter(|(method, _)| method.text() == "get")
        {
            return Some(format!(
                "{} not in {}",
                lookup.field("arguments")?.children().first()?.text(),
                table.text()
            ));
        }
        let (table, key) = (
            lookup
                .field("value")
                .filter(|table| table.indexed().1.len() <= 1)?,
            lookup.field("subscript")?,
        );
        let key = &lookup.source.text[key.start()..lookup.children().last()?.end()];
        let is_tuple = lookup.children().len() > 2;
        Some(format!(
            "{} not in {}",
            if is_tuple {
                format!("({key})")
            } else {
                key.into()
            },
            table.text()
        ))
    },
    either: |condition, then, otherwise| format!("{then} if {condition} else {otherwise}"),
    resets: |name, value| {
        value
            .into_iter()
            .flat_map(|value| {
                [
                    format!("{name} = {}", value.text()),
                    format!("{name}.clear()"),
                ]
            })
            .collect()
    },
    renamings: &[
        (EditKind::Queue, &["append"], &["appendleft"]),
        (EditKind::Queue, &["appendleft"], &["append"]),
        (EditKind::Queue, &["pop"], &["popleft"]),
        (EditKind::Operator, &["find", "index"], &["rfind"]),
        (EditKind::Operator, &["rfind", "rindex"], &["find"]),
    ],
    push_back: &["append"],
    push_front: "appendleft",
    prints: &[
        "print(",
        "pprint(",
        "sys.stdout.write(",
        "sys.stderr.write(",
    ],
    own_edits: |source| {
        [input, recursion, heaps, shared_rows, indentation]
            .map(|rule| rule(source))
            .concat()
    },
    schema,
};

fn role(kind: &str) -> Role {
    match kind {
        "function_definition" => Role::Function,
        "block" | "module" => Role::Block,
        "for_statement" | "while_statement" => Role::Loop,
        "for_in_clause" => Role::Comprehension,
        "if_statement" => Role::If,
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => {
            Role::Statement
        }
        "assignment" | "augmented_assignment" => Role::Assignment,
        "binary_operator" | "boolean_operator" | "comparison_operator" => Role::Binary,
        "unary_operator" | "not_operator" => Role::Unary,
        "subscript" => Role::Subscript,
        "call" => Role::Call,
        "argument_list" => Role::Arguments,
        "list" | "tuple" | "expression_list" | "pattern_list" | "tuple_pattern" => Role::List,
        "parenthesized_expression" => Role::Parentheses,
        "identifier" => Role::Name,
        "integer" | "float" => Role::Number,
        "string" => Role::Text,
        "comment" => Role::Comment,
        _ => Role::Other,
    }
}

/// Python needs no build, so its schema makes the chosen edit when it starts.
fn schema(source: &ParsedSource, edits: &[&Edit]) -> Schema {
    let hex = |bytes: &[u8]| {
        bytes.iter().fold(String::new(), |mut hex, byte| {
            write!(hex, "{byte:02x}").map(|()| hex).unwrap_or_default()
        })
    };
    let changes = |edit: &&Edit| {
        let each = edit.replacements.iter().rev().map(|each| {
            format!(
                "{},{},{}",
                each.range.start,
                each.range.end,
                hex(each.text.as_bytes())
            )
        });
        each.collect::<Vec<_>>().join(" ")
    };
    let text = format!(
        "import os
source = bytes.fromhex('{}')
for change in ';{}'.split(';')[int(os.environ['{}'])].split():
    start, end, text = change.split(',')
    source = source[:int(start)] + bytes.fromhex(text) + source[int(end):]
exec(compile(source, 'solution', 'exec'), {{'__name__': '__main__', '__file__': __file__}})
",
        hex(&source.bytes),
        edits.iter().map(changes).collect::<Vec<_>>().join(";"),
        Schema::VARIABLE
    );
    Schema {
        text,
        choices: (1..=edits.len()).collect(),
        lines: vec![0..0; edits.len()],
    }
}

/// Reads standard input where a file is opened, and strips a line's ending.
fn input(source: &ParsedSource) -> Vec<Edit> {
    let edit =
        |call: Node<'_>| match call.called()? {
            "open" => Some(Edit::new(
                EditKind::InputOutput,
                call.field("arguments")?.range(),
                "(0)",
            )),
            "input" | "readline" | "read" if call.parent()?.kind() != "attribute" => Some(
                Edit::new(EditKind::InputOutput, call.end()..call.end(), ".strip()"),
            ),
            _ => None,
        };
    source
        .all(Role::Call)
        .into_iter()
        .filter_map(edit)
        .collect()
}

fn recursion(source: &ParsedSource) -> Vec<Edit> {
    let is_recursive = |function: &Node<'_>| {
        function
            .all(Role::Call)
            .iter()
            .any(|call| call.called() == function.field("name").map(Node::text))
    };
    let first = source
        .root()
        .children()
        .into_iter()
        .find(|node| !node.kind().contains("import"));
    let Some(first) = first.filter(|_| source.all(Role::Function).iter().any(is_recursive)) else {
        return Vec::new();
    };
    let import = if source.text[..first.start()].contains("import sys") {
        String::new()
    } else {
        format!("import sys{}", source.newline())
    };
    vec![source.insert_before(
        EditKind::Recursion,
        first,
        &format!("{import}sys.setrecursionlimit(10**6)"),
    )]
}

/// A list that is a heap in one place is treated as one in another.
fn heaps(source: &ParsedSource) -> Vec<Edit> {
    let module = if source.text.contains("heapq.heap") {
        "heapq."
    } else {
        ""
    };
    let edit = |call: Node<'_>| {
        let (method, Some(list)) = call.callee()? else {
            return None;
        };
        let text = match (method.text(), &call.field("arguments")?.children()[..]) {
            ("append", [item]) => format!("{module}heappush({}, {})", list.text(), item.text()),
            ("pop", _) => format!("{module}heappop({})", list.text()),
            _ => return None,
        };
        let is_heap = ["heappush", "heappop"]
            .iter()
            .any(|name| source.text.contains(&format!("{name}({}", list.text())));
        is_heap.then(|| Edit::new(EditKind::Queue, call.range(), text))
    };
    source
        .all(Role::Call)
        .into_iter()
        .filter_map(edit)
        .collect()
}

/// `[row] * n` holds one row n times.
fn shared_rows(source: &ParsedSource) -> Vec<Edit> {
    let edit = |[list, operator, count]: [Node<'_>; 3]| match list.children()[..] {
        [row] if operator.text() == "*" && list.is(Role::List) && row.text().starts_with('[') => {
            Some(Edit::new(
                EditKind::Reset,
                list.start()..count.end(),
                format!("[{} for _ in range({})]", row.text(), count.text()),
            ))
        }
        _ => None,
    };
    source
        .all(Role::Binary)
        .into_iter()
        .flat_map(Node::operations)
        .filter_map(edit)
        .collect()
}

/// Moves the last statement of a block out of it, or the statement after a
/// block into it.
fn indentation(source: &ParsedSource) -> Vec<Edit> {
    let moved = |statement: Node<'_>, like: Node<'_>| {
        let (old, new) = (source.indentation(statement)?, source.indentation(like)?);
        let text = format!(
            "{new}{}",
            statement
                .text()
                .replace(&format!("\n{old}"), &format!("\n{new}"))
        );
        Some(Edit::new(
            EditKind::Statement,
            statement.start() - old.len()..statement.end(),
            text,
        ))
    };
    let mut edits = Vec::new();
    for block in source.all(Role::Block) {
        let (statements, Some(owner)) = (block.children(), block.statement()) else {
            continue;
        };
        let Some(&last) = statements.last().filter(|_| !block.is_in(Role::Function)) else {
            continue;
        };
        edits.extend(moved(last, owner).filter(|_| statements.len() > 1));
        let next = owner
            .parent()
            .into_iter()
            .flat_map(Node::children)
            .find(|next| next.start() >= owner.end());
        edits.extend(
            next.filter(|next| next.is_statement())
                .and_then(|next| moved(next, last)),
        );
    }
    edits
}
