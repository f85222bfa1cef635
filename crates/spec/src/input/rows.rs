//! Deleting, repeating and moving the rows of an input. The result may break
//! its rules, until it is [repaired](crate::make).

use super::{Input, Row};
use crate::model::{Rule, ScopeId, Term};

impl Input {
    /// Makes `picks` the rows of `scope`, each with all that lies under it.
    /// Their groups must stay in order.
    pub(crate) fn pick_rows(&mut self, scope: ScopeId, picks: &[usize]) {
        let mut rest = picks;
        let mut starts = vec![0];
        for group in self.groups(scope) {
            let own = rest.iter().take_while(|pick| group.contains(pick)).count();
            rest = &rest[own..];
            starts.push(picks.len() - rest.len());
        }
        self.starts[scope] = starts;
        self.gather(scope, picks);
    }

    fn gather(&mut self, scope: ScopeId, picks: &[usize]) {
        let structure = self.structure.clone();
        for variable in structure.variables_in(scope) {
            let column = &mut self.columns[variable];
            *column = picks.iter().map(|&row| column[row]).collect();
        }
        for child in structure.children(scope) {
            let mut inner = Vec::new();
            let mut starts = vec![0];
            for &row in picks {
                inner.extend(self.group(child, row));
                starts.push(inner.len());
            }
            self.starts[child] = starts;
            self.gather(child, &inner);
        }
    }

    /// The row that has to go or move if `row` does. An alternative goes with
    /// the row that chose it.
    pub(crate) fn deletable(&self, row: Row) -> Row {
        let list = self.structure.deletable(row.scope);
        Row::new(list, self.above(row, list))
    }

    /// Deletes these `rows` of `scope`, and recounts.
    pub(crate) fn delete_rows(&mut self, scope: ScopeId, rows: impl IntoIterator<Item = usize>) {
        let list = self.structure.deletable(scope);
        if list == ScopeId::FILE {
            return;
        }
        let mut is_kept = vec![true; self.rows(list)];
        for row in rows {
            is_kept[self.above(Row::new(scope, row), list)] = false;
        }
        let kept: Vec<usize> = (0..is_kept.len()).filter(|&row| is_kept[row]).collect();
        self.pick_rows(list, &kept);
        self.recount(list);
    }

    pub(crate) fn delete_rows_breaking(&mut self, rule: &Rule) {
        let rows: Vec<usize> = self.rows_breaking(rule).collect();
        if !rows.is_empty() {
            self.delete_rows(rule.scope, rows);
        }
    }

    /// Sets the variable that gives the length of `scope` to agree with its
    /// rows, if each group has such a variable to itself.
    pub(crate) fn recount(&mut self, scope: ScopeId) {
        let structure = self.structure.clone();
        let parent = structure.parent(scope);
        let length = &structure.scopes[scope].length;
        let Some(size) = structure
            .latest(length)
            .filter(|&each| structure.scope_of(each) == parent)
        else {
            return;
        };
        let Some(linear) = length.linear_in(&Term::Variable(size)) else {
            return;
        };
        for index in 0..self.rows(parent) {
            let row = Row::new(parent, index);
            let rows = self.group(scope, index).len() as i128;
            let explained = rows.saturating_sub(self.evaluate(&linear.rest, row));
            if let Some(value) = explained.checked_div(self.evaluate(&linear.coefficient, row)) {
                self.columns[size][index] = value as i64;
            }
        }
    }
}
