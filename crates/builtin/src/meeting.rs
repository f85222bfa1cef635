//! What kind of place the prisoners' routes have to meet in.

use jailbreak_core::{Cell, DistanceTables, Location, Map};

/// The cost of a valid map under each way of meeting.
pub(crate) struct MeetingCosts {
    /// Meeting anywhere.
    pub answer: u32,
    /// Meeting anywhere but on a door.
    off_doors: u32,
    /// Meeting only outside.
    outside: u32,
    /// Meeting only where a prisoner starts, or outside.
    at_terminals: u32,
}

impl MeetingCosts {
    pub fn new(map: &Map, tables: &DistanceTables<'_>) -> Self {
        let outside = tables.meeting_cost(Location::Outside).unwrap_or(u32::MAX);
        let mut costs = Self {
            answer: outside,
            off_doors: outside,
            outside,
            at_terminals: outside,
        };
        for at in map.positions() {
            let Some(cost) = tables.meeting_cost(Location::Inside(at)) else {
                continue;
            };
            costs.answer = costs.answer.min(cost);
            if map.cell(at) != Cell::Door {
                costs.off_doors = costs.off_doors.min(cost);
            }
            if map.cell(at) == Cell::Prisoner {
                costs.at_terminals = costs.at_terminals.min(cost);
            }
        }
        costs
    }

    pub fn must_meet_on_a_door(&self) -> bool {
        self.answer < self.off_doors
    }

    /// Whether the routes must join away from both prisoners and the outside.
    pub fn must_meet_at_a_fork(&self) -> bool {
        self.answer < self.at_terminals
    }

    /// Whether leaving separately would cost more.
    pub fn must_share_a_door(&self) -> bool {
        self.answer < self.outside
    }
}
