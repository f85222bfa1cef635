//! Following values back from the output, by the names of the variables.

use std::collections::{HashMap, HashSet};

use crate::source::ParsedSource;
use crate::sum::Accumulation;
use crate::syntax::{Node, Role};

/// The functions and methods that print.
const PRINTING: [&str; 4] = ["print", "println", "printf", "write"];

/// The methods that put their arguments into their object.
const STORING: [&str; 4] = ["append", "add", "push_back", "emplace_back"];

/// The line, from 1, that keeps the minimum which the program prints. Of several
/// minima it is the last on the way to the output, if that leaves one loop.
pub fn line_of_printed_minimum(source: &ParsedSource) -> Option<usize> {
    let mut minima = Accumulation::find_all(source);
    minima.retain(Accumulation::keeps_one_minimum);
    let sources = sources_by_name(source);

    let mut reached: HashSet<&str> = source.nodes().into_iter().flat_map(printed_names).collect();
    let mut frontier = reached.clone();
    while !frontier.is_empty() {
        let found: Vec<Node<'_>> = minima
            .iter()
            .filter(|each| frontier.contains(each.target.text()))
            .map(|each| each.assignment)
            .collect();
        if let Some(first) = found.first() {
            let is_one_loop = found
                .iter()
                .all(|each| each.enclosing(Role::Loop) == first.enclosing(Role::Loop));
            return is_one_loop.then(|| source.line_at(first.start()));
        }
        let earlier = frontier
            .iter()
            .filter_map(|name| sources.get(name))
            .flatten();
        frontier = earlier
            .copied()
            .filter(|name| reached.insert(name))
            .collect();
    }
    None
}

fn names_in(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.find_all(Role::Name).into_iter().map(Node::text)
}

fn printed_names(node: Node<'_>) -> Vec<&str> {
    let is_call = node
        .called_name()
        .is_some_and(|name| PRINTING.contains(&name));
    let is_stream = node.is(Role::Statement) && node.mentions("cout");
    if is_call || is_stream {
        names_in(node).collect()
    } else {
        Vec::new()
    }
}

/// For each variable, the names that go into it. For a function, those that it
/// returns.
fn sources_by_name(source: &ParsedSource) -> HashMap<&str, Vec<&str>> {
    let mut sources: HashMap<&str, Vec<&str>> = HashMap::new();
    for node in source.nodes() {
        if let Some(name) = receiver(node).and_then(Node::first_name) {
            sources
                .entry(name.text())
                .or_default()
                .extend(names_in(node));
        }
    }
    sources
}

/// The code that starts with the name of what `node` gives a value to.
fn receiver(node: Node<'_>) -> Option<Node<'_>> {
    match node.role() {
        Role::Assignment | Role::Declarator => Some(node),
        Role::Call if STORING.contains(&node.called_name()?) => Some(node),
        Role::Statement if node.kind() == "return_statement" => {
            let function = node.enclosing(Role::Function)?;
            function
                .field("name")
                .or_else(|| function.field("declarator"))
        }
        _ => None,
    }
}
