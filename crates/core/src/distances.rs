//! The three tables of distances that the usual solution computes.

use std::collections::VecDeque;

use crate::symbols::{DOOR, WALL};
use crate::{Cell, Map, Position};

/// A cell of a map, or the outside, which is all one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Anywhere around the map.
    Outside,
    /// A cell of the map.
    Inside(Position),
}

/// The fewest doors on a way to each [`Location`], from the outside and from
/// each prisoner.
///
/// A door counts as soon as it is entered, so a door's own distances include
/// it.
///
/// ```
/// use jailbreak_core::{DistanceTables, Location, Map, Position};
///
/// let map: Map = "**#** *$#$* *****".parse()?;
/// let tables = DistanceTables::new(&map);
/// let door = Location::Inside(Position::new(1, 2));
/// assert_eq!(tables.distances(door), [Some(2), Some(1), Some(1)]);
/// assert_eq!(tables.best_meeting(), Some((door, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceTables<'a> {
    map: &'a Map,
    /// The cells row by row, and then the outside.
    tables: [Vec<u32>; 3],
}

const UNREACHED: u32 = u32::MAX;

impl<'a> DistanceTables<'a> {
    /// Searches three times. It takes O(cells) time, and 12 bytes for each
    /// cell.
    pub fn new(map: &'a Map) -> Self {
        let prisoner = |number: usize| Location::Inside(map.prisoners()[number]);
        Self {
            map,
            tables: [Location::Outside, prisoner(0), prisoner(1)].map(|start| search(map, start)),
        }
    }

    /// From the outside, from the first prisoner and from the second. `None` if
    /// there is no way, as to a wall.
    ///
    /// # Panics
    /// If the position is not in the map.
    #[inline]
    pub fn distances(&self, to: Location) -> [Option<u32>; 3] {
        if let Location::Inside(position) = to {
            assert!(
                self.map.get(position).is_some(),
                "{position} is not in the map"
            );
        }
        self.tables
            .each_ref()
            .map(|table| Some(table[index(self.map, to)]).filter(|&distance| distance != UNREACHED))
    }

    /// The doors opened if the three routes meet at `location`: the sum of its
    /// distances, less 2 on a door.
    ///
    /// # Panics
    /// If the position is not in the map.
    pub fn meeting_cost(&self, location: Location) -> Option<u32> {
        Some(
            self.distances(location).into_iter().sum::<Option<u32>>()?
                - 2 * u32::from(is_door(self.map, location)),
        )
    }

    /// The outside, and then every cell.
    pub fn locations(&self) -> impl Iterator<Item = Location> + use<> {
        [Location::Outside]
            .into_iter()
            .chain(self.map.positions().map(Location::Inside))
    }

    /// The cheapest place to meet, and its cost, which is the answer. `None` if
    /// a prisoner cannot get out.
    ///
    /// Of several, it is the one that is farthest from the outside, which is
    /// where the prisoners' routes join.
    pub fn best_meeting(&self) -> Option<(Location, u32)> {
        let costs = self
            .locations()
            .filter_map(|location| Some((location, self.meeting_cost(location)?)));
        costs.min_by_key(|&(location, cost)| (cost, std::cmp::Reverse(self.distances(location)[0])))
    }
}

fn index(map: &Map, location: Location) -> usize {
    match location {
        Location::Outside => map.area(),
        Location::Inside(position) => map.index(position),
    }
}

#[inline]
fn is_door(map: &Map, location: Location) -> bool {
    matches!(location, Location::Inside(position) if map.cell(position) == Cell::Door)
}

/// A 0-1 BFS in progress. Locations are indices into its table.
struct Search<'a> {
    symbols: &'a [u8],
    table: Vec<u32>,
    deque: VecDeque<usize>,
}

impl Search<'_> {
    /// Steps into `next` from a neighbour at `distance`. Every way into a cell
    /// costs the same, so the first distance that it gets is final.
    #[inline]
    fn enter(&mut self, next: usize, distance: u32) {
        if self.table[next] != UNREACHED {
            return;
        }
        // The outside has no symbol, and is like floor.
        match self.symbols.get(next) {
            Some(&WALL) => {}
            Some(&DOOR) => {
                self.table[next] = distance + 1;
                self.deque.push_back(next);
            }
            _ => {
                self.table[next] = distance;
                self.deque.push_front(next);
            }
        }
    }
}

fn search(map: &Map, start: Location) -> Vec<u32> {
    let outside = index(map, Location::Outside);
    let width = map.width();
    let mut search = Search {
        symbols: map.symbols(),
        table: vec![UNREACHED; outside + 1],
        deque: VecDeque::new(),
    };
    search.enter(index(map, start), 0);

    while let Some(cell) = search.deque.pop_front() {
        let distance = search.table[cell];
        if cell == outside {
            for position in map.positions().filter(|&at| map.is_border(at)) {
                search.enter(map.index(position), distance);
            }
            continue;
        }
        // A step off the map leads outside.
        let column = cell % width;
        let up = cell.checked_sub(width).unwrap_or(outside);
        let down = (cell + width).min(outside);
        let left = if column > 0 { cell - 1 } else { outside };
        let right = if column + 1 < width {
            cell + 1
        } else {
            outside
        };
        for next in [up, down, left, right] {
            search.enter(next, distance);
        }
    }
    search.table
}
