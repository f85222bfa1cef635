//! The usual contest solution, with its global arrays, and a switch for each
//! mistake at the place where it is made.

mod combine;
mod routes;
mod search;
mod variant;

use std::collections::HashMap;

use jailbreak_core::{Map, contest};
use jailbreak_harness::Verdict;

pub(super) use self::variant::Variant;

/// The catalogue describes each of these. Reports name it in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum FaultId {
    // Reading and resetting.
    NoRoomForTheRing,
    HundredthCase,
    StaleRing,
    ShortPadding,
    OnePrisonerARow,
    PrisonersKept,
    ClearsTooLittle,
    BestKept,
    NeverInitialised,
    DistancesKept,
    PrisonersNotShifted,
    PrisonersTransposed,
    // Searching.
    #[strum(serialize = "bounds-check-at-100")]
    BoundsCheckAt100,
    SidesSwapped,
    DiagonalMoves,
    PrisonerBlocks,
    OneEntrance,
    BorderDoorsFree,
    PlainQueue,
    DepthFirst,
    SmallQueue,
    DeepRecursion,
    QueueThatReRelaxes,
    RepeatedSweeps,
    SortsItsQueue,
    SearchFromEveryExit,
    MarksWhenPopped,
    WaitsForEveryCell,
    DequeEndsSwapped,
    PaysOnLeaving,
    PrisonerCostsADoor,
    MissingDirection,
    RingCutOff,
    OpensEveryDoor,
    // Combining.
    UnreachedMinusOne,
    InfinityOverflow,
    MinusThreeGuard,
    UnreachedZero,
    ByteDistances,
    SmallInfinity,
    AnswerCapped,
    ZeroMeansUnset,
    DoorCountedThrice,
    DoorCountedTwice,
    MeetsOnlyOnDoors,
    MeetsOnlyOnFloor,
    NeverMeetsOutside,
    SeparateRoutes,
    LargerRouteOnly,
    SpanningTree,
    GreedyFirstPrisoner,
    UnionOfRoutes,
    ColumnsUpToHeight,
    WallsSummed,
    DoorNotCounted,
    RefundOnFloor,
    OneTableTwice,
    OutsideLeftOut,
    ComparesAsText,
}

