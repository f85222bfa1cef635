//! Java.

use super::Dialect;
use crate::edits::queue;
use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource, Schema};

pub(super) const LANGUAGE: Dialect = Dialect {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    parsable: str::to_owned,
    role,
    is_absent: |lookup| {
        let table = lookup
            .callee()
            .filter(|(method, _)| ["get", "getOrDefault"].contains(&method.text()))?
            .1?;
        Some(format!(
            "!{}.containsKey({})",
            table.text(),
            lookup.field("arguments")?.children().first()?.text()
        ))
    },
    resets,
    renamings: &[
        (EditKind::Operator, &["indexOf"], &["lastIndexOf"]),
        (EditKind::Operator, &["lastIndexOf"], &["indexOf"]),
        (
            EditKind::Queue,
            &["add", "addLast", "offer", "offerLast"],
            &["addFirst"],
        ),
        (
            EditKind::Queue,
            &["addFirst", "offerFirst", "push"],
            &["addLast"],
        ),
        (EditKind::Queue, &["pollLast", "removeLast"], &["pollFirst"]),
        (
            EditKind::Queue,
            &["LinkedList", "ArrayDeque"],
            &["PriorityQueue"],
        ),
        (EditKind::Sentinel, &["byte", "short", "char"], &["int"]),
        (EditKind::Sentinel, &["Integer.MAX_VALUE"], &["1000000"]),
        (EditKind::InputOutput, &["nextLine"], &["next"]),
        (EditKind::InputOutput, &["print"], &["println"]),
    ],
    push_back: &["add", "addLast", "offer", "offerLast"],
    push_front: "addFirst",
    prints: &["System.out.print", "System.err.print"],
    own_edits: |source| [files(source), flushes(source), deques(source)].concat(),
    schema: |source, edits| {
        let suffix = format!(
            "\nclass JailbreakEdit {{ static final int CHOSEN = Integer.parseInt(System.getenv(\"{}\")); }}\n",
            Schema::VARIABLE
        );
        Schema::of_statements(source, edits, "JailbreakEdit.CHOSEN", ["", &suffix])
    },
    ..super::c::LANGUAGE
};

fn role(kind: &str) -> Role {
    match kind {
        "method_declaration" | "constructor_declaration" | "lambda_expression" => Role::Function,
        "block" => Role::Block,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            Role::Loop
        }
        "if_statement" => Role::If,
        "local_variable_declaration" | "field_declaration" => Role::Declaration,
        "variable_declarator" => Role::Declarator,
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => {
            Role::Statement
        }
        "assignment_expression" => Role::Assignment,
        "binary_expression" => Role::Binary,
        "unary_expression" => Role::Unary,
        "array_access" => Role::Subscript,
        "method_invocation" | "object_creation_expression" => Role::Call,
        "argument_list" => Role::Arguments,
        "array_initializer" => Role::List,
        "dimensions_expr" => Role::Dimension,
        "parenthesized_expression" => Role::Parentheses,
        "identifier" => Role::Name,
        "decimal_integer_literal" | "hex_integer_literal" | "decimal_floating_point_literal" => {
            Role::Number
        }
        "character_literal" | "string_literal" => Role::Text,
        "line_comment" | "block_comment" => Role::Comment,
        _ => Role::Other,
    }
}

fn resets(name: &str, value: Option<Node<'_>>) -> Vec<String> {
    let Some(value) = value else {
        return vec![format!("{name} = 0;")];
    };
    let mut resets = vec![format!("{name} = {};", value.text())];
    if value.is(Role::Call) {
        resets.insert(0, format!("{name}.clear();"));
    } else if value.text().starts_with("new char[") {
        resets.push(format!(
            "for (char[] line : {name}) java.util.Arrays.fill(line, '.');"
        ));
    }
    resets
}

/// Reads standard input where a file is opened.
fn files(source: &ParsedSource) -> Vec<Edit> {
    let standard = |call: Node<'_>| {
        let stream = match call.called()? {
            "FileReader" => "new java.io.InputStreamReader(System.in)",
            "FileWriter" => "new java.io.OutputStreamWriter(System.out)",
            "File" | "FileInputStream" => "System.in",
            _ => return None,
        };
        Some(Edit::new(EditKind::InputOutput, call.range(), stream))
    };
    source
        .all(Role::Call)
        .into_iter()
        .filter_map(standard)
        .collect()
}

/// Flushes a writer after a statement that uses it.
fn flushes(source: &ParsedSource) -> Vec<Edit> {
    let flush = |call: Node<'_>| {
        let (statement, (method, writer)) = (call.statement()?, call.callee()?);
        let text = format!("{}{}.flush();", source.separator(statement), writer?.text());
        (["write", "print", "println"].contains(&method.text()) && writer?.is(Role::Name)).then(
            || {
                Edit::new(
                    EditKind::InputOutput,
                    statement.range(),
                    format!("{}{text}", statement.text()),
                )
            },
        )
    };
    source
        .all(Role::Call)
        .into_iter()
        .filter_map(flush)
        .collect()
}

/// A `Queue` becomes a `Deque`.
fn deques(source: &ParsedSource) -> Vec<Edit> {
    let deque = if source.text.contains("java.util.*") {
        "Deque"
    } else {
        "java.util.Deque"
    };
    let converted = |declaration: Node<'_>| {
        let kind = declaration
            .field("type")?
            .children()
            .first()
            .copied()
            .filter(|kind| kind.text() == "Queue")?;
        let variable = declaration.field("declarator")?.field("name")?.text();
        let calls = declaration
            .parent()?
            .all(Role::Call)
            .into_iter()
            .filter_map(Node::callee);
        let own =
            calls.filter(|(_, object)| object.is_some_and(|object| object.text() == variable));
        let methods: Vec<_> = own
            .map(|(method, _)| (method, method.text().to_owned()))
            .collect();
        Some(queue::conversions(
            source,
            &(kind.range(), deque.into()),
            &methods,
        ))
    };
    source
        .all(Role::Declaration)
        .into_iter()
        .filter_map(converted)
        .flatten()
        .collect()
}
