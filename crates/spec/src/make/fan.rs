//! A weighted graph on which a shortest-path search finds a better way to one
//! vertex again and again.
//!
//! A path of light edges starts at the first vertex. Each vertex on it has a
//! *spoke* to the hub, lighter than the spoke before, and the other vertices hang
//! from the hub. A search that scans the hub's edges once for each improvement takes
//! quadratic time. SPFA does, and so does Dijkstra's algorithm unless it skips stale
//! entries.

use std::ops::Range;

use super::assembly::Assembly;
use super::graph::{Edge, add_new_edges};
use super::theme::TreeShape;
use crate::model::{Direction, Graph, Interval, Term, VariableId};
use crate::spec::Spec;

impl Spec {
    /// Whether [`TreeShape::Fan`] has edges to give weights to.
    pub fn has_weighted_graph(&self) -> bool {
        self.graphs()
            .any(|(first, graph)| !self.weights(first, graph).is_empty())
    }

    pub(super) fn counts_vertices(&self, variable: VariableId) -> bool {
        self.graphs().any(|(_, graph)| match &graph.connected {
            Some(edges) => edges.vertices.contains(&Term::Variable(variable)),
            None => self.guides.each[graph.second].extents.contains(&variable),
        })
    }

    /// Each graph, with the first end of its edges.
    fn graphs(&self) -> impl Iterator<Item = (VariableId, &Graph)> {
        let guides = self.guides.each.iter_enumerated();
        guides.filter_map(|(first, guide)| Some((first, guide.graph.as_ref()?)))
    }

    /// The numbers that follow the ends of an edge, and that are not indices.
    fn weights(&self, first: VariableId, graph: &Graph) -> Vec<VariableId> {
        let columns = self.structure.variables_in(self.structure.scope_of(first));
        let mut weights: Vec<VariableId> = columns.collect();
        weights.retain(|&column| {
            let guide = &self.guides.each[column];
            let is_number = self.structure.variables[column].is_quantity() && !guide.is_size;
            column > graph.second && is_number && guide.extents.is_empty()
        });
        weights
    }
}

impl Assembly<'_> {
    /// The edges for these `rows`. It also proposes their weights.
    pub(super) fn lay_fan(
        &mut self,
        first: VariableId,
        graph: &Graph,
        vertices: usize,
        rows: Range<usize>,
    ) -> Vec<Edge> {
        let hub = vertices.div_ceil(2) - 1;
        let mut edges: Vec<Edge> = (1..vertices)
            .map(|vertex| [TreeShape::Fan.parent(vertex, vertices, self.dice), vertex])
            .collect();
        // The last vertex of the path has its spoke already.
        edges.extend((0..hub.saturating_sub(1)).map(|vertex| [vertex, hub]));
        edges.truncate(rows.len());
        add_new_edges(&mut edges, vertices, rows.len(), self.dice);

        for weight in self.spec.weights(first, graph) {
            let range = self.guide(weight).range;
            let proposed = &mut self.shaped[weight];
            proposed.resize(rows.start, None);
            proposed.extend(edges.iter().map(|&edge| Some(weight_of(edge, hub, range))));
        }
        if graph.orientation == Some(Direction::Descending) {
            for edge in &mut edges {
                edge.reverse();
            }
        }
        edges
    }
}

fn weight_of([from, to]: Edge, hub: usize, range: Interval) -> i64 {
    let lightest = range.nearest(0);
    if to == hub {
        let step = (range.high - i128::from(lightest)) / hub as i128;
        range.nearest((range.high - step * from as i128) as i64)
    } else if to == from + 1 || from == hub {
        lightest
    } else {
        // A further edge must not be a short cut.
        range.nearest(i64::MAX)
    }
}
