//! Finding the places where a loop adds values up.

use crate::source::ParsedSource;
use crate::syntax::{Node, Operation, Role};

/// The kinds of node that read a member, in C++, Java and Python.
const MEMBER_KINDS: [&str; 3] = ["field_expression", "field_access", "attribute"];

/// The kinds of node that choose between two values, in C++ or Python and in Java.
const CHOICE_KINDS: [&str; 2] = ["conditional_expression", "ternary_expression"];

/// A whole chain of additions and subtractions in a loop or a comprehension,
/// such as `a[i] + b[i] - 2`.
///
/// Its terms are the values that it adds, other than literals. There is always
/// at least one.
pub struct Sum<'a> {
    source: &'a ParsedSource,
    pub(crate) expression: Node<'a>,
    pub(crate) terms: Vec<Node<'a>>,
    /// The innermost loop around it, unless it is only in a comprehension.
    enclosing_loop: Option<Node<'a>>,
    loop_accumulates: bool,
}

impl<'a> Sum<'a> {
    /// The sums of `source`, in the order of the text.
    pub fn find_all(source: &'a ParsedSource) -> Vec<Self> {
        let accumulating_loops: Vec<_> = Accumulation::find_all(source)
            .iter()
            .map(|each| each.assignment.enclosing(Role::Loop))
            .collect();

        let mut sums = Vec::new();
        for expression in source.find_all(Role::Binary) {
            if !is_whole_sum(expression) || !is_repeated(expression) {
                continue;
            }
            let terms = terms(expression);
            if terms.is_empty() || is_concatenation(expression) {
                continue;
            }
            let enclosing_loop = expression.enclosing(Role::Loop);
            sums.push(Self {
                source,
                expression,
                terms,
                enclosing_loop,
                loop_accumulates: accumulating_loops.contains(&enclosing_loop),
            });
        }
        sums
    }

    /// The line, from 1, on which it starts.
    pub fn line(&self) -> usize {
        self.source.line_at(self.expression.start())
    }

    /// How many terms it has.
    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// For each term, the text of its indices or arguments, other than numbers.
    /// For `d[0][i] + f(i, j) + k`, these are `[i]`, `[i, j]` and `[]`.
    pub fn indices_by_term(&self) -> Vec<Vec<&'a str>> {
        self.terms.iter().copied().map(variable_indices).collect()
    }

    /// Whether it is passed to `min`, or its loop keeps a minimum or a total.
    pub fn is_accumulated(&self) -> bool {
        let mut around = self.expression.ancestors();
        let is_in_min = around.any(|outer| outer.called_name() == Some("min"));
        is_in_min || self.loop_accumulates
    }

    /// Whether the same loop statement, or none, is the innermost around both.
    pub fn shares_loop_with(&self, other: &Self) -> bool {
        self.enclosing_loop == other.enclosing_loop
    }
}

/// An assignment in a loop that adds to a total or keeps a minimum.
pub(crate) struct Accumulation<'a> {
    pub assignment: Node<'a>,
    /// Where the total or the minimum is kept.
    pub target: Node<'a>,
    /// The values that go into it. There is always at least one.
    pub terms: Vec<Node<'a>>,
}

impl<'a> Accumulation<'a> {
    pub fn find_all(source: &'a ParsedSource) -> Vec<Self> {
        let assignments = source.find_all(Role::Assignment);
        assignments
            .into_iter()
            .filter(|&assignment| is_repeated(assignment))
            .filter_map(Self::from_assignment)
            .collect()
    }

    fn from_assignment(assignment: Node<'a>) -> Option<Self> {
        let Operation {
            left: target,
            operator,
            right: value,
        } = assignment.operation()?;

        let inputs = if matches!(value.called_name(), Some("min" | "sum")) {
            value.arguments()?
        } else if operator.text() == "+=" || is_under_test_of(assignment, target) {
            vec![value]
        } else {
            return None;
        };

        let terms: Vec<_> = inputs
            .into_iter()
            .filter(|input| input.text() != target.text())
            .flat_map(terms)
            .collect();
        (!terms.is_empty()).then_some(Self {
            assignment,
            target,
            terms,
        })
    }

    /// Whether it keeps a minimum in a plain variable, and not in a table.
    pub fn keeps_one_minimum(&self) -> bool {
        self.target.is(Role::Name) && self.assignment.operator() == Some("=")
    }
}

/// Whether the nearest `if` around `assignment` tests its `target`, as in
/// `if (total < best) best = total;`.
fn is_under_test_of(assignment: Node<'_>, target: Node<'_>) -> bool {
    assignment
        .enclosing(Role::If)
        .and_then(|test| test.field("condition"))
        .is_some_and(|condition| condition.mentions(target.text()))
}

/// Whether `node` is in a loop or a comprehension.
fn is_repeated(node: Node<'_>) -> bool {
    node.ancestors()
        .any(|outer| outer.is(Role::Loop) || outer.has_comprehension_clause())
}

fn is_additive(node: Node<'_>) -> bool {
    matches!(node.operator(), Some("+" | "-"))
}

/// Whether `node` is a sum that is not just the start of a longer one.
fn is_whole_sum(node: Node<'_>) -> bool {
    is_additive(node) && !node.parent().is_some_and(is_additive)
}

/// Whether `sum` joins strings.
fn is_concatenation(sum: Node<'_>) -> bool {
    sum.find_all(Role::Text)
        .iter()
        .any(|text| text.parent().is_some_and(is_additive))
}

/// What `node` adds up, without any literals and whatever it subtracts.
fn terms(node: Node<'_>) -> Vec<Node<'_>> {
    let operator = node.operator();
    match node.children()[..] {
        [left, right] if operator == Some("+") => [terms(left), terms(right)].concat(),
        [left, _] if operator == Some("-") => terms(left),
        [inner] if node.is(Role::Parentheses) => terms(inner),
        [_, value] if node.kind() == "cast_expression" => terms(value),
        [.., otherwise] if CHOICE_KINDS.contains(&node.kind()) => terms(otherwise),
        _ if is_term(node) => vec![node],
        _ => Vec::new(),
    }
}

fn is_term(node: Node<'_>) -> bool {
    matches!(node.role(), Role::Subscript | Role::Name | Role::Call)
        || MEMBER_KINDS.contains(&node.kind())
}

fn variable_indices(term: Node<'_>) -> Vec<&str> {
    let indices = term.arguments().unwrap_or_else(|| term.indexed().indices);
    indices
        .into_iter()
        .filter(|index| !index.is_integer())
        .map(Node::text)
        .collect()
}
