//! The places in the textbook solver where a mistake can be made. It can make
//! one in each at the same time.

use strum::EnumCount;

use super::flaw::Flaw;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Site {
    Arrays,
    Ring,
    PrisonerList,
    PrisonerPlace,
    Reset,
    Outside,
    Search,
    Queue,
    Bounds,
    Moves,
    Costs,
    /// What a table holds for a distance, or for a cell that was not reached.
    Storage,
    Walls,
    /// Which tables are added up.
    Terms,
    Refund,
    /// Which cells are tried as the meeting place, or what is done instead.
    Meeting,
    /// How the least total is kept.
    Best,
}

impl Flaw {
    pub fn site(self) -> Site {
        match self {
            Self::NoRoomForTheRing | Self::HundredthCase => Site::Arrays,
            Self::StaleRing | Self::ShortPadding => Site::Ring,
            Self::OnePrisonerARow | Self::PrisonersKept => Site::PrisonerList,
            Self::PrisonersNotShifted(_) | Self::PrisonersTransposed => Site::PrisonerPlace,
            Self::ClearsTooLittle | Self::NeverInitialised | Self::DistancesKept { .. } => {
                Site::Reset
            }
            Self::OneEntrance
            | Self::BorderDoorsFree
            | Self::SearchFromEveryExit
            | Self::NeverMeetsOutside => Site::Outside,
            Self::DeepRecursion
            | Self::RepeatedSweeps
            | Self::WaitsForEveryCell
            | Self::OpensEveryDoor { .. } => Site::Search,
            Self::PlainQueue
            | Self::DepthFirst
            | Self::SmallQueue
            | Self::QueueThatReRelaxes
            | Self::SortsItsQueue
            | Self::MarksWhenPopped
            | Self::DequeEndsSwapped => Site::Queue,
            Self::BoundsCheckAt100 | Self::SidesSwapped | Self::RingCutOff { .. } => Site::Bounds,
            Self::DiagonalMoves | Self::MissingDirection(_) => Site::Moves,
            Self::PrisonerBlocks | Self::PrisonerCostsADoor | Self::PaysOnLeaving => Site::Costs,
            Self::UnreachedMinusOne
            | Self::InfinityOverflow { .. }
            | Self::MinusThreeGuard
            | Self::UnreachedZero
            | Self::ByteDistances
            | Self::SmallInfinity(_) => Site::Storage,
            Self::WallsSummed { .. } => Site::Walls,
            Self::OneTableTwice { .. } | Self::OutsideLeftOut { .. } => Site::Terms,
            Self::DoorCountedThrice
            | Self::DoorCountedTwice
            | Self::DoorNotCounted { .. }
            | Self::RefundOnFloor { .. } => Site::Refund,
            Self::MeetsOnlyOnDoors { .. }
            | Self::MeetsOnlyOnFloor(_)
            | Self::SeparateRoutes { .. }
            | Self::LargerRouteOnly
            | Self::SpanningTree(_)
            | Self::GreedyFirstPrisoner(_)
            | Self::UnionOfRoutes
            | Self::ColumnsUpToHeight(_) => Site::Meeting,
            Self::BestKept
            | Self::AnswerCapped { .. }
            | Self::ZeroMeansUnset(_)
            | Self::ComparesAsText => Site::Best,
        }
    }

    /// Whether it can be simulated together with flaws at other sites. A route can
    /// be traced only through distances that are right.
    pub fn combines(self) -> bool {
        !matches!(self, Self::GreedyFirstPrisoner(_) | Self::UnionOfRoutes)
    }
}
