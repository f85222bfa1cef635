//! The three distance tables of a map, inside the ring of outside that most
//! solutions put around it.

use jailbreak_core::{Cell, DistanceTables, Location, Map, Position};
use jailbreak_harness::layout::{BOLD, side_by_side, wrapped};

/// In the order of [`DistanceTables::distances`].
const TITLES: [&str; 3] = ["Doors from outside", "Doors from A", "Doors from B"];

const KEY: &str = "The outer ring is the outside.   * wall   - not reached";

/// The tables, and the sum at the best meeting place.
pub fn draw(map: &Map) -> String {
    let tables = DistanceTables::new(map);
    let best = tables.best_meeting();
    let distances = tables
        .locations()
        .flat_map(|location| tables.distances(location));
    let farthest = distances.flatten().max().unwrap_or(0);
    let grid = PaddedGrid {
        map,
        tables: &tables,
        marked: best.map(|(location, _)| padded_position(location)),
        digits: farthest.to_string().len(),
    };
    let blocks: Vec<String> = (0..TITLES.len()).map(|table| grid.table(table)).collect();

    let mut text = side_by_side(&blocks);
    if let Some((location, cost)) = best {
        text += &wrapped("  ", &sum_at(&tables, location, cost));
    }
    text + &wrapped("  ", KEY)
}

/// The map with its ring. Row 1, column 1 is the map's first cell.
struct PaddedGrid<'a> {
    map: &'a Map,
    tables: &'a DistanceTables<'a>,
    /// The best meeting place, which is put in brackets.
    marked: Option<Position>,
    /// The width of an entry.
    digits: usize,
}

/// The ring's first corner stands for the outside.
fn padded_position(location: Location) -> Position {
    match location {
        Location::Outside => Position::new(0, 0),
        Location::Inside(at) => Position::new(at.row + 1, at.column + 1),
    }
}

impl PaddedGrid<'_> {
    fn table(&self, table: usize) -> String {
        let mut text = format!("{BOLD}{}{BOLD:#}\n", TITLES[table]);
        for row in 0..self.map.height() + 2 {
            text.push(' ');
            for column in 0..self.map.width() + 2 {
                let at = Position::new(row, column);
                let entry = self.entry(table, at);
                text.push(self.separator_before(at));
                text.push_str(&" ".repeat(self.digits - entry.len()));
                text.push_str(&entry);
            }
            text.push('\n');
        }
        text
    }

    /// The marked cell is never in the last column, so its closing bracket
    /// comes before another entry.
    fn separator_before(&self, at: Position) -> char {
        match self.marked {
            Some(marked) if marked == at => '[',
            Some(marked) if Position::new(marked.row, marked.column + 1) == at => ']',
            _ => ' ',
        }
    }

    fn entry(&self, table: usize, padded: Position) -> String {
        let at = Position::new(padded.row.wrapping_sub(1), padded.column.wrapping_sub(1));
        let cell = self.map.get(at);
        let location = cell.map_or(Location::Outside, |_| Location::Inside(at));
        match self.tables.distances(location)[table] {
            Some(distance) => distance.to_string(),
            None if cell == Some(Cell::Wall) => "*".into(),
            None => "-".into(),
        }
    }
}

/// How the three distances at `location` add up to `cost`.
fn sum_at(tables: &DistanceTables<'_>, location: Location, cost: u32) -> String {
    let [outside, first, second] = tables.distances(location).map(Option::unwrap_or_default);
    let is_on_a_door = outside + first + second > cost;
    let refund = if is_on_a_door { " - 2 (a door)" } else { "" };
    let place = match location {
        Location::Outside => "outside".into(),
        Location::Inside(position) => format!("at {position}"),
    };
    format!("[ ] best meeting, {place}: {outside} + {first} + {second}{refund} = {cost}")
}
