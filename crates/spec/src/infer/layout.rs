//! A layout before its values have names or kinds, and reading an example by
//! it.

use crate::decimal::Decimal;
use crate::input;

/// The number of a variable.
pub(super) type Slot = usize;

pub(super) const MOST_TAGS: usize = 8;

/// The most values after a tag.
const MOST_ARITY: usize = 6;

/// The slots of all alternatives come first, since it is only while reading
/// that the tags turn up.
pub(super) const FIRST_FREE_SLOT: Slot = MOST_TAGS * MOST_ARITY;

pub(super) struct Example<'a> {
    pub text: &'a [u8],
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    /// How many tokens it has.
    pub width: usize,
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub shapes: Vec<Shape>,
    pub tags: Vec<Tag>,
}

#[derive(Clone)]
pub(super) enum Shape {
    Line(Vec<Cell>),
    Repeat(Count, Vec<Shape>),
    /// A line that starts with one of the layout's tags.
    Tagged,
}

#[derive(Clone)]
pub(super) enum Cell {
    Scalar(Slot),
    /// With no length, it takes the rest of the line.
    Array(Slot, Option<Formula>),
}

#[derive(Clone)]
pub(super) enum Count {
    Times(Formula),
    UntilLine(Vec<u8>),
    UntilEnd,
}

#[derive(Clone, Copy)]
pub(super) enum Formula {
    Constant(i64),
    Linear {
        slot: Slot,
        factor: i64,
        offset: i64,
    },
    Sum(Slot, Slot),
    Product(Slot, Slot),
    PowerOfTwo(Slot),
}

#[derive(Clone)]
pub(super) struct Tag {
    pub text: Vec<u8>,
    pub arity: usize,
    /// How many lines have had it.
    pub uses: usize,
}

/// How far an example has been read.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    pub line: usize,
    /// The latest value of each scalar that is a whole number.
    pub numbers: Vec<Option<i64>>,
}

/// Is given each token with its slot and its line.
pub(super) type Sink<'s, 'a> = &'s mut dyn FnMut(Slot, &'a [u8], Line<'a>, &Cursor);

pub(super) struct Reading<'r, 'a> {
    pub example: &'r Example<'a>,
    pub cursor: &'r mut Cursor,
    pub tags: &'r mut Vec<Tag>,
    /// With none, the elements of arrays are only counted.
    pub sink: Option<Sink<'r, 'a>>,
}

impl<'a> Example<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let lines = text
            .trim_ascii_end()
            .split_inclusive(|&byte| byte == b'\n')
            .map(|text| Line {
                text: text.trim_ascii_end(),
                width: input::tokens(text).count(),
            });
        Self {
            text,
            lines: lines.collect(),
        }
    }

    /// Past the end, it is empty.
    pub fn line(&self, index: usize) -> Line<'a> {
        self.lines.get(index).copied().unwrap_or_default()
    }

    pub fn lines_after(&self, cursor: &Cursor) -> usize {
        self.lines.len().saturating_sub(cursor.line)
    }
}

impl<'a> Line<'a> {
    pub fn tokens(self) -> impl Iterator<Item = &'a [u8]> {
        input::tokens(self.text)
    }
}

impl Layout {
    /// The layout of these `shapes`, if it reads all the `examples`.
    pub fn reading(shapes: Vec<Shape>, examples: &[Example<'_>]) -> Option<Self> {
        let mut tags = Vec::new();
        for example in examples {
            let mut reading = Reading {
                example,
                cursor: &mut Cursor::default(),
                tags: &mut tags,
                sink: None,
            };
            reading.whole(&shapes)?;
        }
        Some(Self { shapes, tags })
    }
}

impl Tag {
    /// The slots of the values after the tag that has this `index`.
    pub fn slots(&self, index: usize) -> std::ops::Range<Slot> {
        index * MOST_ARITY..index * MOST_ARITY + self.arity
    }
}

impl Formula {
    /// `None` unless it is a count.
    pub fn value(self, cursor: &Cursor) -> Option<usize> {
        let value = match self {
            Self::Constant(value) => value,
            Self::Linear {
                slot,
                factor,
                offset,
            } => cursor
                .number(slot)?
                .checked_mul(factor)?
                .checked_add(offset)?,
            Self::Sum(first, second) => {
                cursor.number(first)?.checked_add(cursor.number(second)?)?
            }
            Self::Product(first, second) => {
                cursor.number(first)?.checked_mul(cursor.number(second)?)?
            }
            Self::PowerOfTwo(slot) => 2_i64.checked_pow(cursor.number(slot)?.try_into().ok()?)?,
        };
        value.try_into().ok()
    }

