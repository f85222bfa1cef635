//! The mistakes that the textbook solver can make. Programs with the same
//! mistake differ in its details, and a flaw's fields hold those.

use jailbreak_core::Map;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// The catalogue describes each of these. Reports name it in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Flaw {
    // In reading and resetting.
    NoRoomForTheRing,
    HundredthCase,
    StaleRing,
    ShortPadding,
    OnePrisonerARow,
    PrisonersKept,
    ClearsTooLittle,
    BestKept,
    NeverInitialised,
    /// A search that `improves` lowers a distance that is left over.
    DistancesKept {
        improves: bool,
    },
    PrisonersNotShifted(Unshifted),
    PrisonersTransposed,

    // In searching.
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
    MissingDirection(Direction),
    /// It never enters the last so many rows and columns.
    RingCutOff {
        rows: usize,
        columns: usize,
    },
    OpensEveryDoor {
        first_search: Origin,
    },

    // In combining the distances.
    UnreachedMinusOne,
    InfinityOverflow {
        infinity: i32,
    },
    MinusThreeGuard,
    UnreachedZero,
    ByteDistances,
    SmallInfinity(Infinity),
    AnswerCapped {
        cap: i32,
    },
    ZeroMeansUnset(ZeroUse),
    DoorCountedThrice,
    DoorCountedTwice,
    MeetsOnlyOnDoors {
        or_outside: bool,
    },
    MeetsOnlyOnFloor(Floor),
    NeverMeetsOutside,
    /// The two ways out may both be read from a search `from_outside`.
    SeparateRoutes {
        from_outside: bool,
    },
    LargerRouteOnly,
    SpanningTree(Terminals),
    GreedyFirstPrisoner(FreeingOrder),
    UnionOfRoutes,
    ColumnsUpToHeight(LoopBounds),
    /// A wall keeps the distance `unset`.
    WallsSummed {
        unset: i32,
    },
    /// A refund is what is taken off the sum at a meeting cell.
    DoorNotCounted {
        refund: i32,
    },
    RefundOnFloor {
        door_refund: i32,
    },
    OneTableTwice {
        twice: Origin,
        once: Origin,
    },
    OutsideLeftOut {
        refund: i32,
    },
    ComparesAsText,
}

/// Where one of the three searches starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Outside,
    First,
    Second,
}

/// In the order in which the solver tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Which coordinate of a prisoner lacks its shift by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Unshifted {
    Both,
    Column,
    Row,
}

/// A distance that stands for "not reached".
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Infinity {
    /// A cell at this distance or more is skipped. The other kinds are summed.
    Thousand,
    SumOfSides,
    SumOfPaddedSides,
    Hundred,
}

/// What a total of 0 is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum ZeroUse {
    /// A cell that was not reached.
    SkipsCell,
    /// No best answer yet.
    ResetsBest,
}

/// The cells that count as floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Floor {
    Any,
    NotPrisoners,
    NotOutside,
}

/// The only places where the routes may meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Terminals {
    All,
    Prisoners,
    OutsideAndFirst,
}

/// Which prisoner is freed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum FreeingOrder {
    AsRead,
    Reversed,
    BetterOfBoth,
}

/// What the loops over rows and columns run up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum LoopBounds {
    BothHeight,
    BothWidth,
    Swapped,
}

/// The inverse of 3 in 32-bit arithmetic.
const ONE_THIRD: i32 = 0xaaaa_aaab_u32 as i32;

/// The orders of the four directions.
const DIRECTION_ORDERS: usize = 24;

/// How many of a prisoner's equally cheap ways out are drawn.
const ROUTES_DRAWN: usize = 64;

/// The smallest map that reaches any limit of size or distance is 2 by 99.
const CELLS_TO_REACH_A_LIMIT: usize = 198;

