//! Replacing a variable with one that it is easily mistaken for, such as the
//! height with the width, and swapping two neighbouring values.

use std::collections::{BTreeMap, BTreeSet};

use crate::edit::{Edit, EditKind, Replacement};
use crate::rewrite;
use crate::scope::{Variables, is_declaration};
use crate::source::ParsedSource;
use crate::syntax::{Indexed, Node, Role};

/// The members of a C++ pair, which are declared in the library.
const PAIR_MEMBERS: [&str; 2] = ["first", "second"];

/// How many levels above a name the comparison or size that it bounds may be.
const BOUND_DEPTH: usize = 3;

/// Nodes that play the same part, such as the arguments of one call.
type Peers<'a> = Vec<Node<'a>>;

/// The names of two variables that may be mistaken for each other.
type NamePair<'a> = [&'a str; 2];

pub(super) fn edits(source: &ParsedSource, variables: &Variables<'_>) -> Vec<Edit> {
    let mut names = source.find_all(Role::Name);
    names.retain(|&name| is_variable(name, variables));
    let nodes = source.nodes();
    let groups: Vec<Peers<'_>> = nodes.into_iter().filter_map(peers).collect();

    let mut pairs = spelled_alike(&names);
    pairs.extend(listed_together(&groups, variables));
    pairs.extend(set_alike(source));
    let lookalikes = lookalikes(source, variables, pairs);

    let mut edits = substitutions(&names, &lookalikes);
    edits.extend(swaps(&groups));
    edits.extend(double_substitutions(source, &names, &lookalikes));
    edits
}

fn is_variable(name: Node<'_>, variables: &Variables<'_>) -> bool {
    variables.contains(name.text()) || PAIR_MEMBERS.contains(&name.text())
}

/// The arguments, elements, indices, declarators, operands or parameters that
/// `node` lists.
fn peers(node: Node<'_>) -> Option<Peers<'_>> {
    match node.role() {
        Role::Arguments | Role::List => Some(node.children()),
        Role::Subscript if is_whole_subscript(node) => Some(node.indexed().indices),
        Role::Declaration => Some(node.declarators()),
        Role::Binary if matches!(node.operator(), Some(">>" | "+")) => last_operands(node),
        _ if is_parameter_list(node) => Some(node.children()),
        _ => None,
    }
}

/// Whether `subscript` is more than the `a[i]` of `a[i][j]`.
fn is_whole_subscript(subscript: Node<'_>) -> bool {
    let base = subscript.indexed().base;
    let outer = subscript.parent();
    outer.is_none_or(|outer| outer.indexed().base != base)
}

/// The last two operands of a chain: `h` and `w` for `cin >> h >> w`.
fn last_operands(chain: Node<'_>) -> Option<Peers<'_>> {
    let left = chain.field("left")?;
    let right = chain.field("right")?;
    Some(vec![left.field("right").unwrap_or(left), right])
}

fn is_parameter_list(node: Node<'_>) -> bool {
    node.kind().ends_with("parameters") || node.kind() == "parameter_list"
}

/// The names that differ by one letter, such as `x1` and `x2`.
fn spelled_alike<'a>(names: &[Node<'a>]) -> Vec<NamePair<'a>> {
    let distinct: BTreeSet<_> = names.iter().map(|name| name.text()).collect();
    let mut pairs = Vec::new();
    for &first in &distinct {
        for &second in &distinct {
            if is_one_letter_from(first.as_bytes(), second.as_bytes()) {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

/// Whether adding or replacing one letter turns `name` into `other`.
fn is_one_letter_from(name: &[u8], other: &[u8]) -> bool {
    let shared = name.iter().zip(other).take_while(|(a, b)| a == b).count();
    if other.len() == name.len() + 1 {
        return name[shared..] == other[shared + 1..];
    }
    // Any two names of one letter would match, however unrelated they are.
    name.len() > 1
        && name.len() == other.len()
        && name != other
        && name[shared + 1..] == other[shared + 1..]
}

/// The variables that neighbouring peers start with: `x` and `y` for
/// `f(x + 1, y)`.
fn listed_together<'a>(groups: &[Peers<'a>], variables: &Variables<'_>) -> Vec<NamePair<'a>> {
    let mut pairs = Vec::new();
    for group in groups {
        let leading: Vec<&str> = group
            .iter()
            .filter_map(|&peer| first_variable(peer, variables))
            .collect();
        for pair in leading.windows(2) {
            pairs.push([pair[0], pair[1]]);
        }
    }
    pairs
}

fn first_variable<'a>(node: Node<'a>, variables: &Variables<'_>) -> Option<&'a str> {
    let mut names = node.find_all(Role::Name).into_iter();
    let first = names.find(|&name| is_variable(name, variables))?;
    Some(first.text())
}

/// The names that consecutive statements set in the same way: `h` and `w` for
/// `h = read(); w = read();`.
fn set_alike(source: &ParsedSource) -> Vec<NamePair<'_>> {
    let mut pairs = Vec::new();
    for block in source.find_all(Role::Block) {
        let statements: Vec<_> = block
            .children()
            .into_iter()
            .filter(|statement| !statement.is(Role::Loop))
            .filter_map(SplitStatement::new)
            .collect();
        for pair in statements.windows(2) {
            if pair[0].rest == pair[1].rest {
                pairs.push([pair[0].name, pair[1].name]);
            }
        }
    }
    pairs
}

/// The first name in a statement, and the text that follows it.
struct SplitStatement<'a> {
    name: &'a str,
    rest: &'a str,
}

