//! Random changes to a map.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::edit;
use rand::RngExt;
use rand::seq::IndexedRandom;

const CELLS: [Cell; 3] = [Cell::Floor, Cell::Door, Cell::Wall];

/// A mutant of a square map. `None` if the change would trap a prisoner.
pub(super) fn mutate<R: RngExt>(map: &Map, rng: &mut R) -> Option<Map> {
    let anywhere = |rng: &mut R| {
        Position::new(
            rng.random_range(..map.height()),
            rng.random_range(..map.width()),
        )
    };
    let (corner, source, extent) = (anywhere(rng), anywhere(rng), *[3, 8, 20, 50].choose(rng)?);
    let (rows, columns) = (rng.random_range(1..=extent), rng.random_range(1..=extent));
    let patch = |at: Position| {
        (0..rows * columns)
            .map(move |cell| Position::new(at.row + cell / columns, at.column + cell % columns))
    };
    let (old, new, share) = (
        *CELLS.choose(rng)?,
        *CELLS.choose(rng)?,
        *[0.02, 0.1, 0.4].choose(rng)?,
    );
    match rng.random_range(0..8) {
        0 => Some(if rng.random() {
            edit::rotate(map)
        } else {
            edit::mirror(map)
        }),
        1 | 2 => edit::move_prisoner(map, *map.prisoners().choose(rng)?, corner),
        3 => edit::paint(map, patch(corner).map(|at| (at, new))),
        4 => {
            // Copying spreads whatever pattern is slow.
            let copied = patch(corner)
                .zip(patch(source))
                .filter_map(|(to, from)| Some((to, map.get(from)?)));
            edit::paint(map, copied.filter(|&(_, cell)| cell != Cell::Prisoner))
        }
        5 => edit::paint(
            map,
            map.positions()
                .filter(|&at| map.cell(at) == old && rng.random_bool(share))
                .map(|at| (at, new)),
        ),
        _ => edit::paint(
            map,
            (0..extent).filter_map(|_| Some((anywhere(rng), *CELLS.choose(rng)?))),
        ),
    }
}
