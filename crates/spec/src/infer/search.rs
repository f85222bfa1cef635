//! A best-first search for the cheapest layout that reads all the examples.
//!
//! A state has described the first lines of each of the smallest examples. It
//! goes on by describing one more line, by opening a `repeat`, or by closing
//! one. The body of a `repeat` describes its first round, and closing it checks
//! the others.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::layout::{
    Cell, Count, Cursor, Example, FIRST_FREE_SLOT, Formula, Layout, Reading, Shape, Slot,
};
use super::{Caution, tags};

/// What each part of a layout costs. The rarer it is in statements, the more.
mod cost {
    pub const SCALAR: u32 = 8;
    pub const BLANK_LINE: u32 = 4;
    pub const ARRAY: u32 = 12;
    pub const REPEAT: u32 = 8;
    pub const WORD_TAGS: u32 = 12;
    /// Lines such as `1 X` and `2 L R` also read as `K B[K]`. Tags are the
    /// safer reading, and an array the more useful one if it can be checked.
    pub const NUMBER_TAGS: u32 = 18;
    pub const NUMBER_TAGS_IF_VALIDATED: u32 = 24;
    /// With no validator, three values that are always three are not an array.
    pub const SHORT_FIXED_ARRAY: u32 = 14;

    // These are added for the length of an array or a `repeat`.
    pub const REUSED_COUNT: u32 = 1;
    pub const OFFSET: u32 = 7;
    pub const MULTIPLE: u32 = 12;
    pub const TWO_COUNTS: u32 = 14;
    pub const POWER: u32 = 20;
    pub const SENTINEL: u32 = 16;
    pub const CONSTANT: u32 = 40;
    pub const UNCOUNTED: u32 = 56;

    /// With a validator, layouts within this of the cheapest are tried too.
    pub const MARGIN: u32 = 16;
}

const MOST_STATES: usize = 40_000;

/// The most lines that are read in one search, for each line of the examples.
const MOST_READINGS: usize = 40;

/// The search works on the smallest examples, up to so many of them and so many
/// lines. The others only check its results.
const WORKING_EXAMPLES: usize = 12;
const WORKING_LINES: usize = 2000;

const MOST_DEPTH: usize = 3;
const MOST_SCALARS_IN_LINE: usize = 10;
const MOST_SCALARS_BEFORE_ARRAY: usize = 3;

/// A count is one of the last so many scalars.
const MOST_COUNTS: usize = 10;

/// How many layouts are kept that describe the same lines.
const MOST_RIVALS: usize = 5;

/// The cheapest first. `examples` must be in order of size.
pub(super) fn layouts(examples: &[Example<'_>], caution: Caution) -> Vec<Layout> {
    let mut lines = 0;
    let small = examples
        .iter()
        .take(WORKING_EXAMPLES)
        .take_while(|example| {
            lines += example.lines.len();
            lines <= WORKING_LINES
        });
    let working = &examples[..small.count().max(1)];
    let all_lines: usize = examples.iter().map(|example| example.lines.len()).sum();
    let search = LayoutSearch {
        all: examples,
        working,
        caution,
        queue: BinaryHeap::new(),
        states: Vec::new(),
        lines_left: MOST_READINGS * all_lines.max(MOST_STATES),
    };
    search.run()
}

struct LayoutSearch<'s, 'a> {
    all: &'s [Example<'a>],
    working: &'s [Example<'a>],
    caution: Caution,
    /// The cost of each waiting state, and its place in `states`.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    states: Vec<State>,
    lines_left: usize,
}

#[derive(Clone, Default)]
struct State {
    cost: u32,
    /// What has been described outside every open block.
    layout: Layout,
    /// The innermost last.
    open: Vec<Block>,
    /// One for each working example.
    cursors: Vec<Cursor>,
    /// The scalars that are in scope.
    visible: Vec<Slot>,
    /// Those that have given a length.
    used: Vec<Slot>,
    next_slot: Slot,
}

#[derive(Clone)]
struct Block {
    count: Count,
    body: Vec<Shape>,
    /// The working examples that go round at least once.
    active: Vec<usize>,
    /// How many scalars were in scope before it.
    visible: usize,
}

