//! Maps with several routes, on which the best meeting place is of each kind in turn.

use super::theme::Theme;
use crate::meeting::MeetingCosts;

pub fn theme() -> Theme {
    Theme::new("competing routes that must meet on a door, at a fork or outside", |generator, earlier| {
        let (index, mut tries) = (earlier.len(), 0);
        loop {
            let size = generator.sides(5..=8 + index / 8);
            let map = generator.one_of(&["walled", "walled", "loops", "rooms", "noise"], size);
            tries += 1;
            if tries * map.area() > 4000 || KINDS[index % KINDS.len()](&MeetingCosts::of(&map)) {
                return map;
            }
        }
    })
}

const KINDS: [fn(&MeetingCosts) -> bool; 4] = [
    |meeting| meeting.answer < meeting.off_doors,
    |meeting| meeting.answer < meeting.at_terminals,
    |meeting| meeting.answer < meeting.at_terminals && meeting.answer == meeting.off_doors,
    |meeting| meeting.answer > 2 && meeting.answer == meeting.outside,
];
