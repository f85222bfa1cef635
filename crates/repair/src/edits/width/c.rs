//! Wider types in C and C++, with the changes to formats and to calls of `min`
//! and `max` that they need.

use std::collections::{BTreeMap, HashSet};

use super::declared_names;
use crate::edit::{EditKind, Piece, Replacement};
use crate::source::ParsedSource;
use crate::syntax::{Node, Role, is_outside_name, words};

/// The kinds of node whose types are widened together.
const OWNER_KINDS: [&str; 7] = [
    "declaration",
    "field_declaration",
    "parameter_declaration",
    "function_definition",
    "for_range_loop",
    "type_definition",
    "alias_declaration",
];

/// The letters that end a conversion in a format.
const CONVERSIONS: &str = "diuxXfFeEgGcs[";

/// One family of types, and the widest of them.
struct Widening {
    kind: EditKind,
    narrow: &'static [&'static str],
    wide: &'static str,
    /// The conversions that read and print these types.
    conversions: &'static str,
    /// What goes before such a conversion for the wide type.
    length: &'static str,
}

const INTEGERS: Widening = Widening {
    kind: EditKind::Width,
    narrow: &[
        "int",
        "signed",
        "unsigned",
        "unsigned int",
        "short",
        "int32_t",
        "uint32_t",
    ],
    wide: "long long",
    conversions: "diu",
    length: "ll",
};

const REALS: Widening = Widening {
    kind: EditKind::Precision,
    narrow: &["float", "double"],
    wide: "long double",
    conversions: "feg",
    length: "L",
};

pub(super) fn integer_pieces(source: &ParsedSource) -> Vec<Piece> {
    let mut pieces = INTEGERS.pieces(source);
    let literals = source
        .nodes()
        .into_iter()
        .filter_map(literal_that_sets_a_type);
    for literal in literals.filter(|each| each.text().bytes().all(|byte| byte.is_ascii_digit())) {
        let long = Replacement::new(literal.range(), format!("{}LL", literal.text()));
        pieces.push(Piece::new(EditKind::Width, [long]));
    }
    pieces
}

pub(super) fn real_pieces(source: &ParsedSource) -> Vec<Piece> {
    let mut pieces = REALS.pieces(source);
    for callee in source
        .find_all(Role::Call)
        .into_iter()
        .filter_map(Node::callee)
    {
        let name = callee.name.text();
        if matches!(name, "sqrt" | "pow" | "log" | "log2" | "log10" | "cbrt") {
            let long = Replacement::new(callee.name.range(), format!("{name}l"));
            pieces.push(Piece::new(EditKind::Precision, [long]));
        }
    }
    pieces
}