impl LayoutSearch<'_, '_> {
    fn run(mut self) -> Vec<Layout> {
        self.push(State {
            cursors: vec![Cursor::default(); self.working.len()],
            next_slot: FIRST_FREE_SLOT,
            ..State::default()
        });
        let wanted = if self.caution == Caution::Validated {
            MOST_RIVALS
        } else {
            1
        };
        let mut found = Vec::new();
        let mut most_cost = u32::MAX;
        let mut rivals: HashMap<Vec<usize>, usize> = HashMap::new();
        while let Some(Reverse((cost, index))) = self.queue.pop() {
            if cost > most_cost || found.len() == wanted || self.lines_left == 0 {
                break;
            }
            let state = std::mem::take(&mut self.states[index]);
            if state.open.is_empty() && self.is_at_end(&state) {
                if let Some(layout) = self.checked_on_all(state.layout) {
                    found.push(layout);
                    most_cost = most_cost.min(cost + cost::MARGIN);
                }
                continue;
            }
            if state.open.is_empty() {
                let count = rivals
                    .entry(state.cursors.iter().map(|each| each.line).collect())
                    .or_default();
                *count += 1;
                if *count > MOST_RIVALS {
                    continue;
                }
            }
            self.close_block(&state);
            if self.states.len() < MOST_STATES && self.has_room_for_rounds(&state) {
                self.add_line(&state);
                self.open_block(&state);
            }
        }
        found
    }

    fn push(&mut self, state: State) {
        self.queue.push(Reverse((state.cost, self.states.len())));
        self.states.push(state);
    }

    fn is_at_end(&self, state: &State) -> bool {
        let mut active = self.active(state).into_iter();
        active.all(|each| self.working[each].lines_after(&state.cursors[each]) == 0)
    }

    fn active(&self, state: &State) -> Vec<usize> {
        match state.open.last() {
            Some(block) => block.active.clone(),
            None => (0..self.working.len()).collect(),
        }
    }

    /// Whether the body of the innermost block can grow, and still leave lines
    /// for its later rounds.
    fn has_room_for_rounds(&self, state: &State) -> bool {
        let Some(Block {
            count: Count::Times(formula),
            body,
            active,
            ..
        }) = state.open.last()
        else {
            return !self.is_at_end(state);
        };
        let lines = body
            .iter()
            .filter(|shape| !matches!(shape, Shape::Repeat(..)))
            .count()
            .max(1);
        !self.is_at_end(state)
            && active.iter().all(|&each| {
                let cursor = &state.cursors[each];
                let later = formula.value(cursor).unwrap_or(1) - 1;
                later * lines <= self.working[each].lines_after(cursor)
            })
    }

    fn checked_on_all(&mut self, layout: Layout) -> Option<Layout> {
        let lines: usize = self.all.iter().map(|example| example.lines.len()).sum();
        self.lines_left = self.lines_left.saturating_sub(lines);
        Layout::reading(layout.shapes, self.all).filter(|layout| tags::are_likely(&layout.tags))
    }

    fn add_line(&mut self, state: &State) {
        let first = self.active(state)[0];
        let line = self.working[first].line(state.cursors[first].line);
        if line.width <= MOST_SCALARS_IN_LINE {
            let cells = (0..line.width).map(|index| Cell::Scalar(state.next_slot + index));
            self.try_line(
                state,
                cells.collect(),
                if line.width == 0 { cost::BLANK_LINE } else { 0 },
            );
        }
        for before in 0..=MOST_SCALARS_BEFORE_ARRAY.min(line.width) {
            self.add_array_lines(state, before);
        }

        if state.open.last().is_some_and(|block| block.body.is_empty())
            && state.layout.tags.is_empty()
        {
            let is_word = line.text.first().is_some_and(|byte| !byte.is_ascii_digit());
            let cost = match self.caution {
                _ if is_word => cost::WORD_TAGS,
                Caution::ExamplesOnly => cost::NUMBER_TAGS,
                Caution::Validated => cost::NUMBER_TAGS_IF_VALIDATED,
            };
            if let Some(next) = self.after(state, Shape::Tagged, cost) {
                self.close_block(&next);
            }
        }
    }

