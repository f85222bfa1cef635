//! Deleting a range of one dimension from everything that it sizes.

use std::ops::Range;

use crate::input::{Components, Input, Row};
use crate::model::{Demand, Edges, ScopeId, Term, VariableId};
use crate::spec::Spec;

/// A dimension is cut into at most so many pieces.
const MOST_PIECES: usize = 256;

/// A dimension that has several values, as N has in a file of test cases, is
/// cut in all its rows at once, and also in each of the first few.
const MOST_ROWS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Cut {
    target: Target,
    part: Part,
}

/// What is cut, and how.
#[derive(Clone, Copy)]
struct Target {
    dimension: VariableId,
    /// With none, every row is cut.
    row: Option<usize>,
    indices: Indices,
    /// The greatest value that is cut.
    length: usize,
}

#[derive(Clone, Copy)]
enum Part {
    Piece {
        index: usize,
        of: usize,
    },
    /// All but the first of so many pieces.
    Tail {
        of: usize,
    },
}

/// What becomes of the indices into the dimension.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Indices {
    /// Those in the cut move to a neighbour, and those above it move down.
    Merge,
    /// The same, but rows with an index in the cut are deleted.
    Drop,
    /// They stay as they are, if they still can.
    Keep,
}

impl Cut {
    /// From the coarsest to the finest.
    pub fn all(spec: &Spec, input: &Input) -> Vec<Self> {
        /// Most failures also show on the first few rows. A slow program may get
        /// only a handful of runs, so these cuts come first.
        const FIRST_ROWS: [usize; 3] = [1, 4, 100];
        let targets = targets(spec, input);
        let mut cuts = Vec::new();
        for rows in FIRST_ROWS {
            for &target in targets.iter().filter(|target| target.length > 4 * rows) {
                let part = Part::Tail {
                    of: target.length / rows,
                };
                cuts.push(Self { target, part });
            }
        }
        for level in 1..=MOST_PIECES.ilog2() {
            for index in (0..1 << level).rev() {
                for &target in &targets {
                    let pieces = target.length.min(1 << level);
                    let is_finer = target.length > 1 << (level - 1) || level == 1;
                    if is_finer && index < pieces {
                        let part = Part::Piece { index, of: pieces };
                        cuts.push(Self { target, part });
                    }
                }
            }
        }
        cuts
    }

    /// Cuts from the end of each dimension, from the longest down.
    pub fn tails(spec: &Spec, input: &Input) -> Vec<Self> {
        let mut cuts = Vec::new();
        for target in targets(spec, input) {
            let length = target.length;
            if target.row.is_none() && target.indices == Indices::Merge && length > 1 {
                let parts = [
                    Part::Tail {
                        of: length.div_ceil(3),
                    },
                    Part::Tail { of: 16 },
                    Part::Tail { of: 2 },
                    Part::Piece { index: 3, of: 4 },
                    Part::Piece {
                        index: length - 1,
                        of: length,
                    },
                ];
                cuts.extend(parts.map(|part| Self { target, part }));
            }
        }
        cuts
    }

    pub fn apply(&self, spec: &Spec, draft: &mut Input) {
        let structure = &spec.structure;
        let least = spec.guides.each[self.target.dimension]
            .range
            .nearest(0)
            .max(0);
        let mut cutting = Cutting {
            spec,
            target: self.target,
            home: structure.scope_of(self.target.dimension),
            ranges: Vec::new(),
            doomed: vec![Vec::new(); structure.scopes.len()],
        };
        for (row, &length) in draft.columns[self.target.dimension].iter().enumerate() {
            let is_cut = self.target.row.is_none_or(|own| own == row) && length > least;
            cutting.ranges.push(if is_cut {
                self.part.range(length, length - least)
            } else {
                0..0
            });
        }
        cutting.run(draft);
    }
}

