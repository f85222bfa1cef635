//! The three distance tables of a map, inside the ring of outside that most
//! solutions put around it.

use jailbreak_core::{Cell, DistanceTables, Location, Map, Position};

use super::layout;
use crate::cli::terminal::moving_layout::BOLD;

/// The tables, and the sum at the best meeting place.
pub fn draw(map: &Map) -> String {
    let tables = DistanceTables::new(map);
    let best = tables.best_meeting();
    let location = |row: usize, column: usize| {
        let position = Position::new(row.wrapping_sub(1), column.wrapping_sub(1));
        map.get(position)
            .map_or(Location::Outside, |_| Location::Inside(position))
    };
    let marked = best.map(|(location, _)| match location {
        Location::Outside => (0, 0),
        Location::Inside(position) => (position.row + 1, position.column + 1),
    });
    let farthest = tables
        .locations()
        .flat_map(|location| tables.distances(location))
        .flatten()
        .max();
    let digits = farthest.unwrap_or(0).to_string().len();
    let table = |(source, title): (usize, &str)| {
        let mut text = format!("{BOLD}{title}{BOLD:#}\n");
        for row in 0..map.height() + 2 {
            text.push(' ');
            for column in 0..map.width() + 2 {
                let entry = match (
                    location(row, column),
                    tables.distances(location(row, column))[source],
                ) {
                    (_, Some(distance)) => distance.to_string(),
                    (Location::Inside(position), _) if map.cell(position) == Cell::Wall => {
                        "*".into()
                    }
                    _ => "-".into(),
                };
                text.push(match marked {
                    Some(mark) if mark == (row, column) => '[',
                    Some(mark) if mark == (row, column.wrapping_sub(1)) => ']',
                    _ => ' ',
                });
                text.extend([" ".repeat(digits - entry.len()), entry]);
            }
            text += if marked == Some((row, map.width() + 1)) {
                "]\n"
            } else {
                "\n"
            };
        }
        text
    };
    let blocks: Vec<String> = ["Doors from outside", "Doors from A", "Doors from B"]
        .into_iter()
        .enumerate()
        .map(table)
        .collect();
    let sum = best.map(|(location, cost)| {
        let [outside, first, second] = tables.distances(location).map(Option::unwrap_or_default);
        let refund = if outside + first + second > cost {
            " - 2 (a door)"
        } else {
            ""
        };
        let place = match location {
            Location::Outside => "outside".into(),
            Location::Inside(position) => format!("at {position}"),
        };
        format!("[ ] best meeting, {place}: {outside} + {first} + {second}{refund} = {cost}")
    });
    let key = "The outer ring is the outside.   * wall   - not reached".into();
    layout::side_by_side(&blocks)
        + &sum
            .into_iter()
            .chain([key])
            .map(|line| layout::wrapped("  ", &line))
            .collect::<String>()
}
