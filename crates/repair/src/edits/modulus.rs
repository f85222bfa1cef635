//! Reducing a value by the modulus that the program uses elsewhere.

use crate::constants::evaluate;
use crate::dialect::Dialect;
use crate::edit::{Edit, EditKind};
use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

/// A smaller literal is taken to test divisibility.
const LEAST_MODULUS: i64 = 1000;

/// Each modulus is tried everywhere, so only the first few are.
const MOST_MODULI: usize = 2;

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let nodes = source.nodes();
    let operations: Vec<Operation<'_>> = nodes.iter().copied().flat_map(Node::operations).collect();
    let mut moduli = Vec::new();
    for modulus in operations.iter().copied().filter_map(modulus) {
        if moduli.len() < MOST_MODULI && !moduli.contains(&modulus) {
            moduli.push(modulus);
        }
    }

    let mut edits = Vec::new();
    for modulus in moduli {
        for &operation in &operations {
            edits.extend(reductions(operation, modulus));
        }
        let results = nodes.iter().copied().filter_map(result);
        edits.extend(results.flat_map(|value| reduce(value, modulus)));
    }
    edits
}

fn modulus(operation: Operation<'_>) -> Option<&str> {
    let Operation {
        operator, right, ..
    } = operation;
    let is_plausible = right.is(Role::Name) || evaluate(right.text()) >= Some(LEAST_MODULUS);
    (matches!(operator.text(), "%" | "%=") && is_plausible).then(|| right.text())
}

fn reductions(operation: Operation<'_>, modulus: &str) -> Vec<Edit> {
    let Operation {
        left,
        operator,
        right,
    } = operation;
    match operator.text() {
        "=" if is_arithmetic(right) => reduce(right, modulus),
        "+=" | "-=" | "*=" => {
            let target = left.text();
            let sign = &operator.text()[..1];
            let value = format!("{target} {sign} {}", grouped(right));
            let range = operator.start()..right.end();
            let forms = reduced(&format!("({value})"), modulus, left.dialect()).into_iter();
            forms
                .map(|form| Edit::replace(EditKind::Modulus, range.clone(), format!("= {form}")))
                .collect()
        }
        // A product of three overflows before it is reduced.
        "*" if left.operator() == Some("*") => {
            vec![Edit::insert(
                EditKind::Modulus,
                left.end(),
                format!(" % {modulus}"),
            )]
        }
        // The remainder of a negative number is negative, except in Python.
        "%" if right.text() == modulus
            && left.text().contains('-')
            && left.dialect().has_braces() =>
        {
            let text = format!("({} % {modulus} + {modulus})", left.text());
            vec![Edit::replace(EditKind::Modulus, left.range(), text)]
        }
        _ => Vec::new(),
    }
}

/// The value that `node` prints, returns or gives to a new variable.
fn result(node: Node<'_>) -> Option<Node<'_>> {
    let value = match node.role() {
        Role::Declarator => node.field("value").filter(|&value| is_arithmetic(value))?,
        Role::Binary if node.operator() == Some("<<") && node.text().contains("cout") => {
            node.last_child()?
        }
        Role::Call if node.called_name()?.starts_with("print") => *node.arguments()?.last()?,
        Role::Statement if node.kind() == "return_statement" => node.first_child()?,
        _ => return None,
    };
    let is_number = !value.is(Role::Text) && !value.is_integer() && !value.text().ends_with("endl");
    is_number.then_some(value)
}

fn reduce(value: Node<'_>, modulus: &str) -> Vec<Edit> {
    let forms = reduced(&grouped(value), modulus, value.dialect()).into_iter();
    forms
        .map(|form| Edit::replace(EditKind::Modulus, value.range(), form))
        .collect()
}

/// The ways to write the remainder of `operand`, which needs no parentheses.
fn reduced(operand: &str, modulus: &str, dialect: Dialect) -> Vec<String> {
    let mut forms = vec![format!("{operand} % {modulus}")];
    if dialect.has_braces() && operand.contains('-') {
        forms.push(format!("({operand} % {modulus} + {modulus}) % {modulus}"));
    }
    forms
}

fn is_arithmetic(value: Node<'_>) -> bool {
    matches!(value.operator(), Some("+" | "-" | "*"))
}

/// The text of `value` as an operand.
fn grouped(value: Node<'_>) -> String {
    match value.role() {
        Role::Name | Role::Number | Role::Subscript | Role::Call | Role::Parentheses => {
            value.text().into()
        }
        _ => format!("({})", value.text()),
    }
}