fn targets(spec: &Spec, input: &Input) -> Vec<Target> {
    let mut targets = Vec::new();
    for &dimension in spec.order.iter().filter(|&&each| spec.is_dimension(each)) {
        let guide = &spec.guides.each[dimension];
        let column = &input.columns[dimension];
        let ways: &[Indices] = if guide.is_extent {
            &[Indices::Merge, Indices::Drop, Indices::Keep]
        } else {
            &[Indices::Merge]
        };
        let mut rows = vec![(None, column.iter().max())];
        if column.len() > 1 {
            rows.extend((0..MOST_ROWS).map(|row| (Some(row), column.get(row))));
        }
        for (row, length) in rows {
            if let Some(&length) = length.filter(|&&each| each > guide.range.nearest(0)) {
                let length = length as usize;
                targets.extend(ways.iter().map(|&indices| Target {
                    dimension,
                    row,
                    indices,
                    length,
                }));
            }
        }
    }
    targets
}

impl Part {
    /// Its place among `length` units, cut short to at most `most` of them.
    fn range(self, length: i64, most: i64) -> Range<i64> {
        let boundary =
            |index: usize, of: usize| (i128::from(length) * index as i128 / of as i128) as i64;
        let range = match self {
            Self::Piece { index, of } => boundary(index, of)..boundary(index + 1, of),
            Self::Tail { of } => boundary(1, of)..length,
        };
        range.start.max(range.end - most)..range.end
    }
}

/// A cut that is being made.
struct Cutting<'a> {
    spec: &'a Spec,
    target: Target,
    /// The scope of the dimension.
    home: ScopeId,
    /// For each row of the home scope, the units to delete, counted from 0.
    ranges: Vec<Range<i64>>,
    /// For each scope, the rows to delete.
    doomed: Vec<Vec<usize>>,
}

impl<'a> Cutting<'a> {
    fn run(mut self, draft: &mut Input) {
        let Spec {
            structure, guides, ..
        } = self.spec;
        let dimension = self.target.dimension;
        let mut contracted = Vec::new();
        for edges in self.connected_graphs() {
            if edges.vertices.contains(&Term::Variable(dimension)) {
                self.contract(edges, draft);
                contracted.extend(edges.ends);
            }
        }
        for (index, guide) in guides.each.iter_enumerated() {
            if guide.extents.contains(&dimension) && !contracted.contains(&index) {
                self.renumber(index, draft);
            }
        }
        for scope in structure.scopes.keys() {
            if !contracted
                .iter()
                .any(|&end| structure.scope_of(end) == scope)
            {
                self.doom_rows(scope, draft);
            }
        }

        for (length, range) in draft.columns[dimension].iter_mut().zip(&self.ranges) {
            *length -= range.end - range.start;
        }
        // Inner scopes go first, since deleting a row moves the rows under it.
        for scope in structure.scopes.keys().rev() {
            let doomed = std::mem::take(&mut self.doomed[usize::from(scope)]);
            if !doomed.is_empty() {
                draft.delete_rows(scope, doomed);
            }
        }
    }

    fn connected_graphs(&self) -> impl Iterator<Item = &'a Edges> + use<'a> {
        self.spec
            .rules
            .iter()
            .filter_map(|rule| match &rule.demand {
                Demand::Connected(edges) => Some(edges),
                _ => None,
            })
    }

    fn range_above(&self, row: Row, draft: &Input) -> Range<i64> {
        self.ranges[draft.above(row, self.home)].clone()
    }

