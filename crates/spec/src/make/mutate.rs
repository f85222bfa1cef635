//! Small random changes to an input. Where a validator has rules that the spec
//! lacks, it accepts these far more often than fresh inputs.

use super::plan::{Plan, Scale};
use crate::dice::Dice;
use crate::input::{Input, Row};
use crate::model::{ScopeId, VariableId};
use crate::spec::Spec;

#[derive(Clone, Copy)]
enum Mutation {
    /// Adds 1 or subtracts it. For a size, that adds or drops a row.
    Nudge,
    /// Takes the value of another row.
    Copy,
    Random,
    /// Multiplies a whole column, which keeps its order and its ties.
    Stretch,
    /// Multiplies all the numbers of a list, which keeps their geometry.
    Magnify,
    DeleteRow,
    /// Copies one row, or its whole list, to a place in that list.
    RepeatRows,
    SwapRows,
    RedrawColumn,
}

impl Spec {
    /// An input that differs a little from `input`, which must have this spec's
    /// layout. `None` if it found none.
    pub fn mutate(&self, input: &Input, seed: u64) -> Option<Input> {
        self.mutate_among(&self.order, input, seed)
    }

    /// As [`Self::mutate`], but it starts from one of these `variables`.
    pub(crate) fn mutate_among(
        &self,
        variables: &[VariableId],
        input: &Input,
        seed: u64,
    ) -> Option<Input> {
        const TRIES: usize = 8;
        let mut dice = Dice::new(seed);
        let most_values = Scale::Small.most_values().max(2 * input.values());
        (0..TRIES).find_map(|_| {
            let mut draft = input.clone();
            self.change(variables, &mut draft, &mut dice);
            let plan = Plan::varied(self, Scale::Small.into(), most_values, &mut dice);
            let mutant = self.make(Some(&draft), &plan, &mut dice).ok()?;
            (mutant != *input).then_some(mutant)
        })
    }

    fn change(&self, variables: &[VariableId], draft: &mut Input, dice: &mut Dice) {
        for _ in 0..dice.weighted(&[(1, 3), (2, 1), (4, 1)]) {
            let mut filled = variables.to_vec();
            filled.retain(|&variable| !draft.columns[variable].is_empty());
            let Some(variable) = dice.pick(&filled) else {
                return;
            };
            let mutation = Mutation::choose(dice);
            self.apply(mutation, variable, draft, dice);
            // The draft now has a column that no other mutation could read.
            if matches!(mutation, Mutation::RedrawColumn) {
                return;
            }
        }
    }

    fn apply(&self, mutation: Mutation, variable: VariableId, draft: &mut Input, dice: &mut Dice) {
        let guide = &self.guides.each[variable];
        let declared = &self.structure.variables[variable];
        let column = &mut draft.columns[variable];
        let row = dice.below(column.len());
        match mutation {
            Mutation::Copy => column[row] = column[dice.below(column.len())],
            Mutation::Nudge | Mutation::Random if !declared.members.is_empty() => {
                column[row] = dice.pick(&declared.members).unwrap_or_default();
            }
            Mutation::Random if !guide.is_size => {
                let gap = dice.log_up_to(guide.range.width());
                let gap = if dice.one_in(2) { gap } else { -gap };
                column[row] = guide.range.nearest(i128::from(column[row]) + gap);
            }
            Mutation::Stretch if self.can_multiply(variable) => {
                self.multiply(&[variable], draft, dice);
            }
            Mutation::Magnify if self.can_multiply(variable) => {
                let columns = self.structure.variables_in(declared.scope);
                let numbers: Vec<VariableId> =
                    columns.filter(|&each| self.can_multiply(each)).collect();
                self.multiply(&numbers, draft, dice);
            }
            Mutation::Nudge | Mutation::Random | Mutation::Stretch | Mutation::Magnify => {
                column[row] = column[row].saturating_add(if dice.one_in(2) { 1 } else { -1 });
            }
            Mutation::RedrawColumn => column.clear(),
            Mutation::DeleteRow => draft.delete_rows(declared.scope, [row]),
            Mutation::RepeatRows | Mutation::SwapRows => {
                self.move_row(mutation, Row::new(declared.scope, row), draft, dice);
            }
        }
    }

    fn can_multiply(&self, variable: VariableId) -> bool {
        !self.guides.each[variable].is_size && self.structure.variables[variable].is_quantity()
    }

    /// By one factor, which keeps them within their bounds if any can.
    fn multiply(&self, variables: &[VariableId], draft: &mut Input, dice: &mut Dice) {
        let rooms = variables.iter().map(|&variable| {
            let magnitudes = draft.columns[variable]
                .iter()
                .map(|value| value.unsigned_abs());
            let largest = magnitudes.fold(1, u64::max);
            self.guides.each[variable].range.high / i128::from(largest)
        });
        let factor = 2 + dice.log_up_to(rooms.min().unwrap_or(0) - 2);
        for &variable in variables {
            let range = self.guides.each[variable].range;
            for value in &mut draft.columns[variable] {
                *value = range.nearest(i128::from(*value) * factor);
            }
        }
    }

    fn move_row(&self, mutation: Mutation, row: Row, draft: &mut Input, dice: &mut Dice) {
        let structure = &self.structure;
        let Row { scope: list, index } = draft.deletable(row);
        if list == ScopeId::FILE {
            return;
        }
        let group = draft.group(list, draft.above(row, structure.parent(list)));
        let other = group.start + dice.below(group.len());
        let mut picks: Vec<usize> = (0..draft.rows(list)).collect();
        if matches!(mutation, Mutation::SwapRows) {
            picks.swap(index, other);
        } else if dice.one_in(2) {
            picks.insert(other, index);
        } else {
            picks.splice(other..other, group);
        }
        draft.pick_rows(list, &picks);
        draft.recount(list);
    }
}

impl Mutation {
    fn choose(dice: &mut Dice) -> Self {
        dice.weighted(&[
            (Self::Nudge, 6),
            (Self::Copy, 2),
            (Self::Random, 4),
            (Self::Stretch, 1),
            (Self::Magnify, 1),
            (Self::DeleteRow, 2),
            (Self::RepeatRows, 2),
            (Self::SwapRows, 2),
            (Self::RedrawColumn, 2),
        ])
    }
}
