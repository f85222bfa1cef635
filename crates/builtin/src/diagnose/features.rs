//! Properties of maps that failures may have in common.

use jailbreak_core::{Cell, DistanceTables, Location, Map, Position};
use jailbreak_gen::edit;
use strum::{EnumIter, IntoEnumIterator};

use crate::meeting::MeetingCosts;

/// Where two explain the failures equally well, the earlier one is chosen.
#[derive(Clone, Copy, PartialEq, Eq, EnumIter)]
pub(super) enum Feature {
    Pocket,
    DoorInPocket,
    MeetOnDoor,
    MeetAtFork,
    SharedDoor,
    SeparateExits,
    AnswerIsZero,
    AnswerIsNotZero,
    NoDoor,
    OnePrisonerIsFree,
    FirstIsNearer,
    SecondIsNearer,
    NoDoorBetween,
    OneDoorBetween,
    PrisonerOnBorder,
    NotSquare,
    Tall,
    Wide,
    Thin,
    SameRow,
    SameColumn,
    SideBySide,
}

/// What a program does that is wrong only on maps with some feature.
pub(super) struct Meaning {
    pub summary: &'static str,
    pub remedy: &'static str,
}

/// What the features of one map are worked out from.
struct Facts<'a> {
    map: &'a Map,
    first: Position,
    second: Position,
    pockets: Vec<Position>,
    meeting: MeetingCosts,
    // These count doors.
    first_to_outside: u32,
    second_to_outside: u32,
    between_prisoners: u32,
}

/// The features that a valid map has, in order.
pub(super) fn features_of(map: &Map) -> Vec<Feature> {
    let facts = Facts::new(map);
    Feature::iter()
        .filter(|feature| feature.holds(&facts))
        .collect()
}

impl<'a> Facts<'a> {
    fn new(map: &'a Map) -> Self {
        let tables = DistanceTables::new(map);
        let first = map.prisoners()[0];
        let second = map.prisoners()[1];
        let [first_to_outside, _, between_prisoners] = tables.distances(Location::Inside(first));
        let [second_to_outside, _, _] = tables.distances(Location::Inside(second));
        Self {
            map,
            first,
            second,
            pockets: edit::pockets(map),
            meeting: MeetingCosts::new(map, &tables),
            first_to_outside: first_to_outside.unwrap_or(0),
            second_to_outside: second_to_outside.unwrap_or(0),
            between_prisoners: between_prisoners.unwrap_or(0),
        }
    }
}

impl Feature {
    fn holds(self, facts: &Facts<'_>) -> bool {
        let Facts {
            map, first, second, ..
        } = *facts;
        match self {
            Self::Pocket => !facts.pockets.is_empty(),
            Self::DoorInPocket => facts.pockets.iter().any(|&at| map.cell(at) == Cell::Door),
            Self::MeetOnDoor => facts.meeting.must_meet_on_a_door(),
            Self::MeetAtFork => facts.meeting.must_meet_at_a_fork(),
            Self::SharedDoor => facts.meeting.must_share_a_door(),
            Self::SeparateExits => !facts.meeting.must_share_a_door(),
            Self::AnswerIsZero => facts.meeting.answer == 0,
            Self::AnswerIsNotZero => facts.meeting.answer > 0,
            Self::NoDoor => map.door_count() == 0,
            Self::OnePrisonerIsFree => {
                (facts.first_to_outside == 0) != (facts.second_to_outside == 0)
            }
            Self::FirstIsNearer => facts.first_to_outside < facts.second_to_outside,
            Self::SecondIsNearer => facts.second_to_outside < facts.first_to_outside,
            Self::NoDoorBetween => facts.between_prisoners == 0,
            Self::OneDoorBetween => facts.between_prisoners == 1,
            Self::PrisonerOnBorder => map.is_border(first) || map.is_border(second),
            Self::NotSquare => map.height() != map.width(),
            Self::Tall => map.height() > map.width(),
            Self::Wide => map.width() > map.height(),
            Self::Thin => map.height().min(map.width()) == 2,
            Self::SameRow => first.row == second.row,
            Self::SameColumn => first.column == second.column,
            Self::SideBySide => map.neighbours(first).any(|at| at == second),
        }
    }

    /// As it completes "only when ...".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Pocket => "there is a sealed pocket",
            Self::DoorInPocket => "a sealed pocket holds a door",
            Self::MeetOnDoor => "the routes meet on a door",
            Self::MeetAtFork => "the routes join at a fork away from both prisoners",
            Self::SharedDoor => "the prisoners share a door",
            Self::SeparateExits => "the prisoners do best to leave separately",
            Self::AnswerIsZero => "the answer is 0",
            Self::AnswerIsNotZero => "the answer is not 0",
            Self::NoDoor => "the map has no door",
            Self::OnePrisonerIsFree => "just one prisoner can leave without a door",
            Self::FirstIsNearer => "the first prisoner is nearer to the outside",
            Self::SecondIsNearer => "the second prisoner is nearer to the outside",
            Self::NoDoorBetween => "no door lies between the prisoners",
            Self::OneDoorBetween => "one door lies between the prisoners",
            Self::PrisonerOnBorder => "a prisoner starts on the border",
            Self::NotSquare => "the map is not square",
            Self::Tall => "the map is higher than it is wide",
            Self::Wide => "the map is wider than it is high",
            Self::Thin => "a side is 2",
            Self::SameRow => "the prisoners are in one row",
            Self::SameColumn => "the prisoners are in one column",
            Self::SideBySide => "the prisoners are side by side",
        }
    }

    /// Only the features that are about the meeting place have one.
    pub fn meaning(self) -> Option<Meaning> {
        const EVERY_CELL: &str = "search from the outside and from each \
                                  prisoner, and try every cell as the meeting place";
        let (summary, remedy) = match self {
            Self::MeetOnDoor => (
                "miscounts when the routes meet on a door",
                "try doors as meeting places too, and subtract 2 there",
            ),
            Self::MeetAtFork => ("misses routes that join at a fork", EVERY_CELL),
            Self::SharedDoor => (
                "miscounts or misses the doors that the prisoners can share",
                EVERY_CELL,
            ),
            Self::AnswerIsZero => (
                "mishandles maps that need no door",
                "let 0 be a distance and an answer like any other",
            ),
            _ => return None,
        };
        Some(Meaning { summary, remedy })
    }
}