    /// Dooms the rows of `scope` that are in the cut, if the dimension gives
    /// its length.
    fn doom_rows(&mut self, scope: ScopeId, draft: &Input) {
        let Spec {
            structure, guides, ..
        } = self.spec;
        let linear = guides.lengths[scope].linear_in(&Term::Variable(self.target.dimension));
        let Some(linear) = linear.filter(|linear| !linear.is_flat()) else {
            return;
        };
        let parent = structure.parent(scope);
        for index in 0..draft.rows(parent) {
            let owner = Row::new(parent, index);
            let group = draft.group(scope, index);
            let units = self.range_above(owner, draft);
            let rows_per_unit = draft
                .evaluate(&linear.coefficient, owner)
                .clamp(0, group.len() as i128);
            let [start, end] =
                [units.start, units.end].map(|unit| i128::from(unit) * rows_per_unit);
            let count = (end - start).min(group.len() as i128) as usize;
            let end = group.start + end.min(group.len() as i128) as usize;
            let mut doomed: Vec<usize> = (end - count..end).collect();
            for edges in self.connected_graphs() {
                if structure.scope_of(edges.ends[0]) == scope && !doomed.is_empty() {
                    spare_bridges(&mut doomed, edges, owner, draft);
                }
            }
            self.doomed[usize::from(scope)].extend(doomed);
        }
    }

    fn renumber(&mut self, index: VariableId, draft: &mut Input) {
        let Spec {
            structure, guides, ..
        } = self.spec;
        if self.target.indices == Indices::Keep || guides.each[index].is_permutation {
            return;
        }
        let scope = structure.scope_of(index);
        let base = i64::from(guides.each[index].range.low > 0);
        for row in 0..draft.rows(scope) {
            let cut = self.range_above(Row::new(scope, row), draft);
            let value = &mut draft.columns[index][row];
            let unit = value.saturating_sub(base);
            if unit >= cut.end {
                *value -= cut.end - cut.start;
            } else if unit >= cut.start {
                *value = base + (cut.start - 1).max(0);
                if self.target.indices == Indices::Drop && scope != self.home {
                    let doomed = draft.deletable(Row::new(scope, row));
                    self.doomed[usize::from(doomed.scope)].push(doomed.index);
                }
            }
        }
    }

    /// Merges each vertex in the cut into a neighbour, so that the graph stays
    /// connected, and dooms the edges that become loops.
    fn contract(&mut self, edges: &Edges, draft: &mut Input) {
        let structure = &self.spec.structure;
        let scope = structure.scope_of(edges.ends[0]);
        for index in 0..draft.rows(structure.parent(scope)) {
            let owner = Row::new(structure.parent(scope), index);
            let rows = draft.group(scope, index);
            let vertices = draft.evaluate(&edges.vertices, owner).max(0) as usize;
            let cut = self.range_above(owner, draft);
            let cut = vertices.min(cut.start as usize)..vertices.min(cut.end as usize);
            let kept = vertices - cut.len();

            // The cut is numbered last, so a root is a kept vertex if it can be.
            let mut labels: Vec<usize> = (0..cut.start).collect();
            labels.extend((kept..vertices).chain(cut.start..kept));
            let mut components = Components::new(vertices);
            for row in rows.clone() {
                let roots = draft
                    .edge(edges, row)
                    .map(|end| components.root(labels[end]));
                if roots.iter().any(|&root| root >= kept) {
                    components.join(roots);
                }
            }
            for row in rows {
                let old = draft.edge(edges, row);
                let mut new = old.map(|end| components.root(labels[end]));
                if new[0] == new[1] && old[0] != old[1] {
                    self.doomed[usize::from(scope)].push(row);
                } else if new[0].cmp(&new[1]) != old[0].cmp(&old[1]) {
                    new.reverse();
                }
                for (end, vertex) in edges.ends.into_iter().zip(new) {
                    draft.columns[end][row] = edges.base + vertex as i64;
                }
            }
        }
    }
}

/// Takes out of `doomed`, which is in order, the edges that keep the graph
/// under `owner` connected.
fn spare_bridges(doomed: &mut Vec<usize>, edges: &Edges, owner: Row, draft: &Input) {
    let scope = draft.structure.scope_of(edges.ends[0]);
    let mut components = Components::new(draft.evaluate(&edges.vertices, owner).max(0) as usize);
    for row in draft.group(scope, owner.index) {
        if doomed.binary_search(&row).is_err() {
            components.join(draft.edge(edges, row));
        }
    }
    doomed.retain(|&row| !components.join(draft.edge(edges, row)));
}
