//! Making a search skip an entry of its queue for a vertex that it has expanded.

use crate::edit::{Edit, EditKind};
use crate::rewrite;
use crate::scope::is_declaration;
use crate::source::ParsedSource;
use crate::syntax::{Indexed, Node, Role};

/// Each name of a function that takes from a queue has one of these in it.
const TAKING_VERBS: [&str; 4] = ["pop", "poll", "remove", "get"];

/// The values that mark a vertex as visited.
const TRUTH_VALUES: [&str; 2] = ["true", "True"];

/// An entry of a queue has no more parts than this.
const MOST_PARTS: usize = 5;

/// A loop that takes an entry from a queue, and then goes through its neighbours.
struct SearchLoop<'a> {
    /// The statements before the loop over the neighbours.
    opening: Vec<Node<'a>>,
    neighbours: Node<'a>,
}

pub(super) fn edits(source: &ParsedSource) -> Vec<Edit> {
    let loops = source.find_all(Role::Loop).into_iter();
    let mut edits = Vec::new();
    for search in loops.filter_map(SearchLoop::read) {
        edits.extend(search.opening.iter().copied().filter_map(skip_if_marked));
        edits.extend(search.skips_of_stale_entries());
    }
    edits
}

/// Turns `seen[v] = true;` into `if (seen[v]) continue; seen[v] = true;`.
fn skip_if_marked(statement: Node<'_>) -> Option<Edit> {
    let assignment = statement.first_child()?.operation()?;
    let mark = assignment.left.text();
    let condition = match assignment.right.text() {
        _ if !assignment.left.is(Role::Subscript) => return None,
        value if TRUTH_VALUES.contains(&value) => mark.to_owned(),
        "1" => format!("{mark} == 1"),
        _ => return None,
    };
    Some(skip_if(&condition, statement))
}

fn skip_if(condition: &str, statement: Node<'_>) -> Edit {
    let guard = statement.dialect().continue_if(condition);
    rewrite::insert_before(EditKind::Revisit, statement, &guard)
}

impl<'a> SearchLoop<'a> {
    fn read(outer: Node<'a>) -> Option<Self> {
        let mut opening = outer.body().filter(|body| body.is(Role::Block))?.children();
        let position = opening.iter().position(|each| each.is(Role::Loop))?;
        let neighbours = opening[position];
        opening.truncate(position);
        let calls = opening.iter().flat_map(|each| each.find_all(Role::Call));
        let takes_entry = calls
            .filter_map(Node::called_name)
            .any(|name| TAKING_VERBS.iter().any(|verb| name.contains(verb)));
        takes_entry.then_some(Self {
            opening,
            neighbours,
        })
    }

    /// `if (d > best[v]) continue;`, for each way in which the parts of the entry
    /// could be a distance and the indices of a table that the search writes.
    fn skips_of_stale_entries(&self) -> Vec<Edit> {
        let parts = self.parts();
        let mut edits = Vec::new();
        for Indexed { base, indices } in self.written_elements() {
            for vertex in parts.windows(indices.len()) {
                let element = format!("{}[{}]", base.text(), vertex.join("]["));
                let distances = parts.iter().filter(|part| !vertex.contains(part));
                let conditions = distances.map(|distance| format!("{distance} > {element}"));
                edits.extend(conditions.map(|condition| skip_if(&condition, self.neighbours)));
            }
        }
        edits
    }

    /// The variables that the opening sets.
    fn parts(&self) -> Vec<&'a str> {
        let names = self
            .opening
            .iter()
            .flat_map(|each| each.find_all(Role::Name));
        names
            .filter(|&name| is_declaration(name))
            .map(Node::text)
            .take(MOST_PARTS)
            .collect()
    }

    fn written_elements(&self) -> Vec<Indexed<'a>> {
        let assignments = self.neighbours.find_all(Role::Assignment).into_iter();
        assignments
            .filter_map(Node::operation)
            .filter(|assignment| assignment.left.is(Role::Subscript))
            .map(|assignment| assignment.left.indexed())
            .collect()
    }
}
