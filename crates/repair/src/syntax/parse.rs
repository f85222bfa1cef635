//! Parsing with tree-sitter.

use tree_sitter::{Parser, Tree};
use tree_sitter_cpp::LANGUAGE as CPP;
use tree_sitter_java::LANGUAGE as JAVA;
use tree_sitter_python::LANGUAGE as PYTHON;

use crate::dialect::Dialect;

/// The keyword that the parser sees in place of the name of a loop macro.
const DISGUISE: &str = "if";

pub(crate) fn parse(dialect: Dialect, text: &str) -> Option<Tree> {
    let (grammar, parsable) = match dialect {
        Dialect::C => (CPP, disguise_loop_macros(text)),
        Dialect::Java => (JAVA, text.to_owned()),
        Dialect::Python => (PYTHON, text.to_owned()),
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    parser.parse(parsable, None)
}

/// Writes `if (i, n)` for each use of a loop macro such as `rep(i, n)`, which
/// is otherwise a call with no semicolon. Every byte keeps its offset.
fn disguise_loop_macros(text: &str) -> String {
    let mut macros = Vec::new();
    let mut disguised = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if let Some(definition) = line.trim_start().strip_prefix("#define") {
            macros.extend(loop_macro_name(definition, &macros));
            disguised += line;
            continue;
        }
        for piece in line.split_inclusive(is_outside_name) {
            let word = piece.trim_end_matches(['(', ' ']);
            if macros.contains(&word) {
                disguised += DISGUISE;
                disguised += &" ".repeat(word.len() - DISGUISE.len());
                disguised += &piece[word.len()..];
            } else {
                disguised += piece;
            }
        }
    }
    disguised
}

/// The name in a macro's `definition`, if the macro expands to a `for` or to
/// one of the `known` loop macros, and the name is long enough to be disguised.
fn loop_macro_name<'a>(definition: &'a str, known: &[&str]) -> Option<&'a str> {
    let (head, body) = definition.split_once(')')?;
    let name = head.split('(').next()?.trim();
    let first_word = body.split(is_outside_name).find(|word| !word.is_empty())?;
    let is_loop = first_word == "for" || known.contains(&first_word);
    (is_loop && name.len() >= DISGUISE.len()).then_some(name)
}

pub(crate) fn is_outside_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}
