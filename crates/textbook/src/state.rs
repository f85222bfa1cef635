//! The solver's global arrays, and the ways in which its process can end early.

use std::collections::HashMap;
use std::fmt;

use jailbreak_core::{Map, contest};
use jailbreak_harness::Verdict;
use strum::EnumCount;

use super::flaw::{Flaw, Origin};
use super::site::Site;

/// The arrays hold the largest map, its ring of outside, and a row and a column
/// that nothing writes. A cell is the index `row * STRIDE + column`.
pub(crate) const STRIDE: usize = *contest::SIDES.end() + 3;

/// The corner of the ring, which stands for the outside.
pub(crate) const OUTSIDE: usize = 0;

pub(crate) const FLOOR: u8 = b'.';
pub(crate) const WALL: u8 = b'*';
pub(crate) const DOOR: u8 = b'#';
pub(crate) const PRISONER: u8 = b'$';

/// The distance of a cell that a search has not reached.
pub(crate) const UNSEEN: i32 = i32::MAX;

/// The answer if no meeting cell is found.
pub const INFINITY: i32 = 1_000_000_000;

/// Cell visits that fit in the judge's second.
pub const STEP_BUDGET: u64 = 100_000_000;

pub struct Textbook {
    /// Which of [`Flaw::tie_breaks`] to use, from 0.
    pub tie_break: usize,
    /// Cell visits so far, over all cases.
    pub steps: u64,
    /// The mistake that it makes at each [`Site`], if any.
    flaws: [Option<Flaw>; Site::COUNT],
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// The map starts at row 1, column 1.
    pub(crate) grid: Vec<u8>,
    pub(crate) prisoners: Vec<usize>,
    /// A table for each [`Origin`].
    pub(crate) distances: [Vec<i32>; 3],
    /// The cell from which the latest search reached each cell.
    pub(crate) came_from: Vec<usize>,
    pub(crate) best: i32,
    pub(crate) cases: usize,
    /// The answer to each tiny map so far, and the steps that it took.
    pub(crate) known: HashMap<Map, (i32, u64)>,
}

/// A simulated end of the process. It displays as a phrase.
#[derive(Clone, Copy, Debug)]
pub enum Abort {
    ArrayOverrun,
    QueueOverrun,
    StackOverflow,
    QueueExplodes,
    Hangs,
    TooManySteps,
}

impl Textbook {
    /// With no flaw, it is right. Each must have a site of its own.
    pub fn new(flaws: impl IntoIterator<Item = Flaw>) -> Self {
        let mut by_site = [None; Site::COUNT];
        for flaw in flaws {
            by_site[flaw.site() as usize] = Some(flaw);
        }
        Self {
            tie_break: 0,
            steps: 0,
            flaws: by_site,
            height: 0,
            width: 0,
            grid: Vec::new(),
            prisoners: Vec::new(),
            distances: Default::default(),
            came_from: Vec::new(),
            best: INFINITY,
            cases: 0,
            known: HashMap::new(),
        }
    }

    pub(crate) fn has(&self, flaw: Flaw) -> bool {
        self.flaw_at(flaw.site()) == Some(flaw)
    }

    pub(crate) fn flaw_at(&self, site: Site) -> Option<Flaw> {
        self.flaws[site as usize]
    }

    pub(crate) fn flaws(&self) -> impl Iterator<Item = Flaw> {
        self.flaws.iter().flatten().copied()
    }

    pub(crate) fn distances_from(&self, origin: Origin) -> &[i32] {
        &self.distances[origin as usize]
    }

    /// The map and its ring.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        cells_within(self.height + 2, self.width + 2)
    }

    /// How many steps `cell` lies inside the ring: 0 on the ring itself, and 1
    /// on the map's border.
    pub(crate) fn depth(&self, cell: usize) -> usize {
        let row = cell / STRIDE;
        let column = cell % STRIDE;
        let to_bottom = (self.height + 1).saturating_sub(row);
        let to_right = (self.width + 1).saturating_sub(column);
        row.min(column).min(to_bottom).min(to_right)
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Abort> {
        self.steps += steps as u64;
        if self.steps > STEP_BUDGET {
            return Err(Abort::TooManySteps);
        }
        Ok(())
    }
}

/// The cells of the first so many rows and columns.
pub(crate) fn cells_within(rows: usize, columns: usize) -> impl Iterator<Item = usize> {
    (0..rows).flat_map(move |row| row * STRIDE..row * STRIDE + columns)
}

impl Abort {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::ArrayOverrun | Self::QueueOverrun | Self::StackOverflow => Verdict::Crash,
            Self::QueueExplodes => Verdict::MemoryLimit,
            Self::Hangs | Self::TooManySteps => Verdict::TimeLimit,
        }
    }
}

impl fmt::Display for Abort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ArrayOverrun => "it writes past the end of an array",
            Self::QueueOverrun => "it writes past the end of its queue",
            Self::StackOverflow => "it overflows the stack",
            Self::QueueExplodes => "its queue grows exponentially",
            Self::Hangs => "it waits for ever for a cell that nothing reaches",
            Self::TooManySteps => "it visits over 100 million cells",
        })
    }
}
