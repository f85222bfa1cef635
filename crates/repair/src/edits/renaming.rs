//! Replacing a name from the language or its library with one that it is
//! mistaken for.

use crate::dialect::Dialect;
use crate::edit::EditKind::{Constant, Headroom, InputOutput, Operator, Queue, Reset, Width};
use crate::edit::{Edit, EditKind, Replacement};
use crate::hints::Hints;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// The types of C and C++ that may be too narrow, or lack a sign.
const NARROW_C_TYPES: &[&str] = &[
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
];

/// The renamings for every language.
const UNIVERSAL: [Renaming<'_>; 6] = [
    Renaming::new(Operator, &["max"], "min"),
    Renaming::new(Operator, &["min"], "max"),
    Renaming::new(Constant, &["true"], "false"),
    Renaming::new(Constant, &["false"], "true"),
    Renaming::new(Constant, &["True"], "False"),
    Renaming::new(Constant, &["False"], "True"),
];

/// Names that may have been written where another was meant.
struct Renaming<'a> {
    kind: EditKind,
    written: &'a [&'a str],
    meant: &'a str,
}

impl<'a> Renaming<'a> {
    const fn new(kind: EditKind, written: &'a [&'a str], meant: &'a str) -> Self {
        Self {
            kind,
            written,
            meant,
        }
    }
}

pub(super) fn edits(source: &ParsedSource, hints: &dyn Hints) -> Vec<Edit> {
    let infinity = hints.infinity().to_string();
    let mut renamings = match source.dialect() {
        Dialect::C => c_renamings(&infinity),
        Dialect::Java => java_renamings(&infinity),
        Dialect::Python => python_renamings(),
    };
    renamings.extend(UNIVERSAL);

    let nodes = source.nodes();
    let mut edits = Vec::new();
    for renaming in renamings {
        for written in renaming.written {
            let replacements = replace_each(&nodes, written, renaming.meant);
            for one in replacements.iter().cloned() {
                edits.push(Edit::from_replacements(renaming.kind, [one]));
            }
            // A type or an infinity has to change wherever it is used.
            if matches!(renaming.kind, Width | Headroom) {
                edits.push(Edit::from_replacements(renaming.kind, replacements));
            }
        }
    }
    edits
}

/// A replacement for each place outside a string where `written` occurs.
fn replace_each(nodes: &[Node<'_>], written: &str, meant: &str) -> Vec<Replacement> {
    let mut replacements: Vec<_> = nodes
        .iter()
        .filter(|node| node.text() == written && !node.is_child_of(Role::Text))
        .map(|node| Replacement::new(node.range(), meant))
        .collect();
    // A node can have the same text as its only child.
    replacements.dedup();
    replacements
}

fn c_renamings(infinity: &str) -> Vec<Renaming<'_>> {
    vec![
        Renaming::new(Queue, &["push_back"], "push_front"),
        Renaming::new(Queue, &["push_front"], "push_back"),
        Renaming::new(Queue, &["emplace_back"], "emplace_front"),
        Renaming::new(Queue, &["emplace_front"], "emplace_back"),
        Renaming::new(Queue, &["pop_back"], "pop_front"),
        Renaming::new(Queue, &["back"], "front"),
        Renaming::new(Queue, &["less"], "greater"),
        Renaming::new(Operator, &["find"], "rfind"),
        Renaming::new(Operator, &["rfind"], "find"),
        Renaming::new(Operator, &["lower_bound"], "upper_bound"),
        Renaming::new(Operator, &["upper_bound"], "lower_bound"),
        Renaming::new(Operator, &["set"], "multiset"),
        Renaming::new(
            Headroom,
            &["LLONG_MAX", "LONG_LONG_MAX", "INT64_MAX"],
            "1000000000000000000LL",
        ),
        Renaming::new(Reset, &["resize"], "assign"),
        Renaming::new(Width, NARROW_C_TYPES, "int"),
        Renaming::new(Headroom, &["INT_MAX", "INT32_MAX"], infinity),
    ]
}

fn java_renamings(infinity: &str) -> Vec<Renaming<'_>> {
    vec![
        Renaming::new(Operator, &["indexOf"], "lastIndexOf"),
        Renaming::new(Operator, &["lastIndexOf"], "indexOf"),
        Renaming::new(Queue, &["add", "addLast"], "addFirst"),
        Renaming::new(Queue, &["offer", "offerLast"], "addFirst"),
        Renaming::new(Queue, &["addFirst", "offerFirst", "push"], "addLast"),
        Renaming::new(Queue, &["pollLast", "removeLast"], "pollFirst"),
        Renaming::new(Queue, &["LinkedList", "ArrayDeque"], "PriorityQueue"),
        Renaming::new(Width, &["byte", "short", "char"], "int"),
        Renaming::new(Headroom, &["Integer.MAX_VALUE"], infinity),
        Renaming::new(Headroom, &["Long.MAX_VALUE"], "1000000000000000000L"),
        Renaming::new(InputOutput, &["nextLine"], "next"),
        Renaming::new(InputOutput, &["print"], "println"),
    ]
}

fn python_renamings() -> Vec<Renaming<'static>> {
    vec![
        Renaming::new(Queue, &["append"], "appendleft"),
        Renaming::new(Queue, &["appendleft"], "append"),
        Renaming::new(Queue, &["pop"], "popleft"),
        Renaming::new(Operator, &["find", "index"], "rfind"),
        Renaming::new(Operator, &["rfind", "rindex"], "find"),
        Renaming::new(Operator, &["bisect_left"], "bisect_right"),
        Renaming::new(Operator, &["bisect_right"], "bisect_left"),
    ]
}
