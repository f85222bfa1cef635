//! The shapes of graphs. Random edges would seldom make a path or a star, or be
//! connected at all.

use foldhash::HashSet;

use super::assembly::Assembly;
use super::theme::TreeShape;
use crate::dice::Dice;
use crate::input::Row;
use crate::model::{Direction, Graph, Interval, VariableId};

/// Its ends, counted from 0.
pub(super) type Edge = [usize; 2];

impl Assembly<'_> {
    /// Proposes the ends of the edges, in each group that the draft does not
    /// fill. `first` is their first end.
    pub(super) fn shape_graphs(&mut self, first: VariableId, graph: &Graph) {
        let structure = &self.spec.structure;
        let wanted = self.plan.variety.and_then(|variety| variety.theme.shape);
        // The ends of a query, such as L and R, look like those of an edge.
        let is_optional = graph.connected.is_none() && wanted != Some(TreeShape::Fan);
        if is_optional && (self.plan.variety.is_none() || self.dice.one_in(2)) {
            return;
        }
        let scope = structure.scope_of(first);
        let ends = [first, graph.second];
        for end in ends {
            self.shaped[end] = vec![None; self.input.rows(scope)];
        }
        for parent in 0..self.input.rows(structure.parent(scope)) {
            let rows = self.input.group(scope, parent);
            let mut drafted = rows
                .clone()
                .flat_map(|row| ends.map(|end| self.drafted(end, row)));
            let is_drafted = match graph.connected {
                Some(_) => drafted.all(|value| value.is_some()),
                None => drafted.any(|value| value.is_some()),
            };
            drop(drafted);
            if is_drafted {
                continue;
            }
            let vertices = self.vertices(first, graph, parent);
            // More vertices than this would have no edge.
            let count = (vertices.width() + 1).clamp(1, rows.len() as i128 + 1) as usize;
            let is_simple = !self.guide(graph.second).keys.is_empty();
            let shape = wanted.unwrap_or_else(|| TreeShape::choose(self.dice));
            let edges = if shape == TreeShape::Fan {
                self.lay_fan(first, graph, count, rows.clone())
            } else {
                let orientation = graph.orientation;
                edges(shape, count, rows.len(), is_simple, orientation, self.dice)
            };
            for (row, edge) in rows.zip(edges) {
                for (end, vertex) in ends.into_iter().zip(edge) {
                    self.shaped[end][row] = Some(vertices.low as i64 + vertex as i64);
                }
            }
        }
    }

    fn vertices(&self, first: VariableId, graph: &Graph, parent: usize) -> Interval {
        let structure = &self.spec.structure;
        let Some(edges) = &graph.connected else {
            let of_first = self.group(first, parent).allowed;
            return of_first.hull(self.group(graph.second, parent).allowed);
        };
        let owner = Row::new(structure.parent(structure.scope_of(first)), parent);
        let count = self
            .input
            .evaluate(&edges.vertices, owner)
            .clamp(0, i64::MAX.into());
        Interval::new(edges.base, i128::from(edges.base) + count - 1)
    }
}

/// `count` edges, which connect the `vertices`. If the graph `is_simple`, edges
/// repeat only once every pair has one.
fn edges(
    shape: TreeShape,
    vertices: usize,
    count: usize,
    is_simple: bool,
    orientation: Option<Direction>,
    dice: &mut Dice,
) -> Vec<Edge> {
    let tree = (1..vertices).map(|vertex| [shape.parent(vertex, vertices, dice), vertex]);
    let mut edges: Vec<Edge> = tree.collect();
    if is_simple || dice.one_in(2) {
        add_new_edges(&mut edges, vertices, count, dice);
    }
    while edges.len() < count {
        edges.push([dice.below(vertices), dice.below(vertices)]);
    }

    let mut labels: Vec<usize> = (0..vertices).collect();
    match dice.below(4) {
        0 => {}
        1 => labels.reverse(),
        _ => dice.shuffle(&mut labels),
    }
    let flips = dice.one_in(2);
    for edge in &mut edges {
        *edge = edge.map(|vertex| labels[vertex]);
        let is_reversed = match orientation {
            Some(Direction::Ascending) => edge[0] > edge[1],
            Some(Direction::Descending) => edge[0] < edge[1],
            None => flips && dice.one_in(2),
        };
        if is_reversed {
            edge.reverse();
        }
    }
    match dice.below(4) {
        0 => {}
        1 => edges.sort_unstable(),
        _ => dice.shuffle(&mut edges),
    }
    edges
}

/// Adds edges between vertices that have none, until there are `count` in all
/// or the graph is complete. Sometimes they form a clique.
pub(super) fn add_new_edges(edges: &mut Vec<Edge>, vertices: usize, count: usize, dice: &mut Dice) {
    if edges.len() >= count {
        return;
    }
    let mut present: HashSet<Edge> = edges.iter().copied().collect();
    let is_dense = vertices * vertices <= 8 * count;
    if is_dense || dice.one_in(5) {
        let pairs = (1..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        let pairs = pairs.filter(|pair| !present.contains(pair));
        let mut pairs: Vec<Edge> = pairs
            .take(if is_dense { usize::MAX } else { count })
            .collect();
        if is_dense {
            dice.shuffle(&mut pairs);
        }
        edges.extend(pairs);
        edges.truncate(count);
        return;
    }
    while edges.len() < count {
        let mut edge = [dice.below(vertices), dice.below(vertices)];
        edge.sort_unstable();
        if edge[0] != edge[1] && present.insert(edge) {
            edges.push(edge);
        }
    }
}

impl TreeShape {
    fn choose(dice: &mut Dice) -> Self {
        dice.weighted(&[
            (Self::Path, 4),
            (Self::Star, 2),
            (Self::Binary, 1),
            (Self::Caterpillar, 1),
            (Self::Broom, 1),
            (Self::Shallow, 4),
            (Self::Deep, 2),
        ])
    }

    /// It is less than `vertex`, which is at least 1.
    pub(super) fn parent(self, vertex: usize, vertices: usize, dice: &mut Dice) -> usize {
        let spine = vertices.div_ceil(2);
        match self {
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Caterpillar if vertex >= spine => dice.below(spine),
            Self::Broom | Self::Fan if vertex >= spine => spine - 1,
            Self::Path | Self::Caterpillar | Self::Broom | Self::Fan => vertex - 1,
            Self::Shallow => dice.below(vertex),
            Self::Deep => vertex - 1 - dice.below(vertex.min(4)),
        }
    }
}
