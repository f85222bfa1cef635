//! Drawing the values of a variable that is not a size. It has one mode
//! throughout an input, since uniform values seldom tie or reach a bound.

use super::plan::{Plan, Scale, small_reach};
use super::theme::{Style, Theme};
use crate::decimal::power_of_ten;
use crate::dice::Dice;
use crate::model::{Interval, Notation, ScopeId, Structure, Variable, VariableId};
use crate::spec::Spec;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Uniform,
    /// Each number of digits is as likely as any other.
    LogUniform,
    /// The bounds, their neighbours, and the simplest value.
    Extremes,
    Least,
    Greatest,
    NearGreatest,
    /// So many different values. One gives a constant array.
    Few(usize),
    /// One value, except once in so many, as in a nearly empty grid.
    Sparse(usize),
    /// Runs of equal values, of this mean length.
    Runs(usize),
    /// Each value is near the one before.
    Walk,
    /// Another simple mode for each value.
    Mixed,
}

/// The order of a list whose values have been drawn.
#[derive(Clone, Copy)]
enum Arrangement {
    AsDrawn,
    Ascending,
    Descending,
    Palindrome,
    Periodic(usize),
}

pub(super) struct Sampler<'a> {
    members: &'a [i64],
    mode: Mode,
    arrangement: Arrangement,
    /// How far a value may be from the simplest one, in steps.
    reach: Option<i128>,
    /// Values are multiples of this where they can be, so that reals are
    /// sometimes whole.
    step: i128,
    /// The values that a mode comes back to.
    favourites: Vec<i128>,
    previous: Option<i128>,
}

impl<'a> Sampler<'a> {
    pub fn new(spec: &'a Spec, id: VariableId, plan: &Plan, dice: &mut Dice) -> Self {
        /// The percentage of variables that are small in an input where not all
        /// are.
        const SMALL_ALONE: usize = 20;
        let variable = &spec.structure.variables[id];
        let guide = &spec.guides.each[id];
        let mut sampler = Self {
            members: &variable.members,
            mode: Mode::Uniform,
            arrangement: Arrangement::AsDrawn,
            reach: None,
            step: 1,
            favourites: Vec::new(),
            previous: None,
        };
        let Some(variety) = plan.variety else {
            return sampler;
        };
        let style = style_of(&spec.structure, id, variety.theme, dice);
        sampler.mode = Mode::of(style).unwrap_or_else(|| Mode::choose(variable, dice));
        sampler.arrangement = Arrangement::of(style, dice);
        if !matches!(style, Style::Varied | Style::Ties) {
            return sampler;
        }
        // An index is as small as its list is.
        if guide.extents.is_empty() {
            sampler.reach = variety.reach;
        }
        if sampler.reach.is_none() && dice.percent(SMALL_ALONE) {
            sampler.reach = Some(small_reach(dice));
        }
        if sampler.reach.is_some() {
            let decimals = dice.log_up_to(variable.decimals().into()) as u32;
            let is_whole = dice.one_in(2);
            sampler.step = power_of_ten(variable.decimals() - if is_whole { 0 } else { decimals });
        }
        sampler
    }

    /// A value in `allowed`, if there is one.
    pub fn draw(&mut self, allowed: Interval, dice: &mut Dice) -> i64 {
        if !self.members.is_empty() {
            let indices = indices_within(self.members, allowed);
            return self.members[self.draw_near_zero(indices, dice) as usize];
        }
        if self.step > 1 {
            let steps = Interval::new(
                -(-allowed.low).div_euclid(self.step),
                allowed.high.div_euclid(self.step),
            );
            if !steps.is_empty() {
                return (self.draw_near_zero(steps, dice) * self.step) as i64;
            }
        }
        self.draw_near_zero(allowed, dice) as i64
    }

    fn draw_near_zero(&mut self, mut window: Interval, dice: &mut Dice) -> i128 {
        if let Some(reach) = self.reach {
            let simplest = i128::from(window.nearest(0));
            window = window.intersection(Interval::new(simplest - reach, simplest + reach));
        }
        let value = self.draw_by(self.mode, window, dice);
        self.previous = Some(value);
        value
    }

    fn draw_by(&mut self, mode: Mode, window: Interval, dice: &mut Dice) -> i128 {
        let Interval { low, high } = window;
        let simplest = i128::from(window.nearest(0));
        let value = match (mode, self.previous) {
            (Mode::LogUniform, _) if low < simplest && (simplest == high || dice.one_in(2)) => {
                simplest - dice.log_up_to(simplest - low)
            }
            (Mode::LogUniform, _) => simplest + dice.log_up_to(high - simplest),
            (Mode::Extremes, _) => dice.weighted(&[
                (low, 4),
                (high, 4),
                (low + 1, 1),
                (high - 1, 1),
                (simplest, 1),
            ]),
            (Mode::Least, _) => low,
            (Mode::Greatest, _) => high,
            (Mode::NearGreatest, _) => high - dice.log_up_to(window.width() / 4),
            (Mode::Few(count), _) => self.favourite(dice.below(count), window, dice),
            (Mode::Sparse(gap), _) if !dice.one_in(gap) => self.favourite(0, window, dice),
            (Mode::Runs(length), Some(previous)) if !dice.one_in(length) => previous,
            (Mode::Walk, Some(previous)) => previous + dice.within(Interval::new(-2, 2)),
            (Mode::Mixed, _) => self.draw_by(Mode::simple(dice), window, dice),
            _ => dice.within(window),
        };
        window.nearest(value).into()
    }

