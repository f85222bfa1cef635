//! The ways in which programs with the same mistake differ.

use super::FaultId;

/// The default is the variant that `grade` and `dataset` use.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variant {
    /// Which of the ways to make the mistake, from 0.
    pub form: usize,
    /// The program's own infinity, or its first value for the best answer.
    pub constant: Option<i32>,
    /// How ties are broken, from 0.
    pub order: usize,
}

/// The inverse of 3 in 32-bit arithmetic.
const ONE_THIRD: i32 = 0xaaaa_aaab_u32 as i32;

impl FaultId {
    /// Every form, with each constant that could lead to one of the wrong
    /// answers `printed`.
    pub(crate) fn variants(self, printed: &[i32]) -> Vec<Variant> {
        let forms = match self {
            Self::MissingDirection
            | Self::RingCutOff
            | Self::OneTableTwice
            | Self::SmallInfinity => 4,
            Self::GreedyFirstPrisoner
            | Self::SpanningTree
            | Self::PrisonersNotShifted
            | Self::MeetsOnlyOnFloor
            | Self::ColumnsUpToHeight => 3,
            Self::MeetsOnlyOnDoors
            | Self::DistancesKept
            | Self::OpensEveryDoor
            | Self::WallsSummed
            | Self::DoorNotCounted
            | Self::RefundOnFloor
            | Self::OutsideLeftOut
            | Self::ZeroMeansUnset => 2,
            _ => 1,
        };
        let overflowing = printed
            .iter()
            .flat_map(|sum| [0, 2].map(|refund| sum.wrapping_add(refund).wrapping_mul(ONE_THIRD)));
        let constants: Vec<i32> = match self {
            Self::AnswerCapped => printed.into(),
            Self::InfinityOverflow | Self::WallsSummed => overflowing
                .filter(|&infinity| infinity > i32::MAX / 3)
                .collect(),
            _ => Vec::new(),
        };
        let constants = [None].into_iter().chain(constants.into_iter().map(Some));
        constants
            .flat_map(|constant| {
                (0..forms).map(move |form| Variant {
                    form,
                    constant,
                    order: 0,
                })
            })
            .collect()
    }

    /// How many ways to break ties are simulated. It is 1 if ties do not change
    /// the answer.
    pub(crate) fn orders(self) -> usize {
        match self {
            Self::PlainQueue | Self::DepthFirst | Self::DequeEndsSwapped => 24,
            Self::GreedyFirstPrisoner | Self::UnionOfRoutes => 64,
            _ => 1,
        }
    }
}
