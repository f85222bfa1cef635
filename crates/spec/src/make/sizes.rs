//! Drawing sizes, so that the whole input stays within its number of values.

use typed_index_collections::TiVec;

use super::plan::{Plan, Scale, Variety};
use super::theme::{Style, TreeShape};
use crate::dice::Dice;
use crate::input::Input;
use crate::model::{Interval, ScopeId, Term, VariableId};
use crate::spec::Spec;

/// The most rounds of a `repeat until` that has no bound. A statement that
/// gives none expects a few.
const OPEN_ROUNDS: i128 = 10;

#[derive(Clone, Copy)]
enum Choice {
    Least,
    Uniform,
    LogUniform,
    /// Within a factor of [`Choice::HIGH_SPREAD`] of the greatest.
    High,
    Half,
    Greatest,
}

pub(super) struct SizeSampler {
    choice: Choice,
    /// How far above its least value the size may be.
    spread: i128,
    /// The greatest value for which the input has room.
    room: i128,
}

impl SizeSampler {
    /// `input` has the values of the variables before this one.
    pub fn new(
        spec: &Spec,
        input: &Input,
        variable: VariableId,
        plan: &Plan,
        dice: &mut Dice,
    ) -> Self {
        let Some(variety) = plan.variety else {
            return Self {
                choice: Choice::Least,
                spread: 0,
                room: 0,
            };
        };
        let mut spread = variety.theme.scale.most_size();
        if spec.guides.each[variable].is_open_ended() {
            spread = spread.min(OPEN_ROUNDS - 1);
        }
        let forecast = Forecast {
            spec,
            known: input.columns.iter().map(|column| mean(column)).collect(),
            shares_room: variety.lead != Some(variable) || variety.theme.scale == Scale::AllMaximum,
        };
        let is_fan = variety.theme.shape == Some(TreeShape::Fan);
        let choice = match variety.theme.style {
            _ if is_fan && spec.counts_vertices(variable) => Choice::Half,
            Style::Varied => Choice::choose(variable, variety, dice),
            _ => Choice::for_style(variable, variety, &forecast, dice),
        };
        Self {
            choice,
            spread,
            room: forecast.room(variable, plan.most_values),
        }
    }

    /// The part of `allowed` that it draws from.
    pub fn window(&self, allowed: Interval) -> Interval {
        let least = allowed.nearest(0).into();
        let most = self.room.min(least + self.spread);
        Interval::new(least, allowed.high.min(most).max(least))
    }

    pub fn draw(&self, allowed: Interval, dice: &mut Dice) -> i64 {
        let window = self.window(allowed);
        let width = window.width();
        let above_least = match self.choice {
            Choice::Least => 0,
            Choice::Uniform => dice.up_to(width),
            Choice::LogUniform => dice.log_up_to(width),
            Choice::High => {
                let most = width >> dice.below(Choice::HIGH_SPREAD.ilog2() as usize);
                most - dice.up_to(most / 2)
            }
            Choice::Half => width / 2,
            Choice::Greatest => width,
        };
        (window.low + above_least) as i64
    }
}

impl Choice {
    const HIGH_SPREAD: usize = 32;

    /// A style shows only in lists that are long enough. At the maximum, sizes
    /// that share a bound divide it in different ways.
    fn for_style(
        variable: VariableId,
        variety: Variety,
        forecast: &Forecast<'_>,
        dice: &mut Dice,
    ) -> Self {
        match variety.theme.scale {
            Scale::AllMaximum if forecast.crowds_a_later_size(variable) => {
                dice.weighted(&[(Self::Least, 1), (Self::LogUniform, 3), (Self::Greatest, 1)])
            }
            Scale::Medium | Scale::Large if !variety.leads(variable) => {
                dice.weighted(&[(Self::High, 2), (Self::LogUniform, 1)])
            }
            _ => Self::choose(variable, variety, dice),
        }
    }

    fn choose(variable: VariableId, variety: Variety, dice: &mut Dice) -> Self {
        let is_lead = variety.leads(variable);
        match variety.theme.scale {
            Scale::OneMaximum | Scale::AllMaximum if is_lead => Self::Greatest,
            _ if is_lead => Self::High,
            _ if variety.theme.only_size.is_some() => Self::Least,
            Scale::Tiny | Scale::Small => {
                dice.weighted(&[(Self::Uniform, 4), (Self::LogUniform, 1)])
            }
            _ => dice.weighted(&[
                (Self::Least, 1),
                (Self::Uniform, 2),
                (Self::LogUniform, 4),
                (Self::Greatest, 1),
            ]),
        }
    }
}

