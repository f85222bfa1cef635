//! Maps with several routes, on which the best meeting place is of each kind in
//! turn.

use jailbreak_core::{DistanceTables, Map};

use super::generator::MapGenerator;
use super::theme::Theme;
use crate::meeting::MeetingCosts;

const FAMILIES: [&str; 4] = ["walled", "loops", "rooms", "noise"];

/// The search for one map ends when its tries add up to this many cells.
const CELLS_TRIED: usize = 4000;

/// A map with a shorter side has no room for competing routes, so it gets only
/// a few tries.
const LEAST_SIDE: usize = 5;
const TRIES_WITHOUT_ROOM: usize = 4;

/// Tests for the kinds of meeting, which take turns.
const KINDS: [fn(&MeetingCosts) -> bool; 4] = [
    MeetingCosts::must_meet_on_a_door,
    MeetingCosts::must_meet_at_a_fork,
    |costs| costs.must_meet_at_a_fork() && !costs.must_meet_on_a_door(),
    |costs| costs.answer > 2 && !costs.must_share_a_door(),
];

pub fn junctions() -> Theme {
    let description = "competing routes that must meet on a door, at a fork or outside";
    Theme::new(description, |generator, earlier| {
        draw_until_suitable(generator, earlier.len())
    })
}

/// Case `index` of the file. The last try is taken even if it does not suit.
fn draw_until_suitable(generator: &mut MapGenerator<'_>, index: usize) -> Map {
    let is_suitable = KINDS[index % KINDS.len()];
    let longest_side = 8 + index / 8;
    let mut tries = 0;
    loop {
        let size = generator.sides(LEAST_SIDE..=longest_side);
        let map = generator.one_of(&FAMILIES, size);
        tries += 1;
        let has_room = map.height().min(map.width()) >= LEAST_SIDE;
        let is_last_try =
            tries * map.area() > CELLS_TRIED || (!has_room && tries >= TRIES_WITHOUT_ROOM);
        if is_last_try || is_suitable(&MeetingCosts::new(&map, &DistanceTables::new(&map))) {
            return map;
        }
    }
}