impl<'a> SplitStatement<'a> {
    fn new(statement: Node<'a>) -> Option<Self> {
        let name = statement.first_name()?;
        Some(Self {
            name: name.text(),
            rest: statement.file_text()[name.end()..statement.end()].trim(),
        })
    }
}

/// For each name, those that it is paired with and that could take its place.
fn lookalikes<'a>(
    source: &ParsedSource,
    variables: &Variables<'_>,
    mut pairs: Vec<NamePair<'a>>,
) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let dimensions = array_dimensions(source);
    pairs.retain(|&[first, second]| {
        first != second
            && dimensions.get(first) == dimensions.get(second)
            && variables.are_compatible(first, second)
    });
    pairs.push(PAIR_MEMBERS);

    let mut lookalikes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for [first, second] in pairs {
        lookalikes.entry(first).or_default().insert(second);
        lookalikes.entry(second).or_default().insert(first);
    }
    lookalikes
}

/// For each array, the most indices that it is used with.
pub(super) fn array_dimensions(source: &ParsedSource) -> BTreeMap<&str, usize> {
    let mut dimensions = BTreeMap::new();
    for subscript in source.find_all(Role::Subscript) {
        let Indexed { base, indices } = subscript.indexed();
        let most = dimensions.entry(base.text()).or_default();
        *most = indices.len().max(*most);
    }
    dimensions
}

/// Replaces each use of a variable with each of its lookalikes.
fn substitutions(names: &[Node<'_>], lookalikes: &BTreeMap<&str, BTreeSet<&str>>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &name in names {
        let Some(others) = lookalikes.get(name.text()) else {
            continue;
        };
        if is_declaration(name) {
            continue;
        }
        let kind = if is_bound(name) {
            EditKind::Bound
        } else {
            EditKind::Variable
        };
        for &other in others {
            edits.push(Edit::replace(kind, name.range(), other));
        }
    }
    edits
}

/// Replaces two uses in a row on one line, as in `0 <= x && x < w`.
fn double_substitutions(
    source: &ParsedSource,
    names: &[Node<'_>],
    lookalikes: &BTreeMap<&str, BTreeSet<&str>>,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for pair in names.windows(2) {
        let is_repeated = pair[0].text() == pair[1].text()
            && source.line_at(pair[0].start()) == source.line_at(pair[1].start());
        if !is_repeated || !pair.iter().copied().all(is_bound) {
            continue;
        }
        for &other in lookalikes.get(pair[0].text()).into_iter().flatten() {
            let both = pair
                .iter()
                .map(|name| Replacement::new(name.range(), other));
            edits.push(Edit::from_replacements(EditKind::Variable, both));
        }
    }
    edits
}

/// Whether `name` is part of a comparison, a range or the size of an array.
fn is_bound(name: Node<'_>) -> bool {
    let mut nearby = name.ancestors().take(BOUND_DEPTH);
    nearby.any(sets_limit) && !is_part_of_subscript(name)
}

fn sets_limit(node: Node<'_>) -> bool {
    matches!(node.operator(), Some("<" | "<=" | ">" | ">="))
        || node.called_name() == Some("range")
        || node.is(Role::Dimension)
}

/// Whether `name` is the `a` or the `i` of `a[i]`.
fn is_part_of_subscript(name: Node<'_>) -> bool {
    name.parent().is_some_and(|parent| {
        parent.is(Role::Subscript) || parent.kind() == "subscript_argument_list"
    })
}

/// Swaps each peer with the next one.
fn swaps(groups: &[Peers<'_>]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for pair in groups.iter().flat_map(|group| group.windows(2)) {
        if is_worth_swapping(pair[0]) {
            edits.push(rewrite::swap(EditKind::Variable, pair[0], pair[1]));
        }
    }
    edits
}

fn is_worth_swapping(peer: Node<'_>) -> bool {
    let list = peer.parent().map(Node::role);
    !matches!(list, Some(Role::Declaration | Role::Binary)) && !peer.is_integer()
}