/// About how many values the smallest input has. It is at least 1.
pub(super) fn least_values(spec: &Spec) -> usize {
    let forecast = Forecast {
        spec,
        known: vec![None; spec.order.len()].into(),
        shares_room: false,
    };
    forecast.values(None).try_into().unwrap_or(usize::MAX)
}

/// Rounded up.
fn mean(column: &[i64]) -> Option<i128> {
    let sum: i128 = column.iter().map(|&value| i128::from(value)).sum();
    let count = column.len() as i128;
    (sum + count - 1).checked_div(count)
}

/// Estimates the number of values in an input that is partly chosen.
struct Forecast<'a> {
    spec: &'a Spec,
    known: TiVec<VariableId, Option<i128>>,
    /// Whether later sizes will be as large as the one in question, and not
    /// their least.
    shares_room: bool,
}

impl Forecast<'_> {
    /// Whether the greater `variable` is, the less is left for a later size, as
    /// with `H*W <= 4e5`, or with `sum(N) <= 2e5` over `T` cases.
    fn crowds_a_later_size(&self, variable: VariableId) -> bool {
        let range = self.spec.guides.each[variable].range;
        let with_least = self.assumed(Some((variable, range.low)));
        let with_greatest = self.assumed(Some((variable, range.high)));
        let sizes = self.spec.dimensions().into_iter();
        let mut later_sizes = sizes.skip_while(|&each| each != variable).skip(1);
        later_sizes.any(|later| {
            self.divides_a_total(variable, later)
                || self.allowed(later, &with_greatest).high < self.allowed(later, &with_least).high
        })
    }

    /// Whether `count` says how often `size` repeats, and the sum of `size` is bounded.
    fn divides_a_total(&self, count: VariableId, size: VariableId) -> bool {
        let Spec {
            structure, guides, ..
        } = self.spec;
        let mut scopes = structure.outwards(structure.scope_of(size));
        let is_repeated =
            scopes.any(|scope| guides.lengths[scope].contains(&Term::Variable(count)));
        is_repeated && !guides.each[size].totals.is_empty()
    }

    fn room(&self, variable: VariableId, most_values: usize) -> i128 {
        let Interval { mut low, mut high } = self.spec.guides.each[variable].range;
        let mut tried = high;
        while low < high {
            if self.values(Some((variable, tried))) <= most_values as i128 {
                low = tried;
            } else {
                high = tried - 1;
            }
            tried = high - (high - low) / 2;
        }
        low
    }

    /// With a variable at some value, if `supposed` gives one.
    fn values(&self, supposed: Option<(VariableId, i128)>) -> i128 {
        let structure = &self.spec.structure;
        let assumed = self.assumed(supposed);
        let mut rows: TiVec<ScopeId, i128> = vec![1; structure.scopes.len()].into();
        let mut values: i128 = 0;
        for (id, scope) in structure.scopes.iter_enumerated() {
            let length = self.estimate(&scope.length, &assumed).max(0);
            rows[id] = rows[scope.parent].saturating_mul(length);
            let columns = structure.variables_in(id).count().max(1);
            values = values.saturating_add(rows[id].saturating_mul(columns as i128));
        }
        values
    }

    /// A likely value for each variable, given the `supposed` one.
    fn assumed(&self, supposed: Option<(VariableId, i128)>) -> TiVec<VariableId, i128> {
        let Spec { guides, order, .. } = self.spec;
        let mut assumed: TiVec<VariableId, i128> = vec![0; order.len()].into();
        for &variable in order {
            assumed[variable] = match (self.known[variable], supposed) {
                (Some(value), _) => value,
                (_, Some((own, value))) if own == variable => value,
                (_, Some((_, value))) if self.shares_room && guides.each[variable].is_size => {
                    self.allowed(variable, &assumed).nearest(value).into()
                }
                _ => self.allowed(variable, &assumed).nearest(0).into(),
            };
        }
        assumed
    }

    fn allowed(&self, variable: VariableId, assumed: &TiVec<VariableId, i128>) -> Interval {
        let guide = &self.spec.guides.each[variable];
        let mut allowed = guide.range;
        for bound in guide.group_bounds.iter().chain(&guide.row_bounds) {
            let coefficient = self.estimate(&bound.coefficient, assumed);
            let rest = self.estimate(&bound.rest, assumed);
            allowed = allowed.narrowed_to(Interval::solving(coefficient, rest));
        }
        allowed
    }

    fn estimate(&self, term: &Term, assumed: &TiVec<VariableId, i128>) -> i128 {
        let structure = &self.spec.structure;
        let value = term.interval(structure, &|each| Interval::point(assumed[each]));
        value.high
    }
}