    /// Lines with an array that has so many scalars `before` it.
    fn add_array_lines(&mut self, state: &State, before: usize) {
        let active = self.active(state);
        let lines = active
            .iter()
            .map(|&each| self.working[each].line(state.cursors[each].line));
        let widths: Vec<usize> = lines.clone().map(|line| line.width).collect();
        let is_fixed = widths.iter().all(|&width| width == widths[0]);
        if is_fixed && widths[0] == before {
            return;
        }
        let scalars = state.next_slot..state.next_slot + before;
        let mut cursor = state.cursors[active[0]].clone();
        for (slot, token) in scalars
            .clone()
            .zip(lines.take(1).flat_map(|line| line.tokens()))
        {
            cursor.record(slot, token);
        }
        let counts: Vec<Slot> = state
            .visible
            .iter()
            .copied()
            .chain(scalars.clone())
            .collect();

        let mut lengths: Vec<(Option<Formula>, u32)> = Vec::new();
        for (formula, cost) in formulas(&counts, &state.used) {
            lengths.push((Some(formula), cost));
        }
        if before == 0 && widths[0] > MOST_SCALARS_IN_LINE {
            lengths.push((Some(Formula::Constant(widths[0] as i64)), cost::CONSTANT));
        }
        let is_in_counted_lists = state.open.iter().all(|block| match block.count {
            Count::Times(formula) => !formula.slots().is_empty(),
            Count::UntilLine(_) => true,
            Count::UntilEnd => false,
        });
        // Lines of any width, in any number, would fit any input.
        let may_vary = !is_fixed || !state.open.is_empty();
        if self.may_leave_uncounted(state) && is_in_counted_lists && may_vary && before == 0 {
            lengths.push((None, cost::UNCOUNTED));
        }

        let is_doubtful =
            is_fixed && widths[0] <= before + 3 && self.caution == Caution::ExamplesOnly;
        // A count in the same round may well differ in later rounds.
        let own = state
            .open
            .last()
            .map_or(&[][..], |block| &counts[block.visible..]);
        for (length, cost) in lengths {
            let is_own =
                length.is_some_and(|formula| formula.slots().iter().any(|slot| own.contains(slot)));
            let extra = if is_doubtful && !is_own {
                cost::SHORT_FIXED_ARRAY
            } else {
                0
            };
            let taken = length.map_or(Some(widths[0]), |formula| formula.value(&cursor));
            // One scalar may follow the array.
            let Some(after @ 0..=1) = taken.and_then(|taken| widths[0].checked_sub(before + taken))
            else {
                continue;
            };
            let mut cells: Vec<Cell> = scalars.clone().map(Cell::Scalar).collect();
            cells.push(Cell::Array(scalars.end, length));
            cells.extend((after == 1).then_some(Cell::Scalar(scalars.end + 1)));
            self.try_line(state, cells, cost + extra + after as u32 * cost::OFFSET);
        }
    }

    /// A list that follows a number probably has its length from that number,
    /// by a rule that is not known. Ignoring that would make illegal inputs.
    fn may_leave_uncounted(&self, state: &State) -> bool {
        let mut numbers = state
            .visible
            .iter()
            .filter_map(|&slot| state.cursors[0].number(slot));
        self.caution == Caution::Validated || numbers.next().is_none()
    }

    fn try_line(&mut self, state: &State, cells: Vec<Cell>, extra_cost: u32) {
        let Some(mut next) = self.after(state, Shape::Line(cells.clone()), extra_cost) else {
            return;
        };
        next.next_slot += cells.len();
        for cell in cells {
            match cell {
                Cell::Scalar(slot) => {
                    next.visible.push(slot);
                    next.cost += cost::SCALAR;
                }
                Cell::Array(_, length) => {
                    next.used
                        .extend(length.into_iter().flat_map(Formula::slots));
                    next.cost += cost::ARRAY;
                }
            }
        }
        self.push(next);
    }

    /// The state after `shape`, if that fits and reads something.
    fn after(&self, state: &State, shape: Shape, cost: u32) -> Option<State> {
        let mut next = state.clone();
        let mut has_read = false;
        for each in self.active(state) {
            let mut reading = Reading {
                example: &self.working[each],
                cursor: &mut next.cursors[each],
                tags: &mut next.layout.tags,
                sink: None,
            };
            reading.block(std::slice::from_ref(&shape))?;
            has_read |= next.cursors[each].line > state.cursors[each].line;
        }
        next.cost += cost;
        next.innermost().push(shape);
        has_read.then_some(next)
    }

