//! Themes of wide open maps.
//!
//! Open ground fills a queue or a stack, but its answer is 0 however badly the
//! search goes. So these add a few walls that make the answer depend on the
//! whole search.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::{Dice, edit};

use super::generator::MapGenerator;
use super::sizes::SOME_CASES;
use super::theme::Theme;

const AIM: &str = "to fill a queue or a stack";

/// There must be room for a wall between the prisoners.
const LEAST_SIDE: usize = 5;

// The percentage of the ground that is doors, for each map of a kind in turn.
const DOORS_IF_WALLED_IN: [usize; 4] = [0, 0, 100, 15];
const DOORS_IF_DIVIDED: [usize; 2] = [0, 30];
const DOORS_AROUND_A_LOCK_UP: [usize; 5] = [0, 0, 20, 0, 45];

/// Adds walls and prisoners to open ground.
type Building = fn(&mut Dice, &Map) -> Option<Map>;

/// Large rooms, whose only exit is far from the prisoners. Of each three maps,
/// two have one room and the third has two.
pub fn halls() -> Theme {
    Theme::new("great rooms with one way out", |generator, earlier| {
        let round = earlier.len() / 3;
        if earlier.len() % 3 < 2 {
            build(generator, in_turn(&DOORS_IF_WALLED_IN, round), walled_in)
        } else {
            build(generator, in_turn(&DOORS_IF_DIVIDED, round), divided)
        }
    })
    .cases(SOME_CASES)
    .aim(AIM)
}

/// Open ground, with both prisoners in one small room.
pub fn lock_ups() -> Theme {
    let description = "a full file of open ground, \
                       with the prisoners locked up somewhere on it";
    Theme::new(description, |generator, earlier| {
        let doors = in_turn(&DOORS_AROUND_A_LOCK_UP, earlier.len());
        build(generator, doors, lock_up)
    })
    .full()
    .aim(AIM)
}

fn in_turn(values: &[usize], turn: usize) -> usize {
    values[turn % values.len()]
}

/// The largest map, with `doors` percent of doors and what `building` adds, as
/// far as the scope allows that.
fn build(generator: &mut MapGenerator<'_>, doors: usize, building: Building) -> Map {
    let plain = generator.one_of(&["open"], generator.largest);
    if !generator.scope.allows_any_layout() || plain.height().min(plain.width()) < LEAST_SIDE {
        return plain;
    }
    let dice = &mut generator.dice;
    let cells = plain.positions().map(|at| {
        let is_door = dice.chance(doors);
        (at, if is_door { Cell::Door } else { Cell::Floor })
    });
    edit::paint(&plain, cells)
        .and_then(|ground| building(dice, &ground))
        .unwrap_or(plain)
}

/// One large room, inside a wall with a single door.
fn walled_in(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let first = inner_position(dice, ground);
    let second = inner_position(dice, ground);
    let map = with_prisoners(ground, [first, second])?;
    let border: Vec<Position> = map.positions().filter(|&at| map.is_border(at)).collect();
    wall_with_a_door(dice, &map, &border)
}

/// Two rooms, side by side or one above the other.
fn divided(dice: &mut Dice, ground: &Map) -> Option<Map> {
    if dice.chance(50) {
        let turned = side_by_side(dice, &edit::transpose(ground))?;
        Some(edit::transpose(&turned))
    } else {
        side_by_side(dice, ground)
    }
}

/// Two rooms with a prisoner at one end of each. They can meet only at the only
/// exit, at the other end.
fn side_by_side(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let bottom = ground.height() - 1;
    let divider = dice.within(2..=ground.width() - 3);
    let (start_row, door_rows) = dice.pick(&[(1, [bottom - 1, bottom]), (bottom - 1, [0, 1])]);
    let starts = [divider - 1, divider + 1].map(|column| Position::new(start_row, column));
    let map = with_prisoners(ground, starts)?;
    let walls = map
        .positions()
        .filter(|&at| map.is_border(at) || at.column == divider)
        .map(|at| {
            let is_door = at.column == divider && door_rows.contains(&at.row);
            (at, if is_door { Cell::Door } else { Cell::Wall })
        });
    edit::paint(&map, walls)
}

/// The search from the outside has its widest frontier, and must get as far as
/// the single door.
fn lock_up(dice: &mut Dice, ground: &Map) -> Option<Map> {
    let row = dice.within(1..=ground.height() - 2);
    let column = dice.within(1..=ground.width() - 3);
    let room = [Position::new(row, column), Position::new(row, column + 1)];
    let map = with_prisoners(ground, room)?;
    let around: Vec<Position> = map
        .prisoners()
        .iter()
        .flat_map(|&at| map.neighbours(at))
        .filter(|at| !map.prisoners().contains(at))
        .collect();
    wall_with_a_door(dice, &map, &around)
}

fn inner_position(dice: &mut Dice, map: &Map) -> Position {
    let row = dice.within(1..=map.height() - 2);
    let column = dice.within(1..=map.width() - 2);
    Position::new(row, column)
}

fn wall_with_a_door(dice: &mut Dice, map: &Map, wall: &[Position]) -> Option<Map> {
    let door = dice.pick(wall);
    let cells = wall
        .iter()
        .map(|&at| (at, if at == door { Cell::Door } else { Cell::Wall }));
    edit::paint(map, cells)
}

fn with_prisoners(map: &Map, places: [Position; 2]) -> Option<Map> {
    let mut moved = map.clone();
    for (&from, to) in map.prisoners().iter().zip(places) {
        moved = edit::move_prisoner(&moved, from, to)?;
    }
    Some(moved)
}
