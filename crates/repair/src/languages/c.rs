//! C and C++, which share the grammar of C++.

use super::Dialect;
use crate::edits::queue;
use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource, Schema};

pub(super) const LANGUAGE: Dialect = Dialect {
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    parsable: without_loop_macros,
    role,
    has_braces: true,
    same_line: " ",
    empty_statement: "{}",
    or: " || ",
    not: "!",
    skip_if: |condition| format!("if ({condition}) continue;"),
    only_if: |condition| format!("if ({condition}) "),
    is_absent: |lookup| match lookup.indexed() {
        (table, keys) if keys.len() == 1 && lookup.source.text.contains("map<") => {
            Some(format!("!{}.count({})", table.text(), keys[0].text()))
        }
        _ => None,
    },
    either: |condition, then, otherwise| format!("if ({condition}) {then} else {otherwise}"),
    resets,
    renamings: &[
        (EditKind::Queue, &["push_back"], &["push_front"]),
        (EditKind::Queue, &["push_front"], &["push_back"]),
        (EditKind::Queue, &["emplace_back"], &["emplace_front"]),
        (EditKind::Queue, &["emplace_front"], &["emplace_back"]),
        (EditKind::Queue, &["pop_back"], &["pop_front"]),
        (EditKind::Queue, &["back"], &["front"]),
        (EditKind::Queue, &["less"], &["greater"]),
        (EditKind::Operator, &["find"], &["rfind"]),
        (EditKind::Operator, &["rfind"], &["find"]),
        (EditKind::Reset, &["resize"], &["assign"]),
        (
            EditKind::Sentinel,
            &[
                "char",
                "short",
                "int8_t",
                "uint8_t",
                "int16_t",
                "unsigned char",
                "signed char",
                "bool",
                "unsigned",
                "unsigned int",
            ],
            &["int"],
        ),
        (EditKind::Sentinel, &["INT_MAX", "INT32_MAX"], &["1000000"]),
    ],
    push_back: &["push_back", "emplace_back"],
    push_front: "push_front",
    prints: &[
        "cout",
        "std::cout",
        "printf",
        "std::printf",
        "puts",
        "putchar",
        "cerr",
        "std::cerr",
        "fprintf",
    ],
    own_edits: |source| {
        [
            files(source),
            newlines(source),
            containers(source),
            sizes(source),
        ]
        .concat()
    },
    schema: |source, edits| {
        let prefix = format!(
            "#include <stdlib.h>\nstatic int jailbreak_edit;\n\
             __attribute__((constructor)) static void jailbreak_choose(void) {{ jailbreak_edit = atoi(getenv(\"{}\")); }}\n",
            Schema::VARIABLE
        );
        Schema::of_statements(source, edits, "jailbreak_edit", [&prefix, ""])
    },
};

fn role(kind: &str) -> Role {
    match kind {
        "function_definition" | "lambda_expression" => Role::Function,
        "compound_statement" | "translation_unit" => Role::Block,
        "for_statement" | "for_range_loop" | "while_statement" | "do_statement" => Role::Loop,
        "if_statement" => Role::If,
        "declaration" => Role::Declaration,
        "init_declarator" => Role::Declarator,
        "expression_statement"
        | "return_statement"
        | "break_statement"
        | "continue_statement"
        | "switch_statement" => Role::Statement,
        "assignment_expression" => Role::Assignment,
        "binary_expression" => Role::Binary,
        "unary_expression" => Role::Unary,
        "subscript_expression" => Role::Subscript,
        "call_expression" => Role::Call,
        "argument_list" | "subscript_argument_list" => Role::Arguments,
        "initializer_list" => Role::List,
        "array_declarator" => Role::Dimension,
        "parenthesized_expression" | "condition_clause" => Role::Parentheses,
        "identifier" | "field_identifier" => Role::Name,
        "number_literal" | "preproc_arg" => Role::Number,
        "char_literal" | "string_literal" => Role::Text,
        "comment" => Role::Comment,
        _ => Role::Other,
    }
}

/// Writes `if (i, n)` for each use of a loop macro such as `rep(i, n)`, which
/// is otherwise a call with no semicolon.
fn without_loop_macros(text: &str) -> String {
    let is_in_name = |each: char| each.is_alphanumeric() || each == '_';
    let (mut names, mut parsable) = (Vec::new(), String::new());
    for line in text.split_inclusive('\n') {
        if let Some(definition) = line.trim_start().strip_prefix("#define") {
            let (head, body) = definition.split_once(')').unwrap_or_default();
            let first = body
                .trim_start_matches(|each| !is_in_name(each))
                .split(|each| !is_in_name(each))
                .next();
            let is_loop = first.is_some_and(|word| word == "for" || names.contains(&word));
            names.extend(
                head.split('(')
                    .next()
                    .map(str::trim)
                    .filter(|name| is_loop && name.len() >= 2),
            );
            parsable += line;
            continue;
        }
        for piece in line.split_inclusive(|each| !is_in_name(each)) {
            match piece.trim_end_matches(['(', ' ']) {
                name if names.contains(&name) => {
                    parsable.extend(["if", &" ".repeat(name.len() - 2), &piece[name.len()..]]);
                }
                _ => parsable += piece,
            }
        }
    }
    parsable
}

