//! One pass that lays out every scope and chooses every value.

use std::ops::Range;

use typed_index_collections::TiVec;

use super::fit::Effort;
use super::plan::Plan;
use super::sampler::{Sampler, indices_within};
use super::sizes::{SizeSampler, least_values};
use crate::dice::Dice;
use crate::input::{Input, Row};
use crate::limits::MOST_INPUT_BYTES;
use crate::model::{Bound, Direction, Guide, Interval, ScopeId, VariableId};
use crate::spec::Spec;

/// A forecast of the size is rough, so an input is given up only if it has this
/// many times the values that were planned.
pub(super) const SLACK: usize = 4;

pub(super) struct Assembly<'a> {
    pub spec: &'a Spec,
    pub plan: &'a Plan,
    pub dice: &'a mut Dice,
    /// It has the values that have been chosen so far.
    pub input: Input,
    draft: Option<&'a Input>,
    /// The row of the draft that each row is from. It is empty with no draft.
    origins: TiVec<ScopeId, Vec<Option<u32>>>,
    /// The values that the shape of a graph asks for, in place of the draft's. It
    /// is empty for most variables.
    pub shaped: TiVec<VariableId, Vec<Option<i64>>>,
    /// How many more values the input may have.
    room: usize,
}

/// The rows of a variable under one row of the parent scope.
pub(super) struct Group {
    pub variable: VariableId,
    pub rows: Range<usize>,
    /// It is never empty. If nothing is allowed, the rules will say so.
    pub allowed: Interval,
}

/// Where the values come from that the draft lacks.
pub(super) enum ValueSource<'a> {
    Sizes(SizeSampler),
    Values(Sampler<'a>),
}

impl<'a> Assembly<'a> {
    /// `None` if the input would be far larger than planned.
    pub fn run(
        spec: &'a Spec,
        draft: Option<&'a Input>,
        plan: &'a Plan,
        dice: &'a mut Dice,
    ) -> Option<Input> {
        let structure = &spec.structure;
        let planned = plan.most_values.max(least_values(spec));
        let mut assembly = Self {
            spec,
            plan,
            dice,
            input: Input::blank(structure.clone()),
            draft,
            origins: vec![Vec::new(); structure.scopes.len()].into(),
            shaped: vec![Vec::new(); structure.variables.len()].into(),
            room: planned.saturating_mul(SLACK).min(MOST_INPUT_BYTES),
        };
        assembly.origins[ScopeId::FILE].extend(draft.map(|_| Some(0)));

        let mut level = vec![ScopeId::FILE];
        while !level.is_empty() {
            for &variable in &spec.order {
                if level.contains(&structure.scope_of(variable)) {
                    assembly.choose(variable);
                }
            }
            level = level
                .iter()
                .flat_map(|&scope| structure.children(scope))
                .collect();
            for &scope in &level {
                assembly.lay_out(scope)?;
            }
        }
        Some(assembly.input)
    }

    /// Each group starts with the rows that it has in the draft.
    fn lay_out(&mut self, scope: ScopeId) -> Option<()> {
        let structure = &self.spec.structure;
        let parent = structure.parent(scope);
        let columns = structure.variables_in(scope).count().max(1);
        for index in 0..self.input.rows(parent) {
            let length = self
                .input
                .evaluate(&structure.scopes[scope].length, Row::new(parent, index));
            let length = usize::try_from(length.max(0)).ok()?;
            self.room = self.room.checked_sub(length.checked_mul(columns)?)?;
            let end = self.input.rows(scope) + length;
            self.input.starts[scope].push(end);

            if let Some(draft) = self.draft {
                let origin = self.origins[parent][index];
                let drafted = origin.map_or(0..0, |origin| draft.group(scope, origin as usize));
                let origins = &mut self.origins[scope];
                origins.extend(drafted.take(length).map(|row| Some(row as u32)));
                origins.resize(end, None);
            }
        }
        Some(())
    }

    fn choose(&mut self, variable: VariableId) {
        let structure = &self.spec.structure;
        let guide = self.guide(variable);
        let scope = structure.scope_of(variable);
        let mut source = self.source(variable);
        if let Some(graph) = &guide.graph {
            self.shape_graphs(variable, graph);
        }
        let rows = self.input.rows(scope);
        self.input.columns[variable].reserve_exact(rows);
        let mut effort = Effort::for_rows(rows);
        for parent in 0..self.input.rows(structure.parent(scope)) {
            if !self.input.group(scope, parent).is_empty() {
                let group = self.group(variable, parent);
                self.propose(&group, &mut source);
                self.fit(&group, &source, &mut effort);
            }
        }
        if let Some(matching) = &guide.matching {
            self.take_from_givers(matching);
        }
        for total in &guide.totals {
            self.balance(variable, total);
        }
        if let Some(direction) = guide.order {
            self.sort(variable, direction);
        }
    }

