//! What a setter's version of the problem allows.

use std::fmt;
use std::io::{self, BufRead};

use jailbreak_core::contest::{Rules, Violation};
use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Cell, Map, Solver, contest};
use jailbreak_gen::{Size, edit};
use jailbreak_harness::text::counted;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// The default is the contest's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constraints {
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub size: Size,
    /// The most in one file.
    #[serde(deserialize_with = "count_of_cases")]
    pub cases: usize,
    /// Whether a map may have a sealed pocket.
    pub pockets: bool,
}

fn as_text<S: serde::Serializer>(size: &Size, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(size)
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Size, D::Error> {
    String::deserialize(deserializer)?
        .parse()
        .map_err(D::Error::custom)
}

fn count_of_cases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let most = Constraints::MOST_CASES;
    let cases =
        Some(usize::deserialize(deserializer)?).filter(|cases| (1..=most.into()).contains(cases));
    cases.ok_or_else(|| D::Error::custom(format!("cases must be 1 to {most}")))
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

    /// The allowed size that is nearest to this one.
    pub(crate) fn clamp(&self, (height, width): (usize, usize)) -> (usize, usize) {
        let (least, most) = (self.size.smallest(), self.size.largest());
        (height.clamp(least.0, most.0), width.clamp(least.1, most.1))
    }

    /// A group's constraints, once those of the whole problem have changed from
    /// `old` to `new`. What the group inherited changes too, and what it set
    /// for itself is kept within the new.
    #[must_use]
    pub fn rebased(&self, old: &Self, new: &Self) -> Self {
        let least = new.clamp(self.size.smallest());
        let most = new.clamp(self.size.largest());
        let own_size =
            Size::new(least.0..=most.0, least.1..=most.1).filter(|_| self.size != old.size);
        Self {
            size: own_size.unwrap_or_else(|| new.size.clone()),
            cases: if self.cases == old.cases {
                new.cases
            } else {
                self.cases.min(new.cases)
            },
            pockets: self.pockets && new.pockets,
        }
    }

    /// Whether the known faults can be tried at all. They are simulated only up
    /// to the contest's size.
    pub fn allows_known_faults(&self) -> bool {
        let (height, width) = self.size.smallest();
        contest::SIDES.contains(&height.max(width))
    }

    pub(crate) fn has_size_of(&self, map: &Map) -> bool {
        self.clamp((map.height(), map.width())) == (map.height(), map.width())
    }

    pub fn allows(&self, map: &Map) -> bool {
        self.has_size_of(map)
            && Bitboard::new().solve(map).is_ok()
            && (self.pockets || edit::pockets(map).is_empty())
    }

    /// `map` with its pockets walled up, if they are not allowed. The answer
    /// stays.
    pub(crate) fn without_banned_pockets(&self, map: Map) -> Map {
        if self.pockets {
            return map;
        }
        edit::paint(
            &map,
            edit::pockets(&map).into_iter().map(|at| (at, Cell::Wall)),
        )
        .unwrap_or(map)
    }

    /// `map`, turned and padded with floor as far as it takes to be allowed.
    /// The answer stays.
    pub(crate) fn fit(&self, map: &Map) -> Option<Map> {
        let (height, width) = self.size.smallest();
        let padded = |map: Map| {
            edit::pad(
                &map,
                [
                    0,
                    height.saturating_sub(map.height()),
                    0,
                    width.saturating_sub(map.width()),
                ],
            )
        };
        [map.clone(), edit::transpose(map)]
            .into_iter()
            .filter_map(padded)
            .find(|map| self.allows(map))
    }

    /// [`contest::validate`], against these constraints.
    pub fn validate(&self, input: impl BufRead, report: impl FnMut(Violation)) -> io::Result<u64> {
        let (least, most) = (self.size.smallest(), self.size.largest());
        let check = &|map: &Map| {
            let first = (!self.pockets).then(|| edit::pockets(map).first().copied())??;
            Some(format!("this map has a sealed pocket, at {first}"))
        };
        contest::validate_against(
            &Rules {
                heights: least.0..=most.0,
                widths: least.1..=most.1,
                cases: self.cases,
                check,
            },
            input,
            report,
        )
    }

    /// The flags that give these constraints, each with a space in front.
    pub fn flags(&self) -> String {
        let pockets = if self.pockets { "" } else { " --no-pockets" };
        format!(" --size {} --cases {}{pockets}", self.size, self.cases)
    }
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((low_height, low_width), (height, width)) =
            (self.size.smallest(), self.size.largest());
        let least = if (low_height, low_width) == (height, width) {
            "exactly".into()
        } else {
            format!("{low_height}x{low_width} to")
        };
        let pockets = if self.pockets {
            ""
        } else {
            ", with no sealed pockets"
        };
        write!(
            f,
            "at most {} of {least} {height}x{width}{pockets}",
            counted(self.cases, "case")
        )
    }
}