/// The `1` of `1 << n`, or the `0` of `accumulate(first, last, 0)`.
fn literal_that_sets_a_type(node: Node<'_>) -> Option<Node<'_>> {
    if node.called_name() == Some("accumulate") {
        return node.arguments()?.get(2).copied();
    }
    let shift = node
        .operation()
        .filter(|each| each.operator.text() == "<<")?;
    (!shift.right.is_integer()).then_some(shift.left)
}

impl Widening {
    /// A piece for each declaration or macro that has a narrow type.
    fn pieces(&self, source: &ParsedSource) -> Vec<Piece> {
        let nodes = source.nodes();
        // A source with `#define int long long` has no narrow type by that name.
        let macros = nodes.iter().filter(|node| node.kind() == "preproc_def");
        let redefined: Vec<&str> = macros.flat_map(|&each| declared_names(each)).collect();

        let mut by_owner: BTreeMap<usize, (Node<'_>, Vec<Replacement>)> = BTreeMap::new();
        for &node in &nodes {
            let replacements = self.replacements_in(node, &redefined);
            if !replacements.is_empty()
                && let Some(owner) = owner(node)
            {
                let (_, own) = by_owner.entry(owner.start()).or_insert((owner, Vec::new()));
                own.extend(replacements);
            }
        }

        let calls = source.find_all(Role::Call);
        let mut pieces = Vec::new();
        for (owner, mut replacements) in by_owner.into_values() {
            let names = widened_names(owner, &nodes);
            // It is an alias for the type of `main`.
            if names.contains("main") {
                continue;
            }
            for &call in &calls {
                replacements.extend(self.adapt(call, &names).unwrap_or_default());
            }
            pieces.push(Piece::new(self.kind, replacements));
        }
        pieces
    }

    /// Those for `node` if it is a narrow type, or a macro that has some.
    fn replacements_in(&self, node: Node<'_>, redefined: &[&str]) -> Vec<Replacement> {
        let text = node.text();
        let types: Vec<(usize, &str)> = match node.kind() {
            "primitive_type" | "sized_type_specifier" if !is_part_of_type(node) => vec![(0, text)],
            "preproc_arg"
                if !words(text).any(|word| matches!(word, "for" | "long" | "unsigned")) =>
            {
                let occurrences = self
                    .narrow
                    .iter()
                    .flat_map(|&narrow| text.match_indices(narrow));
                occurrences
                    .filter(|&(at, word)| is_whole_word(text, at, word))
                    .collect()
            }
            _ => Vec::new(),
        };
        let mut replacements = Vec::new();
        for (at, word) in types {
            if self.narrow.contains(&word) && !redefined.contains(&word) {
                let start = node.start() + at;
                replacements.push(Replacement::new(start..start + word.len(), self.wide));
            }
        }
        replacements
    }

    /// What `call` needs once the variables called `names` are wide.
    fn adapt(&self, call: Node<'_>, names: &HashSet<&str>) -> Option<Vec<Replacement>> {
        let name = call.callee()?.name;
        let arguments = call.arguments()?;
        let are_wide: Vec<bool> = arguments
            .iter()
            .map(|argument| {
                argument
                    .value_names()
                    .iter()
                    .any(|name| names.contains(name))
            })
            .collect();
        match name.text() {
            "scanf" | "printf" => Some(self.adapt_format(*arguments.first()?, &are_wide[1..])),
            // The two arguments of the library's template must have one type.
            "min" | "max"
                if are_wide.len() == 2 && are_wide[0] != are_wide[1] && is_template(name) =>
            {
                let explicit = format!("<{}>", self.wide);
                Some(vec![Replacement::new(name.end()..name.end(), explicit)])
            }
            _ => None,
        }
    }

    fn adapt_format(&self, format: Node<'_>, are_wide: &[bool]) -> Vec<Replacement> {
        let text = format.text();
        let starts = text.match_indices('%').map(|(at, _)| at);
        let ends = starts
            .filter(|&at| !text[at + 1..].starts_with(['%', '*']) && !text[..at].ends_with('%'))
            .filter_map(|at| Some(at + text[at..].find(|each| CONVERSIONS.contains(each))?));

        let mut replacements = Vec::new();
        for (end, &is_wide) in ends.zip(are_wide) {
            let length_start = text[..end].trim_end_matches(['l', 'L', 'h']).len();
            let is_own_family = text[end..].starts_with(|each| self.conversions.contains(each));
            if is_wide && is_own_family && text[length_start..end] != *self.length {
                let range = format.start() + length_start..format.start() + end;
                replacements.push(Replacement::new(range, self.length));
            }
        }
        replacements
    }
}

/// Whether `word`, which is `at` an offset in `text`, is no part of a longer one.
fn is_whole_word(text: &str, at: usize, word: &str) -> bool {
    let before = text[..at].chars().next_back();
    let after = text[at + word.len()..].chars().next();
    [before, after].into_iter().flatten().all(is_outside_name)
}

/// Whether `node` is only the `int` of `long int`, or the like.
fn is_part_of_type(node: Node<'_>) -> bool {
    node.parent()
        .is_some_and(|outer| outer.kind() == "sized_type_specifier")
}

/// Whether `name` is the library's `min` or `max`, and not the program's own.
fn is_template(name: Node<'_>) -> bool {
    let text = name.file_text();
    let is_own = ["#define", "int", "long"]
        .iter()
        .any(|before| text.contains(&format!("{before} {}(", name.text())));
    let is_explicit = text[name.end()..].starts_with('<');
    !is_own && !is_explicit
}

/// The declaration, macro or statement that a type belongs to. `None` for the
/// signature of `main`, which must stay as it is.
fn owner(node: Node<'_>) -> Option<Node<'_>> {
    let function = node.enclosing(Role::Function);
    let is_in_signature = function
        .and_then(Node::body)
        .is_some_and(|body| node.start() < body.start());
    if is_in_signature && function.is_some_and(|each| declared_names(each) == ["main"]) {
        return None;
    }
    node.ancestors().find(|outer| {
        outer.is_statement()
            || outer.kind().starts_with("preproc")
            || OWNER_KINDS.contains(&outer.kind())
    })
}

/// What `owner` declares and, if that is an alias, what is declared with it.
fn widened_names<'a>(owner: Node<'a>, nodes: &[Node<'a>]) -> HashSet<&'a str> {
    if owner.is(Role::Statement) {
        return HashSet::new();
    }
    let mut names = HashSet::from_iter(declared_names(owner));
    let is_alias = matches!(
        owner.kind(),
        "type_definition" | "alias_declaration" | "preproc_def"
    );
    for &node in nodes
        .iter()
        .filter(|node| is_alias && OWNER_KINDS.contains(&node.kind()))
    {
        let declared_type = node.field("type").map_or("", Node::text);
        if words(declared_type).any(|word| names.contains(word)) {
            names.extend(declared_names(node));
        }
    }
    names
}
