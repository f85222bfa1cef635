//! What kind of place the prisoners' routes have to meet in.

use jailbreak_core::{Cell, DistanceTables, Location, Map};

/// The cost of a valid map under each way of meeting. `answer` is the least of
/// them.
pub(crate) struct MeetingCosts {
    pub answer: u32,
    /// Meeting anywhere but on a door.
    pub off_doors: u32,
    /// Meeting only outside.
    pub outside: u32,
    /// Meeting only where a prisoner starts, or outside.
    pub at_terminals: u32,
}

impl MeetingCosts {
    pub fn of(map: &Map) -> Self {
        let tables = DistanceTables::new(map);
        let least = |is_wanted: fn(Cell) -> bool| {
            let cells = map
                .positions()
                .filter(|&at| is_wanted(map.cell(at)))
                .map(Location::Inside);
            cells
                .chain([Location::Outside])
                .filter_map(|location| tables.meeting_cost(location))
                .fold(u32::MAX, u32::min)
        };
        Self {
            answer: least(|_| true),
            off_doors: least(|cell| cell != Cell::Door),
            outside: least(|_| false),
            at_terminals: least(|cell| cell == Cell::Prisoner),
        }
    }
}
