//! Random changes to a map.

use jailbreak_core::{Cell, Map, Position};
use jailbreak_gen::edit;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const CELLS: [Cell; 3] = [Cell::Floor, Cell::Door, Cell::Wall];

/// How far a change reaches: the longest side of a rectangle, or a number of
/// cells.
const EXTENTS: [usize; 4] = [3, 8, 20, 50];

/// How much of one kind of cell turns into another.
const SHARES: [f64; 3] = [0.02, 0.1, 0.4];

/// `None` if the change would trap a prisoner.
type Mutation = fn(&Map, &mut Rng) -> Option<Map>;

/// Each mutation with its weight.
const MUTATIONS: [(Mutation, u32); 6] = [
    (turn, 1),
    (move_prisoner, 2),
    (fill_rectangle, 1),
    (copy_rectangle, 1),
    (convert_cells, 1),
    (scatter_cells, 2),
];

/// A mutant of a square map. `None` if the change would trap a prisoner.
pub(super) fn mutate(map: &Map, seed: u64) -> Option<Map> {
    let mut rng = Rng::seed_from_u64(seed);
    let (mutation, _) = MUTATIONS
        .choose_weighted(&mut rng, |&(_, weight)| weight)
        .ok()?;
    mutation(map, &mut rng)
}

#[expect(clippy::unnecessary_wraps, reason = "it is a `Mutation`")]
fn turn(map: &Map, rng: &mut Rng) -> Option<Map> {
    Some(if rng.random() {
        edit::rotate(map)
    } else {
        edit::mirror(map)
    })
}

fn move_prisoner(map: &Map, rng: &mut Rng) -> Option<Map> {
    let prisoner = *map.prisoners().choose(rng)?;
    edit::move_prisoner(map, prisoner, anywhere(map, rng))
}

fn fill_rectangle(map: &Map, rng: &mut Rng) -> Option<Map> {
    let cell = *CELLS.choose(rng)?;
    let rectangle = Rectangle::random(rng)?.at(anywhere(map, rng));
    edit::paint(map, rectangle.map(|at| (at, cell)))
}

/// Copying spreads whatever pattern is slow.
fn copy_rectangle(map: &Map, rng: &mut Rng) -> Option<Map> {
    let rectangle = Rectangle::random(rng)?;
    let targets = rectangle.at(anywhere(map, rng));
    let sources = rectangle.at(anywhere(map, rng));
    let copied = targets
        .zip(sources)
        .filter_map(|(target, source)| Some((target, map.get(source)?)))
        .filter(|&(_, cell)| cell != Cell::Prisoner);
    edit::paint(map, copied)
}

fn convert_cells(map: &Map, rng: &mut Rng) -> Option<Map> {
    let old = *CELLS.choose(rng)?;
    let new = *CELLS.choose(rng)?;
    let share = *SHARES.choose(rng)?;
    let chosen = map
        .positions()
        .filter(|&at| map.cell(at) == old && rng.random_bool(share));
    edit::paint(map, chosen.map(|at| (at, new)))
}

fn scatter_cells(map: &Map, rng: &mut Rng) -> Option<Map> {
    let count = *EXTENTS.choose(rng)?;
    let changes = (0..count).filter_map(|_| Some((anywhere(map, rng), *CELLS.choose(rng)?)));
    edit::paint(map, changes)
}

fn anywhere(map: &Map, rng: &mut Rng) -> Position {
    let row = rng.random_range(..map.height());
    let column = rng.random_range(..map.width());
    Position::new(row, column)
}

/// The size of a rectangle of cells.
#[derive(Clone, Copy)]
struct Rectangle {
    rows: usize,
    columns: usize,
}

impl Rectangle {
    fn random(rng: &mut Rng) -> Option<Self> {
        let extent = *EXTENTS.choose(rng)?;
        Some(Self {
            rows: rng.random_range(1..=extent),
            columns: rng.random_range(1..=extent),
        })
    }

    /// Its cells, from the top left `corner`. Some may be off the map.
    fn at(self, corner: Position) -> impl Iterator<Item = Position> {
        let rows = corner.row..corner.row + self.rows;
        rows.flat_map(move |row| {
            let columns = corner.column..corner.column + self.columns;
            columns.map(move |column| Position::new(row, column))
        })
    }
}