impl Flaw {
    /// Every form of this mistake, with each constant that could lead to one of
    /// the wrong answers `printed`.
    pub fn variants(self, printed: &[i32]) -> Vec<Self> {
        use Origin::{First, Outside, Second};
        match self {
            Self::MissingDirection(_) => every(Self::MissingDirection),
            Self::PrisonersNotShifted(_) => every(Self::PrisonersNotShifted),
            Self::SmallInfinity(_) => every(Self::SmallInfinity),
            Self::ZeroMeansUnset(_) => every(Self::ZeroMeansUnset),
            Self::MeetsOnlyOnFloor(_) => every(Self::MeetsOnlyOnFloor),
            Self::SpanningTree(_) => every(Self::SpanningTree),
            Self::GreedyFirstPrisoner(_) => every(Self::GreedyFirstPrisoner),
            Self::ColumnsUpToHeight(_) => every(Self::ColumnsUpToHeight),
            Self::DistancesKept { .. } => {
                each([false, true], |improves| Self::DistancesKept { improves })
            }
            Self::SeparateRoutes { .. } => each([false, true], |from_outside| {
                Self::SeparateRoutes { from_outside }
            }),
            Self::MeetsOnlyOnDoors { .. } => each([false, true], |or_outside| {
                Self::MeetsOnlyOnDoors { or_outside }
            }),
            Self::RingCutOff { .. } => each([(1, 1), (1, 0), (0, 1), (2, 2)], |(rows, columns)| {
                Self::RingCutOff { rows, columns }
            }),
            Self::OpensEveryDoor { .. } => each([Outside, First], |first_search| {
                Self::OpensEveryDoor { first_search }
            }),
            Self::OneTableTwice { .. } => each(
                [
                    (First, Outside),
                    (Second, Outside),
                    (First, Second),
                    (Second, First),
                ],
                |(twice, once)| Self::OneTableTwice { twice, once },
            ),
            Self::DoorNotCounted { .. } => each([3, 4], |refund| Self::DoorNotCounted { refund }),
            Self::OutsideLeftOut { .. } => each([1, 2], |refund| Self::OutsideLeftOut { refund }),
            Self::RefundOnFloor { .. } => {
                each([2, 0], |door_refund| Self::RefundOnFloor { door_refund })
            }
            _ => self.with_fitted_constants(printed),
        }
    }

    /// Its usual constants, and then those that would explain `printed`.
    fn with_fitted_constants(self, printed: &[i32]) -> Vec<Self> {
        match self {
            Self::AnswerCapped { cap } => {
                let caps = [cap].into_iter().chain(printed.iter().copied());
                each(caps, |cap| Self::AnswerCapped { cap })
            }
            Self::InfinityOverflow { infinity } => {
                let values = [infinity].into_iter().chain(infinities_behind(printed));
                each(values, |infinity| Self::InfinityOverflow { infinity })
            }
            Self::WallsSummed { .. } => {
                let values = [-1, 0].into_iter().chain(infinities_behind(printed));
                each(values, |unset| Self::WallsSummed { unset })
            }
            _ => vec![self],
        }
    }

    /// How many ways to break ties are simulated. It is 1 if ties do not change
    /// the answer.
    pub fn tie_breaks(self) -> usize {
        match self {
            Self::PlainQueue | Self::DepthFirst | Self::DequeEndsSwapped => DIRECTION_ORDERS,
            Self::GreedyFirstPrisoner(_) | Self::UnionOfRoutes => ROUTES_DRAWN,
            _ => 1,
        }
    }

    /// Whether what it prints for a map can depend on the maps before it.
    pub fn has_memory(self) -> bool {
        matches!(
            self,
            Self::BestKept
                | Self::ClearsTooLittle
                | Self::DistancesKept { .. }
                | Self::HundredthCase
                | Self::NeverInitialised
                | Self::PrisonersKept
                | Self::ShortPadding
                | Self::StaleRing
        )
    }

    /// Whether it is a limit that `map` is too small to reach. Skipping such
    /// maps keeps very many small ones quick to grade.
    pub fn needs_more_than(self, map: &Map) -> bool {
        let is_limit = matches!(
            self,
            Self::AnswerCapped { .. }
                | Self::BoundsCheckAt100
                | Self::ByteDistances
                | Self::DeepRecursion
                | Self::NoRoomForTheRing
                | Self::SmallInfinity(_)
                | Self::SmallQueue
        );
        is_limit && map.area() < CELLS_TO_REACH_A_LIMIT
    }
}

/// A flaw for each of `details`.
fn each<T>(details: impl IntoIterator<Item = T>, flaw: fn(T) -> Flaw) -> Vec<Flaw> {
    details.into_iter().map(flaw).collect()
}

/// A flaw for every value of the enum `T`.
fn every<T: IntoEnumIterator>(flaw: fn(T) -> Flaw) -> Vec<Flaw> {
    each(T::iter(), flaw)
}

/// The infinities whose triple overflows to one of `sums`, on floor or, less 2,
/// on a door.
fn infinities_behind(sums: &[i32]) -> impl Iterator<Item = i32> {
    sums.iter()
        .flat_map(|&sum| [sum, sum.wrapping_add(2)])
        .map(|triple| triple.wrapping_mul(ONE_THIRD))
        .filter(|&infinity| infinity > i32::MAX / 3)
}