    fn open_block(&mut self, state: &State) {
        if state.open.len() == MOST_DEPTH {
            return;
        }
        let mut counts: Vec<(Count, u32)> = Vec::new();
        for (formula, cost) in formulas(&state.visible, &state.used) {
            counts.push((Count::Times(formula), cost));
        }
        if state.open.is_empty() {
            let example = &self.working[0];
            let rest = example.lines_after(&state.cursors[0]);
            counts.push((Count::Times(Formula::Constant(rest as i64)), cost::CONSTANT));
            let last = example
                .lines
                .last()
                .filter(|line| is_like_sentinel(line.text));
            counts.extend(last.map(|line| (Count::UntilLine(line.text.into()), cost::SENTINEL)));
            if self.may_leave_uncounted(state) {
                counts.push((Count::UntilEnd, cost::UNCOUNTED));
            }
        }
        for (count, cost) in counts {
            if let Some(next) = self.inside(state, count, cost) {
                self.push(next);
            }
        }
    }

    fn inside(&self, state: &State, count: Count, cost: u32) -> Option<State> {
        let mut active = Vec::new();
        for each in self.active(state) {
            if count.goes_on(0, &self.working[each], &state.cursors[each])? {
                active.push(each);
            }
        }
        if active.is_empty() {
            return None;
        }
        let mut next = state.clone();
        next.cost += cost::REPEAT + cost;
        if let Count::Times(formula) = count {
            next.used.extend(formula.slots());
        }
        next.open.push(Block {
            count,
            body: Vec::new(),
            active,
            visible: state.visible.len(),
        });
        self.has_room_for_rounds(&next).then_some(next)
    }

    fn close_block(&mut self, state: &State) {
        if state.open.last().is_none_or(|block| block.body.is_empty()) {
            return;
        }
        let mut next = state.clone();
        let Some(block) = next.open.pop() else {
            return;
        };
        for each in self.active(&next) {
            let mut reading = Reading {
                example: &self.working[each],
                cursor: &mut next.cursors[each],
                tags: &mut next.layout.tags,
                sink: None,
            };
            let done = usize::from(block.active.contains(&each));
            let outcome = reading.rounds(&block.count, &block.body, done);
            let lines_read = next.cursors[each].line - state.cursors[each].line;
            self.lines_left = self.lines_left.saturating_sub(lines_read);
            if outcome.is_none() {
                return;
            }
        }
        next.visible.truncate(block.visible);
        next.innermost()
            .push(Shape::Repeat(block.count, block.body));
        self.push(next);
    }
}

impl State {
    fn innermost(&mut self) -> &mut Vec<Shape> {
        match self.open.last_mut() {
            Some(block) => &mut block.body,
            None => &mut self.layout.shapes,
        }
    }
}

/// Each with its cost.
fn formulas(scalars: &[Slot], used: &[Slot]) -> Vec<(Formula, u32)> {
    const LINEAR: [(i64, i64, u32); 8] = [
        (1, 0, 0),
        (1, -1, cost::OFFSET),
        (1, 1, cost::OFFSET + 2),
        (2, 0, cost::MULTIPLE),
        (3, 0, cost::MULTIPLE + cost::OFFSET),
        (1, -2, 3 * cost::OFFSET),
        (2, -1, cost::MULTIPLE + cost::OFFSET),
        (2, 1, cost::MULTIPLE + cost::OFFSET),
    ];
    let scalars = &scalars[scalars.len().saturating_sub(MOST_COUNTS)..];
    let mut all = Vec::new();
    for (index, &slot) in scalars.iter().enumerate() {
        let reuse = if used.contains(&slot) {
            cost::REUSED_COUNT
        } else {
            0
        };
        for (factor, offset, cost) in LINEAR {
            all.push((
                Formula::Linear {
                    slot,
                    factor,
                    offset,
                },
                cost + reuse,
            ));
        }
        all.push((Formula::PowerOfTwo(slot), cost::POWER));
        all.push((Formula::Product(slot, slot), cost::POWER));
        for &earlier in &scalars[..index] {
            all.push((Formula::Sum(earlier, slot), cost::TWO_COUNTS));
            all.push((Formula::Product(earlier, slot), cost::TWO_COUNTS));
        }
    }
    all
}

/// Such as `0 0`, `-1`, `#` and `END`.
fn is_like_sentinel(line: &[u8]) -> bool {
    let mut tokens = line.split(|&byte| byte == b' ');
    let is_word = [&b"end"[..], b"#", b"*", b"."]
        .iter()
        .any(|word| line.eq_ignore_ascii_case(word));
    is_word || tokens.all(|token| matches!(token, b"0" | b"-1"))
}