    fn favourite(&mut self, index: usize, window: Interval, dice: &mut Dice) -> i128 {
        while self.favourites.len() <= index {
            let value = self.draw_by(Mode::simple(dice), window, dice);
            self.favourites.push(value);
        }
        self.favourites[index]
    }

    pub fn arrange(&self, values: &mut [i64]) {
        let count = values.len();
        match self.arrangement {
            Arrangement::AsDrawn => {}
            Arrangement::Ascending => values.sort_unstable(),
            Arrangement::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            Arrangement::Palindrome => {
                for index in 0..count / 2 {
                    values[count - 1 - index] = values[index];
                }
            }
            Arrangement::Periodic(period) => {
                for index in period..count {
                    values[index] = values[index - period];
                }
            }
        }
    }
}

/// The style that `theme` gives a variable.
fn style_of(structure: &Structure, id: VariableId, theme: Theme, dice: &mut Dice) -> Style {
    let variable = &structure.variables[id];
    let is_single = variable.scope == ScopeId::FILE;
    match theme.style {
        // With only one kind of query, there is often nothing to answer.
        _ if variable.notation == Notation::Choice && !is_single => Style::Varied,
        Style::Least | Style::Greatest | Style::Uniform => theme.style,
        Style::Crossed if !is_single => match structure
            .variables_in(variable.scope)
            .position(|each| each == id)
        {
            Some(column) if column % 2 == 1 => Style::Descending,
            _ => Style::Ascending,
        },
        _ if !is_single => theme.style,
        // A single number may well decide the time, as a size does.
        Style::Varied if theme.scale == Scale::AllMaximum => Style::Greatest,
        _ if theme.scale == Scale::AllMaximum => {
            dice.weighted(&[(Style::Greatest, 1), (Style::Uniform, 1)])
        }
        _ => Style::Varied,
    }
}

/// The places of the `members` that are in `allowed`, or of one that is near
/// it.
pub(super) fn indices_within(members: &[i64], allowed: Interval) -> Interval {
    let first = members.partition_point(|&member| i128::from(member) < allowed.low);
    let end = members.partition_point(|&member| i128::from(member) <= allowed.high);
    let last = end.saturating_sub(1);
    Interval::new(first.min(last) as i128, last as i128)
}

impl Mode {
    /// `None` if `style` leaves it open.
    fn of(style: Style) -> Option<Self> {
        /// The mean distance between changes of value.
        const GAP: usize = 12;
        Some(match style {
            Style::Varied => return None,
            Style::Least => Self::Least,
            Style::Greatest => Self::Greatest,
            Style::NearGreatest => Self::NearGreatest,
            Style::Extremes => Self::Extremes,
            Style::LogUniform => Self::LogUniform,
            Style::Few => Self::Few(4),
            Style::Constant => Self::Few(1),
            Style::Sparse => Self::Sparse(GAP),
            Style::Runs => Self::Runs(GAP),
            Style::Walk => Self::Walk,
            Style::Uniform
            | Style::Ties
            | Style::Ascending
            | Style::Descending
            | Style::Crossed
            | Style::Palindrome
            | Style::Periodic => Self::Uniform,
        })
    }

    fn choose(variable: &Variable, dice: &mut Dice) -> Self {
        let gap = 2 + dice.log_up_to(60) as usize;
        if !variable.members.is_empty() {
            return dice.weighted(&[
                (Self::Uniform, 10),
                (Self::Sparse(gap), 5),
                (Self::Runs(gap), 2),
                (Self::Few(1), 1),
                (Self::Few(3), 2),
            ]);
        }
        dice.weighted(&[
            (Self::Uniform, 12),
            (Self::LogUniform, 4),
            (Self::Extremes, 4),
            (Self::Greatest, 2),
            (Self::NearGreatest, 3),
            (Self::Few(1), 1),
            (Self::Few(2), 1),
            (Self::Few(4), 2),
            (Self::Sparse(gap), 1),
            (Self::Runs(gap), 1),
            (Self::Walk, 2),
            (Self::Mixed, 3),
        ])
    }

    /// One that does not depend on earlier values.
    fn simple(dice: &mut Dice) -> Self {
        dice.weighted(&[
            (Self::Uniform, 2),
            (Self::LogUniform, 1),
            (Self::Extremes, 1),
        ])
    }
}

impl Arrangement {
    fn of(style: Style, dice: &mut Dice) -> Self {
        match style {
            Style::Varied => Self::choose(dice),
            Style::Ascending => Self::Ascending,
            Style::Descending => Self::Descending,
            Style::Palindrome => Self::Palindrome,
            Style::Periodic => Self::Periodic(2 + dice.below(3)),
            _ => Self::AsDrawn,
        }
    }

    fn choose(dice: &mut Dice) -> Self {
        let period = 2 + dice.below(3);
        dice.weighted(&[
            (Self::AsDrawn, 24),
            (Self::Ascending, 3),
            (Self::Descending, 2),
            (Self::Palindrome, 1),
            (Self::Periodic(period), 1),
        ])
    }
}
