//! The sizes that maps are drawn from.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use jailbreak_core::{Map, contest};

use crate::{Dice, ParseError};

/// A range of heights and a range of widths. The default is the contest's,
/// `2-100`.
///
/// It parses from `100` (square), `30x50` (rows by columns), `2-20` (each side
/// drawn from the range) and `2-5x100` (a range for each side).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    heights: RangeInclusive<usize>,
    widths: RangeInclusive<usize>,
}

impl Size {
    /// `None` if a range is empty, or reaches under 2 or over
    /// [`Map::MAX_SIDE`].
    pub fn new(heights: RangeInclusive<usize>, widths: RangeInclusive<usize>) -> Option<Self> {
        let is_sound = |sides: &RangeInclusive<usize>| {
            !sides.is_empty() && *sides.start() >= 2 && *sides.end() <= Map::MAX_SIDE
        };
        (is_sound(&heights) && is_sound(&widths)).then_some(Self { heights, widths })
    }

    /// The least height and the least width.
    pub fn smallest(&self) -> (usize, usize) {
        (*self.heights.start(), *self.widths.start())
    }

    /// The greatest height and the greatest width.
    pub fn largest(&self) -> (usize, usize) {
        (*self.heights.end(), *self.widths.end())
    }

    /// The height and width of the map whose own seed is `seed`.
    ///
    /// Faults gather at the limits, so each end of a range gets an eighth of
    /// the draws beyond its even share.
    pub fn draw(&self, seed: u64) -> (usize, usize) {
        let mut dice = Dice::new(seed, "size");
        let mut side = |sides: &RangeInclusive<usize>| match dice.below(8) {
            0 => *sides.start(),
            1 => *sides.end(),
            _ => dice.within(sides.clone()),
        };
        (side(&self.heights), side(&self.widths))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self {
            heights: contest::SIDES,
            widths: contest::SIDES,
        }
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let range = |part: &str| {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            Some(low.trim().parse().ok()?..=high.trim().parse().ok()?)
        };
        let (heights, widths) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (heights, widths) = range(heights).zip(range(widths)).ok_or_else(|| {
            ParseError("a size is `100`, `30x50` (rows by columns) or `2-20`".into())
        })?;
        Self::new(heights, widths).ok_or_else(|| {
            ParseError(format!(
                "sides are 2 to {}, and a range gives its low end first",
                Map::MAX_SIDE
            ))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |sides: &RangeInclusive<usize>| match (sides.start(), sides.end()) {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}-{high}"),
        };
        if self.heights == self.widths {
            f.write_str(&text(&self.heights))
        } else {
            write!(f, "{}x{}", text(&self.heights), text(&self.widths))
        }
    }
}
