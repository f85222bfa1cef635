//! What a setter's version of the problem allows.

use std::fmt;
use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use jailbreak_core::contest::{Rules, Violation};
use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Cell, Map, Solver, contest};
use jailbreak_gen::{Size, edit};
use jailbreak_harness::text::counted;
use jailbreak_package::SetConstraints;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::test_file::TestFile;

/// The default is the contest's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constraints {
    #[serde(serialize_with = "size_as_text", deserialize_with = "size_from_text")]
    pub size: Size,
    /// The most in one file.
    #[serde(deserialize_with = "count_of_cases")]
    pub cases: usize,
    /// Whether a map may have a sealed pocket.
    pub pockets: bool,
}

fn size_as_text<S: Serializer>(size: &Size, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(size)
}

fn size_from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Size, D::Error> {
    let text = String::deserialize(deserializer)?;
    text.parse().map_err(D::Error::custom)
}

fn count_of_cases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let most = usize::from(Constraints::MOST_CASES);
    let cases = usize::deserialize(deserializer)?;
    if !(1..=most).contains(&cases) {
        return Err(D::Error::custom(format!("cases must be 1 to {most}")));
    }
    Ok(cases)
}

impl Default for Constraints {
    fn default() -> Self {
        Self {
            size: Size::default(),
            cases: contest::MAX_CASES,
            pockets: true,
        }
    }
}

impl Constraints {
    /// The most that [`Self::cases`] can be.
    pub const MOST_CASES: u16 = 10_000;

    pub(crate) fn heights(&self) -> RangeInclusive<usize> {
        self.size.smallest().0..=self.size.largest().0
    }

    pub(crate) fn widths(&self) -> RangeInclusive<usize> {
        self.size.smallest().1..=self.size.largest().1
    }

    #[must_use]
    pub(crate) fn with_cases(&self, cases: usize) -> Self {
        Self {
            cases,
            ..self.clone()
        }
    }

    /// The allowed size that is nearest to this one.
    pub(crate) fn clamp(&self, (height, width): (usize, usize)) -> (usize, usize) {
        let (least_height, least_width) = self.size.smallest();
        let (most_height, most_width) = self.size.largest();
        (
            height.clamp(least_height, most_height),
            width.clamp(least_width, most_width),
        )
    }

    /// Those of its sizes that the contest allows too, if there are any.
    pub fn contest_sizes(&self) -> Option<Size> {
        let longest = *contest::SIDES.end();
        let (least_height, least_width) = self.size.smallest();
        let (most_height, most_width) = self.size.largest();
        Size::new(
            least_height..=most_height.min(longest),
            least_width..=most_width.min(longest),
        )
    }

    /// Whether the known faults can be tried at all. They are simulated only up
    /// to the contest's size.
    pub fn allows_known_faults(&self) -> bool {
        self.contest_sizes().is_some()
    }

    pub(crate) fn has_size_of(&self, map: &Map) -> bool {
        self.heights().contains(&map.height()) && self.widths().contains(&map.width())
    }

    pub fn allows(&self, map: &Map) -> bool {
        self.allows_layout(map) && Bitboard::new().solve(map).is_ok()
    }

    pub fn allows_file(&self, test: &TestFile) -> bool {
        let is_anyone_trapped = test.answers.iter().any(|&answer| answer < 0);
        test.maps.len() <= self.cases
            && !is_anyone_trapped
            && test.maps.iter().all(|map| self.allows_layout(map))
    }

    /// Whether `map` is allowed, provided that its prisoners can get out.
    fn allows_layout(&self, map: &Map) -> bool {
        self.has_size_of(map) && (self.pockets || edit::pockets(map).is_empty())
    }

    /// `map` with its pockets walled up, if they are not allowed. The answer
    /// stays.
    pub(crate) fn without_banned_pockets(&self, map: Map) -> Map {
        if self.pockets {
            return map;
        }
        without_pockets(&map).unwrap_or(map)
    }

    /// `map`, turned and padded with floor as far as it takes to be allowed.
    /// The answer stays.
    pub(crate) fn fit(&self, map: &Map) -> Option<Map> {
        [map.clone(), edit::transpose(map)]
            .iter()
            .filter_map(|map| padded_to(map, self.size.smallest()))
            .find(|map| self.allows(map))
    }

    /// [`contest::validate`], against these constraints.
    pub fn validate(
        &self,
        mut input: impl BufRead,
        mut report: impl FnMut(Violation),
    ) -> io::Result<u64> {
        let rules = Rules {
            heights: self.heights(),
            widths: self.widths(),
            cases: self.cases,
            check: &|map| self.banned_pocket(map),
        };
        contest::validate_against(&rules, &mut input, &mut report)
    }

    /// A message, if `map` has a pocket and may not.
    fn banned_pocket(&self, map: &Map) -> Option<String> {
        if self.pockets {
            return None;
        }
        let first = *edit::pockets(map).first()?;
        Some(format!("this map has a sealed pocket, at {first}"))
    }

    /// The flags that give these constraints, each with a space in front.
    pub fn flags(&self) -> String {
        let pockets = if self.pockets { "" } else { " --no-pockets" };
        format!(" --size {} --cases {}{pockets}", self.size, self.cases)
    }
}

/// `map` with each sealed pocket filled with wall.
pub(crate) fn without_pockets(map: &Map) -> Option<Map> {
    let walls = edit::pockets(map).into_iter().map(|at| (at, Cell::Wall));
    edit::paint(map, walls)
}

/// `map` with floor added below and to the right, until it has at least this
/// size.
pub(crate) fn padded_to(map: &Map, (height, width): (usize, usize)) -> Option<Map> {
    let below = height.saturating_sub(map.height());
    let right = width.saturating_sub(map.width());
    edit::pad(map, [0, below, 0, right])
}

impl SetConstraints for Constraints {
    /// An input starts with two or three numbers, and then a row of a map.
    fn starts_like_an_input(text: &str) -> bool {
        let words: Vec<&str> = text.split_whitespace().collect();
        let numbers = words
            .iter()
            .take_while(|word| word.parse::<u64>().is_ok())
            .count();
        let has_row = words
            .get(numbers)
            .is_some_and(|row| row.chars().all(|cell| ".*#$".contains(cell)));
        (2..=3).contains(&numbers) && has_row
    }

    fn rebased(&self, old: &Self, new: &Self) -> Self {
        let (least_height, least_width) = new.clamp(self.size.smallest());
        let (most_height, most_width) = new.clamp(self.size.largest());
        let size = match Size::new(least_height..=most_height, least_width..=most_width) {
            Some(own) if self.size != old.size => own,
            _ => new.size.clone(),
        };
        let cases = if self.cases == old.cases {
            new.cases
        } else {
            self.cases.min(new.cases)
        };
        Self {
            size,
            cases,
            pockets: self.pockets && new.pockets,
        }
    }

    fn from_longest_side(side: usize) -> Option<Self> {
        Some(Self {
            size: Size::new(2..=side, 2..=side)?,
            ..Self::default()
        })
    }
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least_height, least_width) = self.size.smallest();
        let (height, width) = self.size.largest();
        write!(f, "at most {} of ", counted(self.cases, "case"))?;
        if self.size.smallest() == self.size.largest() {
            write!(f, "exactly {height}x{width}")?;
        } else {
            write!(f, "{least_height}x{least_width} to {height}x{width}")?;
        }
        if !self.pockets {
            write!(f, ", with no sealed pockets")?;
        }
        Ok(())
    }
}
