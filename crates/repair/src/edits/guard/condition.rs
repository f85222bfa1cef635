//! The conditions under which a term of a sum may have no real value.

use std::collections::BTreeSet;

use super::absent_key;
use crate::constants::is_named_infinity;
use crate::dialect::Dialect;
use crate::hints::Hints;
use crate::source::ParsedSource;
use crate::syntax::{Indexed, Node, Role};

/// What the standard libraries offer for a value that is infinite or missing.
const LIBRARY_MARKERS: [&str; 4] = ["Integer.MAX_VALUE", "sys.maxsize", "math.inf", "None"];

/// A constant whose name contains one of these may be a marker, as `INT_MAX`
/// and `UNVISITED` are.
const MARKER_WORDS: [&str; 4] = ["max", "big", "large", "un"];

/// A number above this may stand for infinity.
const LARGEST_ORDINARY_NUMBER: i64 = 5000;

/// The values that set a flag.
const TRUE_VALUES: [&str; 3] = ["true", "True", "1"];

/// What one source may use to show that a value is missing.
pub(super) struct Conditions<'a> {
    dialect: Dialect,
    /// The comparisons that may follow a term, such as `== -1`.
    comparisons: Vec<String>,
    /// What the source sets to true, such as `seen[y][x]`.
    flags: Vec<Indexed<'a>>,
}

impl<'a> Conditions<'a> {
    pub fn new(source: &'a ParsedSource, hints: &dyn Hints) -> Self {
        Self {
            dialect: source.dialect(),
            comparisons: comparisons(source, hints),
            flags: flags(source),
        }
    }

    /// The conditions to try for a sum of `terms`, the likeliest first.
    pub fn for_terms(&self, terms: &[Node<'_>]) -> Vec<String> {
        let (Some(&first), Some(&last)) = (terms.first(), terms.last()) else {
            return Vec::new();
        };
        let mut conditions = Vec::new();
        for comparison in &self.comparisons {
            conditions.push(self.any_of(&[first], comparison));
            conditions.push(self.any_of(&[last], comparison));
            conditions.push(self.any_of(terms, comparison));
        }
        for flag in self.flags_for(first) {
            conditions.push(format!("{}{flag}", self.dialect.not_operator()));
        }
        conditions.extend(absent_key::condition(first));
        conditions
    }

    /// The condition that `comparison` holds for at least one of `terms`.
    fn any_of(&self, terms: &[Node<'_>], comparison: &str) -> String {
        let tests: Vec<String> = terms
            .iter()
            .map(|term| format!("{} {comparison}", term.text()))
            .collect();
        tests.join(self.dialect.or_operator())
    }

    /// The flags with the same indices as `term`, or with the last few of them.
    /// One of those may record whether the term was ever set.
    fn flags_for(&self, term: Node<'_>) -> BTreeSet<String> {
        let subscripts = variable_subscripts(term);
        let mut found = BTreeSet::new();
        for flag in &self.flags {
            let array = flag.base.text();
            for skipped in 0..subscripts.len() {
                let kept = &subscripts[skipped..];
                let suffix = kept.concat();
                if flag.indices.len() == kept.len() {
                    found.insert(format!("{array}{suffix}"));
                } else if flag.indices.len() == kept.len() + 1 {
                    // The flag's extra index may be its first or its last.
                    found.insert(format!("{array}[0]{suffix}"));
                    found.insert(format!("{array}{suffix}[0]"));
                }
            }
        }
        found
    }
}

/// The subscripts that are not numbers: `[y]` and `[x]` for `d[0][y][x]`.
fn variable_subscripts(term: Node<'_>) -> Vec<String> {
    let indices = term.indexed().indices;
    indices
        .iter()
        .filter(|index| !index.is_integer())
        .map(|index| format!("[{}]", index.text()))
        .collect()
}

fn flags(source: &ParsedSource) -> Vec<Indexed<'_>> {
    let assignments = source.find_all(Role::Assignment);
    assignments
        .into_iter()
        .filter_map(Node::operation)
        .filter(|assignment| TRUE_VALUES.contains(&assignment.right.text()))
        .map(|assignment| assignment.left.indexed())
        .collect()
}

/// Comparisons with -1 and with the source's own markers, followed by those
/// that suit any source.
fn comparisons(source: &ParsedSource, hints: &dyn Hints) -> Vec<String> {
    let mut comparisons = vec!["== -1".to_owned()];
    for marker in markers(source) {
        if marker == "None" {
            comparisons.push("is None".to_owned());
        } else {
            comparisons.push(format!("== {marker}"));
        }
    }
    // This is the `int` that results from filling its bytes with `memset`.
    if source.text().contains("0x3f") {
        comparisons.push("== 0x3f3f3f3f".to_owned());
    }
    comparisons.push("< 0".to_owned());
    comparisons.push(format!("> {}", hints.infinity_threshold()));
    comparisons.push("== 0".to_owned());
    comparisons
}

/// The names and numbers in `source` that may mean "infinite" or "missing".
fn markers(source: &ParsedSource) -> BTreeSet<&str> {
    let nodes = source.nodes().into_iter();
    nodes.filter(is_marker).map(Node::text).collect()
}

fn is_marker(node: &Node<'_>) -> bool {
    if LIBRARY_MARKERS.contains(&node.text()) {
        return true;
    }
    match node.role() {
        Role::Name => is_marker_name(node.text()),
        // A number that a macro defines is used by the macro's name.
        Role::Number if node.kind() != "preproc_arg" => node
            .integer()
            .is_some_and(|value| value > LARGEST_ORDINARY_NUMBER),
        _ => false,
    }
}

fn is_marker_name(name: &str) -> bool {
    // Java's `MAX_VALUE` cannot be used without its class.
    if name.ends_with("MAX_VALUE") {
        return false;
    }
    if is_named_infinity(name) {
        return true;
    }
    let lowercase = name.to_lowercase();
    let is_constant = name == name.to_uppercase();
    is_constant && MARKER_WORDS.iter().any(|word| lowercase.contains(word))
}
