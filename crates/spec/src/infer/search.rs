//! A best-first search for the cheapest layout that reads all the examples.
//!
//! A state has described the first lines of each of the smallest examples. It
//! goes on by describing one more line, by opening a `repeat`, or by closing
//! one. The body of a `repeat` describes its first round, and closing it checks
//! the others.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::layout::{
    Cell, Count, Cursor, Example, FIRST_FREE_SLOT, Formula, Layout, Line, Reading, Shape, Slot,
};
use super::{Caution, cost, tags};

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
const SHORT_ARRAY: usize = 3;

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

impl<'a> LayoutSearch<'_, 'a> {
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
        let first = self.next_line(state, active[0]);
        let is_fixed = active
            .iter()
            .all(|&each| self.next_line(state, each).width == first.width);
        if is_fixed && first.width == before {
            return;
        }
        let scalars = state.next_slot..state.next_slot + before;
        let mut cursor = state.cursors[active[0]].clone();
        for (slot, token) in scalars.clone().zip(first.tokens()) {
            cursor.record(slot, token);
        }

        let mut lengths = self.stated_lengths(
            state,
            scalars.clone(),
            is_fixed && first.width <= before + SHORT_ARRAY,
        );
        if before == 0 && first.width > MOST_SCALARS_IN_LINE {
            lengths.push((Some(Formula::Constant(first.width as i64)), cost::CONSTANT));
        }
        if before == 0 && self.may_take_rest_of_line(state, is_fixed) {
            lengths.push((None, cost::UNCOUNTED));
        }
        for (length, cost) in lengths {
            let taken = length.map_or(Some(first.width), |formula| formula.value(&cursor));
            let mut cells: Vec<Cell> = scalars.clone().map(Cell::Scalar).collect();
            cells.push(Cell::Array(scalars.end, length));
            match taken.and_then(|taken| first.width.checked_sub(before + taken)) {
                Some(0) => self.try_line(state, cells, cost),
                Some(1) => {
                    cells.push(Cell::Scalar(scalars.end + 1));
                    self.try_line(state, cells, cost + cost::OFFSET);
                }
                _ => {}
            }
        }
    }

    fn next_line(&self, state: &State, example: usize) -> Line<'a> {
        self.working[example].line(state.cursors[example].line)
    }

    /// The lengths, each with its cost, that an array could have from the
    /// visible scalars and from the `new` ones on its line.
    fn stated_lengths(
        &self,
        state: &State,
        new: Range<Slot>,
        is_short_and_fixed: bool,
    ) -> Vec<(Option<Formula>, u32)> {
        let counts: Vec<Slot> = state.visible.iter().copied().chain(new).collect();
        let is_doubtful = is_short_and_fixed && self.caution == Caution::ExamplesOnly;
        // A count in the same round may well differ in later rounds.
        let in_round = &counts[state
            .open
            .last()
            .map_or(counts.len(), |block| block.visible)..];
        let mut lengths = Vec::new();
        for (formula, mut cost) in formulas(&counts, &state.used) {
            if is_doubtful && !formula.slots().iter().any(|slot| in_round.contains(slot)) {
                cost += cost::SHORT_FIXED_ARRAY;
            }
            lengths.push((Some(formula), cost));
        }
        lengths
    }

    /// Lines of any width, in any number, would fit any input.
    fn may_take_rest_of_line(&self, state: &State, is_fixed: bool) -> bool {
        let is_counted = state.open.iter().all(|block| match block.count {
            Count::Times(formula) => !formula.slots().is_empty(),
            Count::UntilLine(_) => true,
            Count::UntilEnd => false,
        });
        let may_vary = !is_fixed || !state.open.is_empty();
        is_counted && may_vary && self.may_leave_uncounted(state)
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
    /// Each factor, with the offsets that statements use with it.
    const LINEAR: [(i64, &[i64]); 3] = [(1, &[0, -1, 1, -2]), (2, &[0, -1, 1]), (3, &[0])];
    let scalars = &scalars[scalars.len().saturating_sub(MOST_COUNTS)..];
    let mut all = Vec::new();
    for (index, &slot) in scalars.iter().enumerate() {
        let reuse = if used.contains(&slot) {
            cost::REUSED_COUNT
        } else {
            0
        };
        for (factor, offsets) in LINEAR {
            for &offset in offsets {
                let formula = Formula::Linear {
                    slot,
                    factor,
                    offset,
                };
                all.push((formula, cost::of_linear(factor, offset) + reuse));
            }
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
