//! Making inputs that meet a spec.
//!
//! An [`Assembly`] chooses the values, a variable at a time. Where there is a
//! *draft*, which is an input that may break the rules, it keeps as much of
//! that as it can. So generating, mutating and shrinking differ only in their
//! drafts.
//!
//! An assembly follows the guides, which do not foresee everything. The rules
//! have the last word: rows that break one are deleted, and the rest is the
//! draft of another assembly.

mod assembly;
mod fan;
mod fit;
mod graph;
mod mutate;
mod plan;
mod reshape;
mod sampler;
mod sizes;
mod theme;
mod totals;

use std::cmp::Reverse;

use self::assembly::{Assembly, SLACK};
use self::plan::Plan;
pub use self::plan::Scale;
pub use self::theme::{Style, Theme, TreeShape};
use crate::dice::Dice;
use crate::error::{Mistake, Place};
use crate::input::{self, Input};
use crate::limits::{MOST_INPUT_BYTES, USUAL_VALUES};
use crate::model::Rule;
use crate::spec::Spec;

/// How often one input is assembled before it is given up.
const MOST_ASSEMBLIES: usize = 6;

/// Why an input was given up.
#[derive(Clone, Copy)]
enum Setback<'a> {
    Broken(&'a Rule),
    TooLarge,
    /// Its text would be read in another way, as when a row is the same as the
    /// sentinel.
    Ambiguous,
}

impl Spec {
    /// The same `seed` and `theme` always give the same input. `None` if it
    /// found none, which happens where few values meet the assertions.
    pub fn generate(&self, seed: u64, theme: impl Into<Theme>) -> Option<Input> {
        let theme = theme.into();
        self.generate_up_to(seed, theme, theme.scale.most_values())
    }

    /// As [`Self::generate`], with another bound on the number of values. Only
    /// a spec that allows no smaller input exceeds it by much.
    pub fn generate_up_to(
        &self,
        seed: u64,
        theme: impl Into<Theme>,
        most_values: usize,
    ) -> Option<Input> {
        let theme = theme.into();
        let mut dice = Dice::new(seed);
        (0..self.affordable_tries(most_values)).find_map(|_| {
            let plan = Plan::varied(self, theme, most_values, &mut dice);
            self.make(None, &plan, &mut dice).ok()
        })
    }

    /// An input that is as like `draft` as the rules allow. What the draft
    /// lacks is filled with the least sizes, and with uniform values.
    pub(crate) fn repair(&self, draft: &Input, seed: u64) -> Option<Input> {
        let plan = Plan::plain(draft.values().max(USUAL_VALUES / SLACK));
        self.make(Some(draft), &plan, &mut Dice::new(seed)).ok()
    }

    /// Fails, at the constraint that was most often in the way, if no input is
    /// found.
    pub(crate) fn ensure_satisfiable(&self) -> Result<(), Mistake> {
        let mut dice = Dice::new(0);
        let mut setbacks = Vec::new();
        let least_values = sizes::least_values(self);
        let mut scales = vec![Scale::Tiny, Scale::Small, Scale::Medium];
        scales.retain(|scale| scale.most_values() >= least_values);
        // One size is large, so the others may have to be.
        if scales.is_empty() {
            scales.push(Scale::AllMaximum);
        }
        for scale in scales {
            for _ in 0..self.affordable_tries(scale.most_values()) {
                let plan = Plan::varied(self, scale.into(), scale.most_values(), &mut dice);
                match self.make(None, &plan, &mut dice) {
                    Ok(_) => return Ok(()),
                    Err(setback) => setbacks.push(setback),
                }
            }
        }
        setbacks.sort_by_key(|setback| setback.place());
        let alike = setbacks.chunk_by(|first, second| first.place() == second.place());
        let commonest = alike.max_by_key(|run| run.len()).map(|run| run[0]);
        Err(commonest.unwrap_or(Setback::TooLarge).into())
    }

    /// How many inputs of so many `values` can be tried in a moment.
    fn affordable_tries(&self, values: usize) -> usize {
        const VALUES_IN_ALL: usize = 200_000;
        const LEAST: usize = 3;
        const MOST: usize = 100;
        (VALUES_IN_ALL / values.max(sizes::least_values(self))).clamp(LEAST, MOST)
    }

    fn make(
        &self,
        draft: Option<&Input>,
        plan: &Plan,
        dice: &mut Dice,
    ) -> Result<Input, Setback<'_>> {
        let mut input = Assembly::run(self, draft, plan, dice).ok_or(Setback::TooLarge)?;
        let mut assemblies = 1;
        while let Some(rule) = self.innermost_broken_rule(&input) {
            if assemblies == MOST_ASSEMBLIES {
                return Err(Setback::Broken(rule));
            }
            input.delete_rows_breaking(rule);
            input = Assembly::run(self, Some(&input), plan, dice).ok_or(Setback::TooLarge)?;
            assemblies += 1;
        }

        let text = input.to_bytes();
        if text.len() > MOST_INPUT_BYTES {
            return Err(Setback::TooLarge);
        }
        match input::read(&self.structure, &text) {
            Ok(read) if read == input => Ok(input),
            _ => Err(Setback::Ambiguous),
        }
    }

    fn innermost_broken_rule(&self, input: &Input) -> Option<&Rule> {
        let broken = self.rules.iter().filter(|rule| !input.meets(rule));
        broken.min_by_key(|rule| Reverse(self.structure.scopes[rule.scope].depth))
    }
}

impl Setback<'_> {
    fn place(self) -> Place {
        match self {
            Self::Broken(rule) => rule.source.place,
            Self::TooLarge | Self::Ambiguous => Place(0),
        }
    }
}

impl From<Setback<'_>> for Mistake {
    fn from(setback: Setback<'_>) -> Self {
        let message = match setback {
            Setback::Broken(rule) => format!(
                "the constraints cannot all hold, or only seldom: no input was \
                 found that meets `{}` as well as the others",
                rule.source.text
            ),
            Setback::TooLarge => format!(
                "even the smallest input is too large; the limit is {} MB",
                MOST_INPUT_BYTES >> 20
            ),
            Setback::Ambiguous => "no input of this layout can be read back: a length is \
                                   negative, a string is empty, or a line is the same as the one \
                                   that ends its `repeat`"
                .into(),
        };
        Self::new(setback.place(), message)
    }
}
