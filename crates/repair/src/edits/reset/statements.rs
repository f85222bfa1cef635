//! The statements that reset a variable, in each language.

use super::declared::Declared;
use crate::dialect::Dialect;
use crate::hints::Hints;
use crate::syntax::{Node, Role};

/// The bytes that fill an array of `int` with 0, with -1 and with infinity.
const MEMSET_BYTES: [&str; 3] = ["0", "-1", "0x3f"];

/// A source that contains one of these has a declaration of `memset`.
const SIGNS_OF_MEMSET: [&str; 4] = ["memset", "string.h", "cstring", "bits/stdc++"];

/// The statements that might reset `variable`. Its type is not known, so some
/// of them will not compile.
pub(super) fn resets(variable: Declared<'_>, hints: &dyn Hints) -> Vec<String> {
    let Declared { name, initializer } = variable;
    match name.dialect() {
        Dialect::C => c_resets(name.text(), initializer, hints),
        Dialect::Java => java_resets(name.text(), initializer, hints),
        Dialect::Python => python_resets(name.text(), initializer),
    }
}

fn c_resets(name: &str, initializer: Option<Node<'_>>, hints: &dyn Hints) -> Vec<String> {
    match initializer {
        Some(size) if size.is(Role::Dimension) => memsets(name, size.file_text(), hints),
        Some(value) if !value.is(Role::Arguments) => {
            vec![format!("{name} = {};", value.text())]
        }
        _ => vec![
            format!("{name}.clear();"),
            format!("{name} = 0;"),
            format!("{name} = {{}};"),
        ],
    }
}

fn memsets(array: &str, file_text: &str, hints: &dyn Hints) -> Vec<String> {
    let is_declared = SIGNS_OF_MEMSET.iter().any(|sign| file_text.contains(sign));
    let memset = if is_declared {
        "memset"
    } else {
        "__builtin_memset"
    };
    let mut bytes = MEMSET_BYTES.map(String::from).to_vec();
    bytes.extend(blank_literal(hints));
    bytes
        .iter()
        .map(|byte| format!("{memset}({array}, {byte}, sizeof({array}));"))
        .collect()
}

fn java_resets(name: &str, initializer: Option<Node<'_>>, hints: &dyn Hints) -> Vec<String> {
    let Some(value) = initializer else {
        return vec![format!("{name} = 0;")];
    };
    let mut resets = Vec::new();
    if value.is(Role::Call) {
        resets.push(format!("{name}.clear();"));
    }
    resets.push(format!("{name} = {};", value.text()));
    if value.text().starts_with("new char[")
        && let Some(blank) = blank_literal(hints)
    {
        resets.push(format!(
            "for (char[] line : {name}) java.util.Arrays.fill(line, {blank});"
        ));
    }
    resets
}

fn python_resets(name: &str, initializer: Option<Node<'_>>) -> Vec<String> {
    let Some(value) = initializer else {
        return Vec::new();
    };
    vec![
        format!("{name} = {}", value.text()),
        format!("{name}.clear()"),
    ]
}

/// The problem's blank character, as a literal of C or Java.
fn blank_literal(hints: &dyn Hints) -> Option<String> {
    let blank = hints.blank_character()?;
    Some(format!("'{}'", blank.escape_default()))
}
