//! Skipping a step of a loop where a value is missing:
//! `if (d[i][j] == -1) continue;`.

use std::collections::BTreeSet;

use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, ParsedSource};

/// Larger than any real total, and smaller than any usual infinity.
const LARGE: &str = "100000";

/// What is added up in `node`, less any numbers and whatever is subtracted.
fn terms(node: Node<'_>) -> Vec<Node<'_>> {
    match (node.operator(), &node.children()[..]) {
        (Some("+"), &[left, right]) => [terms(left), terms(right)].concat(),
        (Some("-"), &[left, _]) => terms(left),
        (_, &[inner]) if node.is(Role::Parentheses) => terms(inner),
        (_, &[_, inner]) if node.kind() == "cast_expression" => terms(inner),
        _ if node.is(Role::Subscript)
            || node.is(Role::Name)
            || node.is(Role::Call)
            || ["field_expression", "field_access", "attribute"].contains(&node.kind()) =>
        {
            vec![node]
        }
        _ => Vec::new(),
    }
}

fn is_in_loop(node: Node<'_>) -> bool {
    node.ancestors().any(|outer| {
        outer.is(Role::Loop)
            || outer
                .children()
                .iter()
                .any(|part| part.is(Role::Comprehension))
    })
}

/// Each whole sum of three or more values in a loop, with its terms.
fn sums_of_three(source: &ParsedSource) -> Vec<(Node<'_>, Vec<Node<'_>>)> {
    let is_sum = |node: Node<'_>| matches!(node.operator(), Some("+" | "-"));
    let sums = source
        .all(Role::Binary)
        .into_iter()
        .filter(|&sum| is_sum(sum) && !sum.parent().is_some_and(is_sum) && is_in_loop(sum));
    let is_text = |sum: &Node<'_>| {
        sum.all(Role::Text)
            .iter()
            .any(|text| text.parent().is_some_and(is_sum))
    };
    sums.filter(|sum| !is_text(sum))
        .map(|sum| (sum, terms(sum)))
        .filter(|(_, terms)| terms.len() >= 3)
        .collect()
}

/// The sums that could be of three distances to one cell: three terms share an
/// index, or the loop keeps a minimum.
pub(crate) fn sums_of_distances(source: &ParsedSource) -> Vec<Node<'_>> {
    fn place(term: Node<'_>) -> Vec<&str> {
        let keys = term
            .field("arguments")
            .map_or_else(|| term.indexed().1, Node::children);
        keys.into_iter()
            .filter(|key| key.value().is_none())
            .map(Node::text)
            .collect()
    }
    let loops: Vec<_> = accumulations(source)
        .iter()
        .map(|(site, _)| site.enclosing(Role::Loop))
        .collect();
    let is_of_distances = |(sum, terms): &(Node<'_>, Vec<Node<'_>>)| {
        let is_minimised = sum.ancestors().any(|outer| outer.called() == Some("min"))
            || loops.contains(&sum.enclosing(Role::Loop));
        let is_shared = |key: &&str| {
            terms
                .iter()
                .filter(|&&term| place(term).contains(key))
                .count()
                >= 3
        };
        is_minimised || terms.iter().any(|&term| place(term).iter().any(is_shared))
    };
    sums_of_three(source)
        .into_iter()
        .filter(is_of_distances)
        .map(|(sum, _)| sum)
        .collect()
}

/// Each place in a loop that adds to a total or keeps a minimum, with the
/// values that go into it.
fn accumulations(source: &ParsedSource) -> Vec<(Node<'_>, Vec<Node<'_>>)> {
    fn inputs(assignment: Node<'_>) -> Option<Vec<Node<'_>>> {
        let [target, operator, value] = *assignment.operations().first()?;
        let test = assignment
            .enclosing(Role::If)
            .and_then(|test| test.field("condition"));
        let values = match value.called() {
            Some("min" | "sum") => value.field("arguments")?.children(),
            _ if operator.text() == "+="
                || test.is_some_and(|test| test.mentions(target.text())) =>
            {
                vec![value]
            }
            _ => return None,
        };
        let inputs: Vec<_> = values
            .into_iter()
            .filter(|value| value.text() != target.text())
            .flat_map(terms)
            .collect();
        (!inputs.is_empty()).then_some(inputs)
    }
    let assignments = source
        .all(Role::Assignment)
        .into_iter()
        .filter(|&assignment| is_in_loop(assignment));
    assignments
        .filter_map(|assignment| Some((assignment, inputs(assignment)?)))
        .collect()
}

/// Tests for the values that the source uses to mean "none", and then tests
/// that fit any source.
fn tests(source: &ParsedSource) -> Vec<String> {
    let is_infinity = |node: &Node<'_>| {
        let (name, is_constant) = (
            node.text().to_lowercase(),
            node.text() == node.text().to_uppercase(),
        );
        let is_named = name.contains("inf") && !name.contains("info")
            || is_constant
                && ["max", "big", "large", "un"]
                    .iter()
                    .any(|word| name.contains(word));
        (node.is(Role::Name) && is_named && !node.text().ends_with("MAX_VALUE"))
            || ["Integer.MAX_VALUE", "sys.maxsize", "math.inf", "None"].contains(&node.text())
            || (node.is(Role::Number)
                && node.kind() != "preproc_arg"
                && node.value().is_some_and(|value| value > 5000))
    };
    let infinities: BTreeSet<&str> = source
        .root()
        .descendants()
        .iter()
        .filter(|node| is_infinity(node))
        .map(|node| node.text())
        .collect();
    let named = infinities.into_iter().map(|infinity| {
        if infinity == "None" {
            "is None".into()
        } else {
            format!("== {infinity}")
        }
    });
    let last = source.text.contains("0x3f").then(|| "== 0x3f3f3f3f".into());
    ["== -1".into()]
        .into_iter()
        .chain(named)
        .chain(last)
        .chain(["< 0".into(), format!("> {LARGE}"), "== 0".into()])
        .collect()
}