    fn source(&mut self, variable: VariableId) -> ValueSource<'a> {
        /// In `A <= M <= 1e9`, M is more of a value than a size. So an extent
        /// is drawn as a value in this percentage of inputs.
        const EXTENTS_AS_VALUES: usize = 30;
        let Self { spec, plan, .. } = *self;
        let guide = self.guide(variable);
        let is_lead = plan.variety.is_some_and(|variety| variety.leads(variable));
        if guide.is_size || (guide.is_extent && (is_lead || !self.dice.percent(EXTENTS_AS_VALUES)))
        {
            ValueSource::Sizes(SizeSampler::new(
                spec,
                &self.input,
                variable,
                plan,
                self.dice,
            ))
        } else {
            ValueSource::Values(Sampler::new(spec, variable, plan, self.dice))
        }
    }

    /// Gives each row a value within its bounds.
    fn propose(&mut self, group: &Group, source: &mut ValueSource<'_>) {
        let variable = group.variable;
        let guide = self.guide(variable);
        let mut is_all_drawn = true;
        for row in group.rows.clone() {
            let allowed = self.allowed(group, row);
            let drafted = self.drafted(variable, row);
            is_all_drawn &= drafted.is_none();
            let value = match (drafted, &mut *source) {
                (Some(value), _) if guide.is_permutation => value,
                (Some(value), _) => self.nearest(variable, allowed, value),
                (None, ValueSource::Values(sampler)) => sampler.draw(allowed, self.dice),
                (None, ValueSource::Sizes(sampler)) => {
                    let size = sampler.draw(allowed, self.dice);
                    self.nearest(variable, allowed, size)
                }
            };
            self.input.columns[variable].push(value);
        }

        let values = &mut self.input.columns[variable][group.rows.clone()];
        if let ValueSource::Values(sampler) = source
            && is_all_drawn
            && guide.row_bounds.is_empty()
        {
            sampler.arrange(values);
        }
        if guide.is_permutation {
            replace_by_ranks(values, group.allowed.low as i64);
        }
    }

    fn sort(&mut self, variable: VariableId, direction: Direction) {
        let Input {
            columns,
            starts,
            structure,
        } = &mut self.input;
        for pair in starts[structure.scope_of(variable)].windows(2) {
            let values = &mut columns[variable][pair[0]..pair[1]];
            values.sort_unstable();
            if direction == Direction::Descending {
                values.reverse();
            }
        }
    }

    pub fn guide(&self, variable: VariableId) -> &'a Guide {
        &self.spec.guides.each[variable]
    }

    pub fn drafted(&self, variable: VariableId, row: usize) -> Option<i64> {
        if let Some(&Some(value)) = self.shaped[variable].get(row) {
            return Some(value);
        }
        let draft = self.draft?;
        let origin = self.origins[self.spec.structure.scope_of(variable)][row]?;
        draft.columns[variable].get(origin as usize).copied()
    }

    pub fn group(&self, variable: VariableId, parent: usize) -> Group {
        let structure = &self.spec.structure;
        let guide = self.guide(variable);
        let scope = structure.scope_of(variable);
        let above = Row::new(structure.parent(scope), parent);
        Group {
            variable,
            rows: self.input.group(scope, parent),
            allowed: self.narrowed(guide.range, &guide.group_bounds, above),
        }
    }

    /// The bounds of `row`, which is in `group`.
    pub fn allowed(&self, group: &Group, row: usize) -> Interval {
        let row = Row::new(self.spec.structure.scope_of(group.variable), row);
        self.narrowed(group.allowed, &self.guide(group.variable).row_bounds, row)
    }

    fn narrowed(&self, interval: Interval, bounds: &[Bound], row: Row) -> Interval {
        bounds.iter().fold(interval, |interval, bound| {
            let coefficient = self.input.evaluate(&bound.coefficient, row);
            let rest = self.input.evaluate(&bound.rest, row);
            interval.narrowed_to(Interval::solving(coefficient, rest))
        })
    }

    /// The value that `variable` can have in `allowed` which is nearest to
    /// `wanted`, or next below it in its list.
    pub fn nearest(&self, variable: VariableId, allowed: Interval, wanted: i64) -> i64 {
        let members = &self.spec.structure.variables[variable].members;
        if members.is_empty() {
            return allowed.nearest(wanted);
        }
        let index = members.partition_point(|&member| member <= wanted) as i128 - 1;
        members[indices_within(members, allowed).nearest(index) as usize]
    }
}

/// Of equal values, the earlier gets the lower rank.
fn replace_by_ranks(values: &mut [i64], first_rank: i64) {
    let mut places: Vec<usize> = (0..values.len()).collect();
    places.sort_by_key(|&place| values[place]);
    for (rank, place) in (first_rank..).zip(places) {
        values[place] = rank;
    }
}
