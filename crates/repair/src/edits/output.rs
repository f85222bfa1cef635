//! Deleting debug output, and the redirection of a standard stream.

use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// How a statement that redirects a standard stream begins.
const REDIRECTIONS: [&str; 6] = [
    "freopen(",
    "std::freopen(",
    "sys.stdin = ",
    "sys.stdout = ",
    "System.setIn(",
    "System.setOut(",
];

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let redirections = statements_starting_with(source, &REDIRECTIONS);
    let prefixes = print_prefixes(source.dialect());
    let mut prints = statements_starting_with(source, prefixes);
    // `cout.tie(0)` prints nothing.
    prints.retain(|print| !print.text().contains(".tie("));

    let mut edits = vec![delete_all(&redirections), delete_all(&prints)];
    // Each print may be the only debug output, or the only real output.
    for &print in &prints {
        let mut others = prints.clone();
        others.retain(|&other| other != print);
        edits.push(delete_all(&[print]));
        edits.push(delete_all(&others));
    }
    edits
}

/// How a statement that prints begins.
fn print_prefixes(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::C => &[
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
        Dialect::Java => &["System.out.print", "System.err.print"],
        Dialect::Python => &[
            "print(",
            "pprint(",
            "sys.stdout.write(",
            "sys.stderr.write(",
        ],
    }
}

fn statements_starting_with<'a>(source: &'a ParsedSource, prefixes: &[&str]) -> Vec<Node<'a>> {
    let mut statements = source.find_all(Role::Statement);
    statements.retain(|statement| {
        let text = statement.text();
        prefixes.iter().any(|prefix| text.starts_with(prefix))
    });
    statements
}

/// Deletes `statements`, and each loop or `if` that does nothing else.
fn delete_all(statements: &[Node<'_>]) -> Edit {
    let mut deleted: Vec<Node<'_>> = statements
        .iter()
        .map(|&statement| outermost_emptied(statement, statements))
        .collect();
    deleted.dedup();
    let deletions = deleted.into_iter().map(rewrite::deletion);
    Edit::from_replacements(EditKind::InputOutput, deletions)
}

/// The largest statement around `statement` that has nothing left to do without
/// the `deleted` ones.
fn outermost_emptied<'a>(statement: Node<'a>, deleted: &[Node<'a>]) -> Node<'a> {
    let mut outermost = statement;
    for outer in statement.ancestors() {
        if outer.is(Role::Function) || !contains_only(outer, deleted) {
            break;
        }
        if outer.is_statement() {
            outermost = outer;
        }
    }
    outermost
}

/// Whether `node` has no function, and no simple statement but `statements`.
fn contains_only<'a>(node: Node<'a>, statements: &[Node<'a>]) -> bool {
    node.descendants().iter().all(|inner| match inner.role() {
        Role::Statement => statements.contains(inner),
        Role::Function => false,
        _ => true,
    })
}