fn resets(name: &str, value: Option<Node<'_>>) -> Vec<String> {
    let declared = |role| value.is_some_and(|value| value.is(role));
    if declared(Role::Dimension) {
        let has_memset = value.is_some_and(|value| {
            ["memset", "string.h", "cstring", "bits/stdc++"]
                .iter()
                .any(|sign| value.source.text.contains(sign))
        });
        let function = if has_memset {
            "memset"
        } else {
            "__builtin_memset"
        };
        return ["0", "-1", "0x3f", "'.'"]
            .map(|byte| format!("{function}({name}, {byte}, sizeof({name}));"))
            .into();
    }
    match value {
        Some(value) if !declared(Role::Arguments) => vec![format!("{name} = {};", value.text())],
        _ => vec![
            format!("{name}.clear();"),
            format!("{name} = 0;"),
            format!("{name} = {{}};"),
        ],
    }
}

/// Reads standard input where a file is opened.
fn files(source: &ParsedSource) -> Vec<Edit> {
    let opened = source
        .all(Role::Call)
        .into_iter()
        .filter(|call| call.called() == Some("fopen"));
    let mut edits: Vec<Edit> = opened
        .map(|call| {
            Edit::new(
                EditKind::InputOutput,
                call.range(),
                if call.text().contains("\"w") {
                    "stdout"
                } else {
                    "stdin"
                },
            )
        })
        .collect();
    for declaration in source.all(Role::Declaration) {
        let (Some(kind), Some(name)) = (
            declaration.field("type"),
            declaration.all(Role::Name).first().copied(),
        ) else {
            continue;
        };
        for (file, stream, standard) in [
            ("ifstream", "istream", "cin"),
            ("ofstream", "ostream", "cout"),
        ] {
            if kind.text().ends_with(file) {
                edits.push(Edit::new(
                    EditKind::InputOutput,
                    declaration.range(),
                    format!("std::{stream}& {} = std::{standard};", name.text()),
                ));
            }
        }
    }
    edits
}

fn newlines(source: &ParsedSource) -> Vec<Edit> {
    let formats = source.all(Role::Text).into_iter().filter(|text| {
        text.text().ends_with("d\"")
            && text.enclosing(Role::Call).and_then(Node::called) == Some("printf")
    });
    let mut edits: Vec<Edit> = formats
        .map(|text| Edit::new(EditKind::InputOutput, text.end() - 1..text.end() - 1, "\\n"))
        .collect();
    let outputs = source.all(Role::Statement).into_iter().filter(|statement| {
        statement
            .text()
            .trim_start_matches("std::")
            .starts_with("cout <<")
    });
    edits.extend(outputs.map(|output| {
        Edit::new(
            EditKind::InputOutput,
            output.end() - 1..output.end() - 1,
            " << '\\n'",
        )
    }));
    edits
}

/// A max-heap becomes a min-heap, a queue becomes a deque, and a deque that is
/// used as a stack becomes a queue.
fn containers(source: &ParsedSource) -> Vec<Edit> {
    let mut edits = Vec::new();
    for declaration in source.all(Role::Declaration) {
        let Some(kind) = declaration.field("type").map(|kind| {
            kind.field("name")
                .filter(|_| kind.text().starts_with("std::"))
                .unwrap_or(kind)
        }) else {
            continue;
        };
        let (Some(template), Some(arguments), Some(variable)) = (
            kind.field("name"),
            kind.field("arguments"),
            declaration.field("declarator"),
        ) else {
            continue;
        };
        let scope = declaration.parent().unwrap_or(declaration);
        let renamed = |pairs: &[(&str, &str)]| -> Vec<_> {
            let calls = scope.all(Role::Call).into_iter().filter_map(Node::callee);
            let own = calls.filter(|(_, object)| {
                object.is_some_and(|object| object.text() == variable.text())
            });
            own.filter_map(|(method, _)| {
                Some((
                    method,
                    pairs
                        .iter()
                        .find(|(old, _)| *old == method.text())?
                        .1
                        .to_owned(),
                ))
            })
            .collect()
        };
        match (template.text(), &arguments.children()[..]) {
            ("priority_queue", [element]) => {
                let (text, space) = (
                    element.text(),
                    if declaration.text().starts_with("std::") {
                        "std::"
                    } else {
                        ""
                    },
                );
                edits.push(Edit::new(
                    EditKind::Queue,
                    element.end()..element.end(),
                    format!(", {space}vector<{text}>, {space}greater<{text}>"),
                ));
            }
            ("queue", [_]) => {
                let methods = renamed(&[
                    ("push", "push_back"),
                    ("emplace", "emplace_back"),
                    ("pop", "pop_front"),
                ]);
                edits.extend(queue::conversions(
                    source,
                    &(template.range(), "deque".into()),
                    &methods,
                ));
            }
            ("deque", [_]) => {
                let methods = renamed(&[("back", "front"), ("pop_back", "pop_front")]);
                edits.push(Edit::of_several(
                    EditKind::Queue,
                    methods
                        .into_iter()
                        .map(|(method, new)| (method.range(), new)),
                ));
            }
            _ => {}
        }
    }
    edits
}

/// `memset` clears the whole of its array.
fn sizes(source: &ParsedSource) -> Vec<Edit> {
    let calls = source
        .all(Role::Call)
        .into_iter()
        .filter(|call| call.called() == Some("memset"));
    let whole = |call: Node<'_>| match call.field("arguments")?.children()[..] {
        [array, _, size] => Some(Edit::new(
            EditKind::Reset,
            size.range(),
            format!("sizeof({})", array.text()),
        )),
        _ => None,
    };
    calls.filter_map(whole).collect()
}