    pub fn slots(self) -> Vec<Slot> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Linear { slot, .. } | Self::PowerOfTwo(slot) => vec![slot],
            Self::Sum(first, second) | Self::Product(first, second) => vec![first, second],
        }
    }
}

impl Count {
    /// Whether there is another round after so many are `done`. `None` if the
    /// example does not fit.
    pub fn goes_on(&self, done: usize, example: &Example<'_>, cursor: &Cursor) -> Option<bool> {
        let has_lines = example.lines_after(cursor) > 0;
        match self {
            Self::Times(formula) => {
                let count = formula.value(cursor)?;
                (count <= example.lines.len()).then_some(done < count)
            }
            Self::UntilLine(sentinel) => {
                has_lines.then(|| example.line(cursor.line).text != sentinel)
            }
            Self::UntilEnd => Some(has_lines),
        }
    }
}

impl Cursor {
    pub fn number(&self, slot: Slot) -> Option<i64> {
        *self.numbers.get(slot)?
    }

    pub fn record(&mut self, slot: Slot, token: &[u8]) {
        if self.numbers.len() <= slot {
            self.numbers.resize(slot + 1, None);
        }
        self.numbers[slot] = Decimal::from_token(token).and_then(|number| number.units_at(0));
    }
}

/// Each method gives `None` if the example does not fit.
impl<'a> Reading<'_, 'a> {
    pub fn whole(&mut self, shapes: &[Shape]) -> Option<()> {
        self.block(shapes)?;
        (self.example.lines_after(self.cursor) == 0).then_some(())
    }

    pub fn block(&mut self, shapes: &[Shape]) -> Option<()> {
        shapes.iter().try_for_each(|shape| match shape {
            Shape::Line(cells) => self.line(cells),
            Shape::Repeat(count, body) => self.rounds(count, body, 0),
            Shape::Tagged => self.tagged(),
        })
    }

    /// Reads the rest of a `repeat`, after so many rounds are `done`.
    pub fn rounds(&mut self, count: &Count, body: &[Shape], mut done: usize) -> Option<()> {
        while count.goes_on(done, self.example, self.cursor)? {
            let start = self.cursor.line;
            self.block(body)?;
            if self.cursor.line == start {
                return None;
            }
            done += 1;
        }
        self.cursor.line += usize::from(matches!(count, Count::UntilLine(_)));
        Some(())
    }

    fn line(&mut self, cells: &[Cell]) -> Option<()> {
        let line = self.example.line(self.cursor.line);
        let mut tokens = line.tokens();
        let mut left = line.width;
        for (index, cell) in cells.iter().enumerate() {
            let (slot, count) = match *cell {
                Cell::Scalar(slot) => (slot, 1),
                Cell::Array(slot, Some(length)) => (slot, length.value(self.cursor)?),
                Cell::Array(slot, None) => (slot, left),
            };
            left = left.checked_sub(count)?;
            let is_scalar = matches!(cell, Cell::Scalar(_));
            if !is_scalar && self.sink.is_none() && index + 1 == cells.len() {
                break;
            }
            for token in tokens.by_ref().take(count) {
                if is_scalar {
                    self.cursor.record(slot, token);
                }
                self.give(slot, token, line);
            }
        }
        // As in a spec, a line with no value need not be there.
        let is_missing = left == line.width && left > 0 && !cells.is_empty();
        if is_missing {
            return Some(());
        }
        self.cursor.line += 1;
        (left == 0).then_some(())
    }

    fn tagged(&mut self) -> Option<()> {
        let line = self.example.line(self.cursor.line);
        let mut tokens = line.tokens();
        let text = tokens.next()?;
        let arity = line.width - 1;
        let index = self
            .tags
            .iter()
            .position(|tag| tag.text == text)
            .unwrap_or(self.tags.len());
        if index == self.tags.len() && index < MOST_TAGS && arity <= MOST_ARITY {
            self.tags.push(Tag {
                text: text.into(),
                arity,
                uses: 0,
            });
        }
        let tag = self.tags.get_mut(index).filter(|tag| tag.arity == arity)?;
        tag.uses += 1;
        for (slot, token) in tag.slots(index).zip(tokens) {
            self.give(slot, token, line);
        }
        self.cursor.line += 1;
        Some(())
    }

    fn give(&mut self, slot: Slot, token: &'a [u8], line: Line<'a>) {
        if let Some(sink) = &mut self.sink {
            sink(slot, token, line, self.cursor);
        }
    }
}
