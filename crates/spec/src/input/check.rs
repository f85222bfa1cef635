//! Finding the rows that break a rule.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{Input, Row};
use crate::model::{Demand, Direction, Edges, Matching, Notation, Rule, ScopeId, VariableId};
use crate::syntax::Comparison;

type Rows<'a> = Box<dyn Iterator<Item = usize> + 'a>;

impl Comparison {
    pub(crate) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl Input {
    pub(crate) fn meets(&self, rule: &Rule) -> bool {
        self.rows_breaking(rule).next().is_none()
    }

    /// Rows of the rule's scope, in order. Of rows that clash, it gives the
    /// later.
    pub(crate) fn rows_breaking<'a>(&'a self, rule: &'a Rule) -> Rows<'a> {
        let scope = rule.scope;
        let all = 0..self.rows(scope);
        match &rule.demand {
            Demand::Compare(left, comparison, right) => Box::new(all.filter(move |&index| {
                let row = Row::new(scope, index);
                !comparison.holds(self.evaluate(left, row), self.evaluate(right, row))
            })),
            Demand::Distinct(columns) => self.repeats(scope, move |row| Key {
                input: self,
                columns,
                row,
            }),
            Demand::Permutation(column) => self.repeats(scope, |row| self.columns[*column][row]),
            Demand::DistinctEdges(ends) => self.repeats(scope, |row| {
                let [from, to] = ends.map(|end| self.columns[end][row]);
                (from.min(to), from.max(to))
            }),
            Demand::Sorted(column, direction) => self.out_of_order(*column, *direction),
            Demand::Connected(edges) => Box::new(
                all.filter(move |&index| !self.is_connected(edges, Row::new(scope, index))),
            ),
            Demand::Matched(matching) => {
                let list = self.structure.parent(scope);
                Box::new(
                    self.groups(list)
                        .flat_map(|group| self.unmatched(matching, group)),
                )
            }
        }
    }

    fn repeats<'a, K: Hash + Eq + 'a>(
        &'a self,
        scope: ScopeId,
        key: impl Fn(usize) -> K + Copy + 'a,
    ) -> Rows<'a> {
        Box::new(self.groups(scope).flat_map(move |group| {
            let mut seen = HashSet::with_capacity_and_hasher(
                group.len(),
                foldhash::fast::RandomState::default(),
            );
            group.filter(move |&row| !seen.insert(key(row)))
        }))
    }

    fn out_of_order(&self, variable: VariableId, direction: Direction) -> Rows<'_> {
        let column = &self.columns[variable];
        let wrong = match direction {
            Direction::Ascending => Ordering::Less,
            Direction::Descending => Ordering::Greater,
        };
        let later = self
            .groups(self.structure.scope_of(variable))
            .flat_map(|group| group.skip(1));
        Box::new(later.filter(move |&row| column[row].cmp(&column[row - 1]) == wrong))
    }

    fn is_connected(&self, edges: &Edges, owner: Row) -> bool {
        let rows = self.group(self.structure.scope_of(edges.ends[0]), owner.index);
        let vertices = self.evaluate(&edges.vertices, owner);
        if vertices > rows.len() as i128 + 1 {
            return false;
        }
        let mut components = Components::new(vertices.max(0) as usize);
        for row in rows {
            components.join(self.edge(edges, row));
        }
        components.count <= 1
    }

    /// Its ends, counted from 0. One below the first vertex is past the last.
    pub(crate) fn edge(&self, edges: &Edges, row: usize) -> [usize; 2] {
        edges
            .ends
            .map(|end| self.columns[end][row].wrapping_sub(edges.base) as usize)
    }

    /// The rows of the taker, under these `rows` of its list, that find nothing
    /// to take.
    fn unmatched(&self, matching: &Matching, rows: Range<usize>) -> Vec<usize> {
        let mut present = Multiset::default();
        let mut unmatched = Vec::new();
        for row in rows {
            for giver in self.group(matching.giver, row) {
                let key = matching.keys.map_or(0, |[key, _]| self.columns[key][giver]);
                present.add(key);
            }
            for taker in self.group(matching.taker, row) {
                let key = matching.keys.map_or(0, |[_, key]| self.columns[key][taker]);
                if !present.take(key) {
                    unmatched.push(taker);
                }
            }
        }
        unmatched
    }
}

/// The values of some columns in one row.
struct Key<'a> {
    input: &'a Input,
    columns: &'a [VariableId],
    row: usize,
}

impl Key<'_> {
    /// A string gives its letters.
    fn values(&self) -> impl Iterator<Item = &[i64]> {
        let Self { input, row, .. } = *self;
        self.columns.iter().map(
            move |&column| match input.structure.variables[column].notation {
                Notation::Text { letters } => {
                    &input.columns[letters][input.group(input.structure.scope_of(letters), row)]
                }
                _ => &input.columns[column][row..=row],
            },
        )
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values().for_each(|value| value.hash(hasher));
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl Eq for Key<'_> {}

/// The keys that givers have given, and that no taker has taken yet.
#[derive(Default)]
pub(crate) struct Multiset(HashMap<i64, usize>);

impl Multiset {
    pub fn add(&mut self, key: i64) {
        *self.0.entry(key).or_default() += 1;
    }

    /// Whether `key` was present.
    pub fn take(&mut self, key: i64) -> bool {
        let Some(count @ 1..) = self.0.get_mut(&key) else {
            return false;
        };
        *count -= 1;
        true
    }
}

/// The connected components of a graph, as a union-find forest.
pub(crate) struct Components {
    parents: Vec<usize>,
    pub count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self {
            parents: (0..vertices).collect(),
            count: vertices,
        }
    }

    /// The least vertex of the component.
    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Whether `edge` joins two components. One that leaves the graph does not.
    pub fn join(&mut self, edge: [usize; 2]) -> bool {
        if edge.iter().any(|&end| end >= self.parents.len()) {
            return false;
        }
        let [first, second] = edge.map(|end| self.root(end));
        self.parents[first.max(second)] = first.min(second);
        self.count -= usize::from(first != second);
        first != second
    }
}
