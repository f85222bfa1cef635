//! An input as tables of values. See [`crate::model`] for the terms.

mod check;
mod read;
mod rows;
mod write;

use std::ops::Range;
use std::sync::Arc;

use typed_index_collections::TiVec;

pub(crate) use self::check::{Components, Multiset};
pub use self::read::Violation;
pub(crate) use self::read::{Lines, lines, read, tokens};
use crate::model::{Interval, ScopeId, Structure, Term, VariableId};

/// An input that a [`Spec`](crate::Spec) has read or made.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) structure: Arc<Structure>,
    /// The value in each row of the variable's scope.
    pub(crate) columns: TiVec<VariableId, Vec<i64>>,
    /// Where each group of a scope starts among its rows, and where the last
    /// one ends.
    pub(crate) starts: TiVec<ScopeId, Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub scope: ScopeId,
    pub index: usize,
}

impl Row {
    pub const FILE: Self = Self::new(ScopeId::FILE, 0);

    pub const fn new(scope: ScopeId, index: usize) -> Self {
        Self { scope, index }
    }
}

impl Input {
    /// It has no value, and no row but that of the file.
    pub(crate) fn blank(structure: Arc<Structure>) -> Self {
        let mut starts: TiVec<ScopeId, Vec<usize>> = vec![vec![0]; structure.scopes.len()].into();
        starts[ScopeId::FILE].push(1);
        Self {
            columns: vec![Vec::new(); structure.variables.len()].into(),
            starts,
            structure,
        }
    }

    /// How many numbers, words and letters it has.
    pub fn values(&self) -> usize {
        let all = self.structure.variables.iter().zip(&self.columns);
        all.filter(|(variable, _)| !variable.is_length())
            .map(|(_, column)| column.len())
            .sum()
    }

    /// The largest absolute value of a number or a length in it.
    pub fn magnitude(&self) -> u64 {
        let all = self.structure.variables.iter().zip(&self.columns);
        all.filter(|(variable, _)| variable.is_quantity())
            .flat_map(|(_, column)| column)
            .fold(0, |most, value| most.max(value.unsigned_abs()))
    }

    /// `None` if `variable` has no value.
    pub(crate) fn range(&self, variable: VariableId) -> Option<Interval> {
        let column = &self.columns[variable];
        Some(Interval::new(*column.iter().min()?, *column.iter().max()?))
    }

    pub(crate) fn rows(&self, scope: ScopeId) -> usize {
        self.starts[scope].last().copied().unwrap_or(0)
    }

    /// The rows of `scope` that belong to row `parent` of its parent.
    pub(crate) fn group(&self, scope: ScopeId, parent: usize) -> Range<usize> {
        self.starts[scope][parent]..self.starts[scope][parent + 1]
    }

    pub(crate) fn groups(&self, scope: ScopeId) -> impl Iterator<Item = Range<usize>> {
        self.starts[scope].windows(2).map(|pair| pair[0]..pair[1])
    }

    /// The row of `outer` that `row` lies under.
    pub(crate) fn above(&self, mut row: Row, outer: ScopeId) -> usize {
        if outer == ScopeId::FILE {
            return 0;
        }
        while row.scope != outer {
            let after = self.starts[row.scope].partition_point(|&start| start <= row.index);
            row = Row::new(self.structure.parent(row.scope), after - 1);
        }
        row.index
    }

    /// The rows of `inner` that lie under `row`.
    pub(crate) fn under(&self, row: Row, inner: ScopeId) -> Range<usize> {
        if inner == row.scope {
            return row.index..row.index + 1;
        }
        let parents = self.under(row, self.structure.parent(inner));
        self.starts[inner][parents.start]..self.starts[inner][parents.end]
    }

    /// `term` must have a value in the scope of `row`.
    pub(crate) fn evaluate(&self, term: &Term, row: Row) -> i128 {
        match term {
            Term::Constant(value) => *value,
            Term::Variable(variable) => {
                let index = self.above(row, self.structure.scope_of(*variable));
                self.columns[*variable][index].into()
            }
            Term::Position(list) => {
                let own = Row::new(*list, self.above(row, *list));
                let group = self.above(own, self.structure.parent(*list));
                (own.index - self.starts[*list][group] + 1) as i128
            }
            Term::Binary(operation, operands) => operation.apply(
                self.evaluate(&operands[0], row),
                self.evaluate(&operands[1], row),
            ),
            Term::Sum(scope, addend) => self
                .under(row, *scope)
                .map(|index| self.evaluate(addend, Row::new(*scope, index)))
                .fold(0, i128::saturating_add),
        }
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}
