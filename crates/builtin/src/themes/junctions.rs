//! Maps with several routes, on which the best meeting place is of each kind in
//! turn.

use super::theme::Theme;
use crate::meeting::MeetingCosts;

/// The search for one map ends when its tries add up to this many cells.
const CELLS_TRIED: usize = 4000;

/// A map with a shorter side has no room for competing routes, so it gets only
/// a few tries.
const LEAST_SIDE: usize = 5;
const TRIES_WITHOUT_ROOM: usize = 4;

pub fn theme() -> Theme {
    Theme::new(
        "competing routes that must meet on a door, at a fork or outside",
        |generator, earlier| {
            let (index, mut tries) = (earlier.len(), 0);
            loop {
                let size = generator.sides(LEAST_SIDE..=8 + index / 8);
                let map = generator.one_of(&["walled", "walled", "loops", "rooms", "noise"], size);
                tries += 1;
                let has_room = map.height().min(map.width()) >= LEAST_SIDE;
                let is_last_try =
                    tries * map.area() > CELLS_TRIED || (!has_room && tries >= TRIES_WITHOUT_ROOM);
                if is_last_try || KINDS[index % KINDS.len()](&MeetingCosts::of(&map)) {
                    return map;
                }
            }
        },
    )
}

const KINDS: [fn(&MeetingCosts) -> bool; 4] = [
    |meeting| meeting.answer < meeting.off_doors,
    |meeting| meeting.answer < meeting.at_terminals,
    |meeting| meeting.answer < meeting.at_terminals && meeting.answer == meeting.off_doors,
    |meeting| meeting.answer > 2 && meeting.answer == meeting.outside,
];
