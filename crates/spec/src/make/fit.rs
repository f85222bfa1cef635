//! Meeting the rules that give no bound: assertions, `distinct` and `matched`.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::assembly::{Assembly, Group, ValueSource};
use crate::input::{Multiset, Row};
use crate::model::{Interval, Matching, VariableId};

// The tries for one row: first near its value, then anywhere at random, and
// then one value after another.
const NEIGHBOURS: i128 = 3;
const DRAWS: usize = 24;
const SCANNED: usize = 4096;

/// How many more values may be tried for a column. This keeps the time linear
/// when no value fits.
pub(super) struct Effort(usize);

impl Effort {
    pub fn for_rows(rows: usize) -> Self {
        Self(DRAWS * rows + 2 * SCANNED)
    }

    fn spend(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

/// The state of a search for values within one group.
struct Fitting<'a> {
    variable: VariableId,
    /// Digests of the keys in the rows so far. A collision only costs a try.
    taken: HashSet<u64>,
    /// Where scanning stopped. Going on from there fills a range in linear
    /// time.
    cursor: Option<i128>,
    effort: &'a mut Effort,
}

/// A row whose value has to be replaced.
#[derive(Clone, Copy)]
struct Misfit {
    row: usize,
    /// The value that it had.
    wanted: i128,
    allowed: Interval,
}

impl Assembly<'_> {
    /// Replaces each value that breaks an assertion or repeats a key, if it can
    /// find another.
    pub(super) fn fit(&mut self, group: &Group, source: &ValueSource<'_>, effort: &mut Effort) {
        let variable = group.variable;
        let guide = self.guide(variable);
        if guide.assertions.is_empty() && guide.keys.is_empty() {
            return;
        }
        let mut search = Fitting {
            variable,
            taken: HashSet::default(),
            cursor: None,
            effort,
        };
        for row in group.rows.clone() {
            let wanted = self.input.columns[variable][row];
            if !self.fits(&search, row) {
                let allowed = self.allowed(group, row);
                let window = match source {
                    ValueSource::Sizes(sampler) => sampler.window(allowed),
                    ValueSource::Values(_) => allowed,
                };
                if !self.replace(&mut search, row, allowed, window) {
                    self.input.columns[variable][row] = wanted;
                }
            }
            search.taken.extend(self.digests(variable, row));
        }
    }

    /// Whether it found a value for `row`. Random tries stay in `window`.
    fn replace(
        &mut self,
        search: &mut Fitting<'_>,
        row: usize,
        allowed: Interval,
        window: Interval,
    ) -> bool {
        let wanted = i128::from(self.input.columns[search.variable][row]);
        let misfit = Misfit {
            row,
            wanted,
            allowed,
        };
        self.try_neighbours(search, misfit)
            || self.try_draws(search, misfit, window)
            || self.scan(search, misfit)
    }

    /// Those of the wanted value, and then those of the value in the row before.
    fn try_neighbours(&mut self, search: &mut Fitting<'_>, misfit: Misfit) -> bool {
        let Misfit { row, wanted, .. } = misfit;
        let column = &self.input.columns[search.variable];
        let previous = row.checked_sub(1).map_or(wanted, |row| column[row].into());
        let neighbours = (1..=NEIGHBOURS).flat_map(|gap| [wanted - gap, wanted + gap]);
        let mut values = neighbours.chain([previous + 1, previous - 1]);
        values.any(|value| self.try_value(search, misfit, value))
    }

    fn try_draws(&mut self, search: &mut Fitting<'_>, misfit: Misfit, window: Interval) -> bool {
        for _ in 0..DRAWS {
            let gap = self.dice.log_up_to(window.width());
            let near = if self.dice.one_in(2) {
                misfit.wanted + gap
            } else {
                misfit.wanted - gap
            };
            let value = if window.contains(near) {
                near
            } else {
                self.dice.within(window)
            };
            if self.try_value(search, misfit, value) {
                return true;
            }
        }
        false
    }

    fn scan(&mut self, search: &mut Fitting<'_>, misfit: Misfit) -> bool {
        let Misfit {
            wanted, allowed, ..
        } = misfit;
        for _ in 0..=allowed.width().min(SCANNED as i128) {
            let next = search.cursor.unwrap_or(wanted) + 1;
            let value = if allowed.contains(next) {
                next
            } else {
                allowed.low
            };
            search.cursor = Some(value);
            if self.try_value(search, misfit, value) {
                return true;
            }
            if search.effort.0 == 0 {
                break;
            }
        }
        false
    }

    fn try_value(&mut self, search: &mut Fitting<'_>, misfit: Misfit, value: i128) -> bool {
        let Misfit { row, allowed, .. } = misfit;
        if !allowed.contains(value) || !search.effort.spend() {
            return false;
        }
        self.input.columns[search.variable][row] =
            self.nearest(search.variable, allowed, value as i64);
        self.fits(search, row)
    }

    fn fits(&self, search: &Fitting<'_>, index: usize) -> bool {
        let row = Row::new(self.spec.structure.scope_of(search.variable), index);
        let mut assertions = self.guide(search.variable).assertions.iter();
        let is_asserted = assertions.all(|(left, comparison, right)| {
            comparison.holds(
                self.input.evaluate(left, row),
                self.input.evaluate(right, row),
            )
        });
        is_asserted
            && self
                .digests(search.variable, index)
                .all(|digest| !search.taken.contains(&digest))
    }

    /// One for each key that ends with `variable`.
    fn digests(&self, variable: VariableId, row: usize) -> impl Iterator<Item = u64> {
        let keys = self.guide(variable).keys.iter().enumerate();
        keys.map(move |(index, columns)| {
            let mut hasher = FixedState::default().build_hasher();
            hasher.write_usize(index);
            for &column in columns {
                hasher.write_i64(self.input.columns[column][row]);
            }
            hasher.finish()
        })
    }

    /// Gives each taker the key of some giver that is still there.
    pub(super) fn take_from_givers(&mut self, matching: &Matching) {
        let Some([given, taken]) = matching.keys else {
            return;
        };
        let list = self.spec.structure.parent(matching.taker);
        for group in self.input.groups(list).collect::<Vec<_>>() {
            let mut present = Multiset::default();
            // It has every key that is present, and may have others.
            let mut bag = Vec::new();
            for row in group {
                for giver in self.input.group(matching.giver, row) {
                    let key = self.input.columns[given][giver];
                    present.add(key);
                    bag.push(key);
                }
                for taker in self.input.group(matching.taker, row) {
                    let key = &mut self.input.columns[taken][taker];
                    while !present.take(*key) && !bag.is_empty() {
                        *key = bag.swap_remove(self.dice.below(bag.len()));
                    }
                }
            }
        }
    }
}
