//! Changes that can alter the running time on a large input, in which no single
//! value matters much.

use super::plan::{Plan, Scale};
use super::theme::{Style, Theme};
use crate::dice::Dice;
use crate::input::Input;
use crate::model::VariableId;
use crate::spec::Spec;

/// In an input of up to so many values, most changes are to single ones.
const FEW_VALUES: usize = 2000;

/// A size is multiplied or divided by up to 2 to this power.
const MOST_DOUBLINGS: usize = 5;

impl Spec {
    /// `input` with another size, another shape of graph, a column in another
    /// style, or a few other values. `None` if that change gave no input.
    pub fn reshape(&self, input: &Input, seed: u64) -> Option<Input> {
        let mut dice = Dice::new(seed);
        let share_of_small_changes = if input.values() <= FEW_VALUES { 75 } else { 10 };
        if dice.percent(share_of_small_changes) {
            return self.mutate(input, dice.seed());
        }

        let mut draft = input.clone();
        let variable = dice.pick(&self.order)?;
        if self.is_dimension(variable) {
            self.resize(variable, &mut draft, &mut dice);
        } else {
            for column in self.drawn_with(variable) {
                draft.columns[column].clear();
            }
        }
        let theme = Theme::new(Scale::AllMaximum, dice.pick(Style::ALL)?);
        let plan = Plan::varied(self, theme, theme.scale.most_values(), &mut dice);
        let reshaped = self.make(Some(&draft), &plan, &mut dice).ok()?;
        (reshaped != *input).then_some(reshaped)
    }

    /// The later sizes are drawn again, so that they take up any room that this
    /// one leaves.
    fn resize(&self, size: VariableId, draft: &mut Input, dice: &mut Dice) {
        let factor = 2 << dice.below(MOST_DOUBLINGS);
        let grows = dice.one_in(2);
        for value in &mut draft.columns[size] {
            *value = if grows {
                value.saturating_add(1).saturating_mul(factor)
            } else {
                *value / factor
            };
        }
        let dimensions = self.dimensions().into_iter();
        for later in dimensions.skip_while(|&each| each != size).skip(1) {
            draft.columns[later].clear();
        }
    }

    /// `variable`, with the other end of its edges if it is one end.
    fn drawn_with(&self, variable: VariableId) -> Vec<VariableId> {
        let guides = self.guides.each.iter_enumerated();
        guides
            .filter_map(|(first, guide)| Some(vec![first, guide.graph.as_ref()?.second]))
            .find(|ends| ends.contains(&variable))
            .unwrap_or_else(|| vec![variable])
    }
}