/// A simulated end of the process, and its cause.
type Abort = (Verdict, &'static str);

/// The arrays hold the largest map, its ring of outside, and a row and a column
/// that nothing writes.
const STRIDE: usize = *contest::SIDES.end() + 3;
const UNSEEN: i32 = i32::MAX;
pub(super) const INFINITY: i32 = 1_000_000_000;

/// Cell visits that fit in the judge's second.
pub(super) const STEP_BUDGET: u64 = 100_000_000;

pub(super) struct Textbook {
    id: Option<FaultId>,
    pub variant: Variant,
    height: usize,
    width: usize,
    /// The map starts at row 1, column 1.
    grid: Vec<u8>,
    prisoners: Vec<usize>,
    /// From the outside and from each prisoner.
    distances: [Vec<i32>; 3],
    came_from: Vec<usize>,
    best: i32,
    cases: usize,
    pub steps: u64,
    /// The answer to each tiny map so far, and the steps that it took.
    known: HashMap<Map, (i32, u64)>,
}

impl Textbook {
    pub fn new(id: Option<FaultId>) -> Self {
        Self {
            id,
            variant: Variant::default(),
            height: 0,
            width: 0,
            grid: Vec::new(),
            prisoners: Vec::new(),
            distances: Default::default(),
            came_from: Vec::new(),
            best: INFINITY,
            cases: 0,
            steps: 0,
            known: HashMap::new(),
        }
    }

    fn has(&self, id: FaultId) -> bool {
        self.id == Some(id)
    }

    /// Whether what it prints for a map can depend on the maps before it.
    fn has_memory(&self) -> bool {
        use FaultId::{
            BestKept, ClearsTooLittle, DistancesKept, HundredthCase, NeverInitialised,
            PrisonersKept, ShortPadding, StaleRing,
        };
        matches!(
            self.id,
            Some(
                BestKept
                    | ClearsTooLittle
                    | DistancesKept
                    | HundredthCase
                    | NeverInitialised
                    | PrisonersKept
                    | ShortPadding
                    | StaleRing
            )
        )
    }

    /// Whether its fault is a limit that `map` cannot reach. Skipping such maps
    /// keeps very many small ones quick to grade.
    pub fn is_too_small_to_matter(&self, map: &Map) -> bool {
        use FaultId::{
            AnswerCapped, BoundsCheckAt100, ByteDistances, DeepRecursion, NoRoomForTheRing,
            SmallInfinity, SmallQueue,
        };
        /// The smallest map that reaches any of these limits is 2 by 99.
        const CELLS: usize = 198;
        let has_limit = matches!(
            self.id,
            Some(
                AnswerCapped
                    | BoundsCheckAt100
                    | ByteDistances
                    | DeepRecursion
                    | NoRoomForTheRing
                    | SmallInfinity
                    | SmallQueue
            )
        );
        has_limit && map.area() < CELLS
    }

    /// The same as [`Self::solve`], but quicker on a long file of tiny maps,
    /// which must repeat itself.
    pub fn solve_or_recall(&mut self, map: &Map) -> Result<i32, Abort> {
        const TINY: usize = 12;
        if map.area() > TINY || self.has_memory() {
            return self.solve(map);
        } else if let Some(&(answer, steps)) = self.known.get(map) {
            return self.spend(steps as usize).map(|()| answer);
        }
        let before = self.steps;
        let answer = self.solve(map)?;
        self.known
            .insert(map.clone(), (answer, self.steps - before));
        Ok(answer)
    }

    pub fn solve(&mut self, map: &Map) -> Result<i32, Abort> {
        match (self.id, self.variant.form) {
            (Some(FaultId::GreedyFirstPrisoner), 1) => self.solve_in_order(map, true),
            (Some(FaultId::GreedyFirstPrisoner), 2) => Ok(self
                .solve_in_order(map, false)?
                .min(self.solve_in_order(map, true)?)),
            _ => self.solve_in_order(map, false),
        }
    }

    fn solve_in_order(&mut self, map: &Map, is_reversed: bool) -> Result<i32, Abort> {
        self.read(map)?;
        if is_reversed {
            self.prisoners.reverse();
        }
        let first = self.as_recorded(self.prisoners[0]);
        // A prisoner who was never found is left at the origin, which is
        // outside.
        let second = self
            .prisoners
            .get(1)
            .map_or(0, |&cell| self.as_recorded(cell));
        if self.has(FaultId::OpensEveryDoor) && self.variant.form == 1 {
            self.search(1, first)?;
            self.search_from_outside()?;
        } else {
            self.search_from_outside()?;
            self.search(1, first)?;
        }
        if self.has(FaultId::GreedyFirstPrisoner) {
            for door in self.doors_on_way_out(1, first) {
                self.grid[door] = b'.';
            }
        }
        self.search(2, second)?;
        if self.has(FaultId::WaitsForEveryCell)
            && self
                .cells()
                .any(|cell| self.grid[cell] != b'*' && self.distances[0][cell] == UNSEEN)
        {
            return Err((
                Verdict::TimeLimit,
                "it waits for ever for a cell that nothing reaches",
            ));
        }
        if !self.has(FaultId::BestKept) {
            self.best = if self.has(FaultId::AnswerCapped) {
                self.variant.constant.unwrap_or(5000)
            } else {
                INFINITY
            };
        }
        self.best = self.best.min(self.combine(first, second));
        Ok(self.best)
    }

    /// Where the solution believes that the prisoner in `cell` is.
    fn as_recorded(&self, cell: usize) -> usize {
        match self.id {
            Some(FaultId::PrisonersNotShifted) => cell - [STRIDE + 1, 1, STRIDE][self.variant.form],
            Some(FaultId::PrisonersTransposed) => cell % STRIDE * STRIDE + cell / STRIDE,
            _ => cell,
        }
    }

    fn read(&mut self, map: &Map) -> Result<(), Abort> {
        let (height, width) = (map.height(), map.width());
        (self.height, self.width) = (height, width);
        self.cases += 1;
        let room = if self.has(FaultId::NoRoomForTheRing) {
            100
        } else {
            STRIDE - 1
        };
        if height.max(width) + 2 > room || (self.has(FaultId::HundredthCase) && self.cases == 100) {
            return Err((Verdict::Crash, "it writes past the end of an array"));
        }
        // Some faults swap rows and columns.
        self.grow_to(height.max(width) + 3);
        if !self.has(FaultId::StaleRing) {
            // What lies past the end of a short string is some row of an
            // earlier case.
            let stale = [1, 2].map(|row| self.grid[row * STRIDE + width..][..2].to_vec());
            self.grid
                .chunks_mut(STRIDE)
                .take(height + 2)
                .for_each(|row| row[..width + 2].fill(b'.'));
            if self.has(FaultId::ShortPadding) {
                for (row, stale) in [0, height + 1].into_iter().zip(stale) {
                    self.grid[row * STRIDE + width..][..2].copy_from_slice(&stale);
                }
            }
        }
        if !self.has(FaultId::PrisonersKept) {
            self.prisoners.clear();
        }
        for (row, symbols) in (1..).zip(map.to_symbols().chunks(width)) {
            self.grid[row * STRIDE + 1..][..width].copy_from_slice(symbols);
            let found = (0..width)
                .filter(|&column| symbols[column] == b'$')
                .map(|column| row * STRIDE + column + 1);
            self.prisoners
                .extend(found.take(if self.has(FaultId::OnePrisonerARow) {
                    1
                } else {
                    2
                }));
        }
        if self.has(FaultId::NeverInitialised) || self.has(FaultId::DistancesKept) {
            return Ok(());
        }
        let ring = if self.has(FaultId::ClearsTooLittle) {
            1
        } else {
            2
        };
        for row in self
            .distances
            .iter_mut()
            .flat_map(|distance| distance.chunks_mut(STRIDE).take(height + ring))
        {
            row[..width + ring].fill(UNSEEN);
        }
        Ok(())
    }

    /// The arrays act as if they had their full size from the start, but a tiny
    /// map does not pay for that.
    fn grow_to(&mut self, rows: usize) {
        let cells = self.grid.len().max(rows * STRIDE);
        let untouched = if self.has(FaultId::NeverInitialised) {
            0
        } else {
            UNSEEN
        };
        self.grid.resize(cells, b'.');
        self.came_from.resize(cells, 0);
        for distances in &mut self.distances {
            distances.resize(cells, untouched);
        }
    }

    /// The map and its ring.
    fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        let width = self.width;
        (0..self.height + 2).flat_map(move |row| row * STRIDE..row * STRIDE + width + 2)
    }

    /// How many steps `cell` lies inside the ring: 0 on the ring itself, and 1
    /// on the map's border.
    fn depth(&self, cell: usize) -> usize {
        let (row, column) = (cell / STRIDE, cell % STRIDE);
        row.min(column)
            .min((self.height + 1).saturating_sub(row))
            .min((self.width + 1).saturating_sub(column))
    }

    fn spend(&mut self, steps: usize) -> Result<(), Abort> {
        self.steps += steps as u64;
        if self.steps > STEP_BUDGET {
            Err((Verdict::TimeLimit, "it visits over 100 million cells"))
        } else {
            Ok(())
        }
    }
}