/// Other arrays at the place that `term` is at. One of them may mark the cells
/// that were visited.
fn marks(source: &ParsedSource, term: Node<'_>) -> BTreeSet<String> {
    let place: Vec<String> = term
        .indexed()
        .1
        .iter()
        .filter(|index| index.value().is_none())
        .map(|index| format!("[{}]", index.text()))
        .collect();
    let assigned = source
        .all(Role::Assignment)
        .into_iter()
        .filter_map(|assignment| assignment.operations().first().copied());
    let flags = assigned.filter(|[_, _, value]| ["true", "True", "1"].contains(&value.text()));
    let mut marks = BTreeSet::new();
    for (array, indices) in flags.map(|[target, ..]| target.indexed()) {
        for start in 0..place.len() {
            let (array, rest) = (array.text(), place[start..].concat());
            match indices.len().checked_sub(place.len() - start) {
                Some(0) => marks.extend([format!("{array}{rest}")]),
                Some(1) => marks.extend([format!("{array}[0]{rest}"), format!("{array}{rest}[0]")]),
                _ => {}
            }
        }
    }
    marks
}

/// The condition that holds where `condition` does not.
fn opposite(source: &ParsedSource, condition: &str) -> String {
    let not = source.language.not;
    let pairs = [
        (" == ", " != "),
        (" < ", " >= "),
        (" > ", " <= "),
        (" is ", " is not "),
        (" not in ", " in "),
    ];
    match (
        pairs.iter().find(|(test, _)| condition.contains(test)),
        condition.strip_prefix(not),
    ) {
        (Some((test, opposite)), _) if !condition.contains(source.language.or) => {
            condition.replacen(test, opposite, 1)
        }
        (None, Some(positive)) => positive.into(),
        _ => format!("{not}({condition})"),
    }
}

/// The ways to keep `site` from running where `condition` holds, from the
/// nearest place outwards.
fn guards(source: &ParsedSource, site: Node<'_>, condition: &str) -> Vec<Edit> {
    let (language, mut edits) = (source.language, Vec::new());
    for node in [site]
        .into_iter()
        .chain(site.ancestors())
        .take_while(|node| !node.is(Role::Function))
    {
        if let Some(last) = node.children().last().filter(|_| {
            node.children()
                .iter()
                .any(|part| part.is(Role::Comprehension))
        }) {
            edits.push(Edit::new(
                EditKind::Guard,
                last.end()..last.end(),
                format!(" if {}", opposite(source, condition)),
            ));
        } else if node.is_statement() && node.enclosing(Role::Loop).is_some() {
            let has_own_line = language.has_braces || source.indentation(node).is_some();
            if node.is_in(Role::Block) && has_own_line {
                edits.push(source.insert_before(
                    EditKind::Guard,
                    node,
                    &(language.skip_if)(condition),
                ));
            }
            // The rest of the loop's body may have to run all the same.
            let is_simple = node.is(Role::Statement) && has_own_line;
            if is_simple || (language.has_braces && !node.is_in(Role::Block)) {
                edits.push(Edit::new(
                    EditKind::Guard,
                    node.start()..node.start(),
                    (language.only_if)(&opposite(source, condition)),
                ));
            }
        }
        if node.is(Role::Loop) && edits.len() > 1 {
            break;
        }
    }
    edits.truncate(3);
    edits
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let (tests, language, mut edits) = (tests(source), source.language, Vec::new());
    for (site, terms) in [sums_of_three(source), accumulations(source)].concat() {
        let mut conditions = Vec::new();
        for test in &tests {
            let each: Vec<String> = terms
                .iter()
                .map(|term| format!("{} {test}", term.text()))
                .collect();
            conditions.extend([
                each[0].clone(),
                each[each.len() - 1].clone(),
                each.join(language.or),
            ]);
        }
        conditions.extend(
            marks(source, terms[0])
                .into_iter()
                .map(|mark| format!("{}{mark}", language.not)),
        );
        conditions.extend((language.is_absent)(terms[0]));
        edits.extend(
            conditions
                .iter()
                .flat_map(|condition| guards(source, site, condition)),
        );
    }
    edits
}
