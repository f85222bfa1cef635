//! The grid, its cells and their positions.

use std::fmt;
use std::str::FromStr;

use crate::scan;
use crate::symbols::{DOOR, FLOOR, PRISONER, WALL};

/// What stands in one square of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// `.`: free to cross.
    Floor,
    /// `*`: never crossed.
    Wall,
    /// `#`: costs one to open, and then stays open.
    Door,
    /// `$`: floor on which a prisoner starts.
    Prisoner,
}

impl Cell {
    /// The ASCII character that the contest format uses for this cell.
    #[inline]
    pub const fn symbol(self) -> u8 {
        match self {
            Self::Floor => FLOOR,
            Self::Wall => WALL,
            Self::Door => DOOR,
            Self::Prisoner => PRISONER,
        }
    }

    /// The cell that `symbol` stands for, if any.
    #[inline]
    pub const fn from_symbol(symbol: u8) -> Option<Self> {
        match symbol {
            FLOOR => Some(Self::Floor),
            WALL => Some(Self::Wall),
            DOOR => Some(Self::Door),
            PRISONER => Some(Self::Prisoner),
            _ => None,
        }
    }
}

/// A square of a map. The fields count from 0; the [`Display`](fmt::Display)
/// form, for people, counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Rows above this one.
    pub row: usize,
    /// Columns to the left of this one.
    pub column: usize,
}

impl Position {
    /// The square in `row` and `column`, both from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// Why some cells are not a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A side is 0 or above [`Map::MAX_SIDE`].
    #[error(
        "a map of {height} by {width} is out of range: each side is 1 to {}",
        Map::MAX_SIDE
    )]
    Size {
        /// The number of rows asked for.
        height: usize,
        /// The number of columns asked for.
        width: usize,
    },
    /// The cells do not fill the rectangle.
    #[error("expected {expected} cells, found {found}")]
    CellCount {
        /// Height times width.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// A row is not as long as the first.
    #[error("row {} is not as long as the first row", row + 1)]
    Ragged {
        /// The row, from 0.
        row: usize,
    },
    /// A byte is none of `.`, `*`, `#` and `$`.
    #[error("unknown character at {0}")]
    UnknownSymbol(Position),
    /// There are not exactly two prisoners.
    #[error("a map needs two prisoners, found {0}")]
    Prisoners(usize),
}

/// A rectangle of cells with exactly two prisoners, who may or may not be able
/// to get out.
///
/// ```
/// use jailbreak_core::{Cell, Map, Position};
///
/// let map: Map = "*#*#* *$*$* *****".parse()?;
/// assert_eq!((map.height(), map.width(), map.door_count()), (3, 5, 2));
/// assert_eq!(map.cell(Position::new(0, 1)), Cell::Door);
/// assert_eq!(map.to_string(), "3 5\n*#*#*\n*$*$*\n*****\n");
/// # Ok::<(), jailbreak_core::MapError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    height: usize,
    width: usize,
    /// The contest's own characters, row after row, so that reading and writing
    /// are plain copies.
    symbols: Vec<u8>,
    prisoners: [Position; 2],
}

impl Map {
    /// The greatest height and the greatest width.
    pub const MAX_SIDE: usize = 16_384;

    /// Builds a map from its characters, row after row with nothing between the
    /// rows. O(cells).
    ///
    /// # Errors
    /// If a side is out of range, the length is not `height * width`, a byte is
    /// not a cell, or there are not two prisoners.
    pub fn from_symbols(height: usize, width: usize, symbols: Vec<u8>) -> Result<Self, MapError> {
        Self::check_size(height, width)?;
        if symbols.len() != height * width {
            return Err(MapError::CellCount {
                expected: height * width,
                found: symbols.len(),
            });
        }
        let mut prisoners = scan::Prisoners::default();
        scan::find_prisoners(&symbols, 0, &mut prisoners).map_err(|index| {
            MapError::UnknownSymbol(Position::new(index / width, index % width))
        })?;
        let pair = prisoners
            .pair()
            .ok_or(MapError::Prisoners(prisoners.count()))?;
        Ok(Self::from_scanned(height, width, symbols, pair))
    }

    /// Builds a map by asking `cell` for every position, in reading order.
    /// O(cells).
    ///
    /// # Errors
    /// If a side is out of range or there are not two prisoners.
    pub fn from_fn(
        height: usize,
        width: usize,
        cell: impl FnMut(Position) -> Cell,
    ) -> Result<Self, MapError> {
        Self::check_size(height, width)?;
        Self::from_symbols(
            height,
            width,
            positions(height, width)
                .map(cell)
                .map(Cell::symbol)
                .collect(),
        )
    }

    fn check_size(height: usize, width: usize) -> Result<(), MapError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&height) && sides.contains(&width) {
            Ok(())
        } else {
            Err(MapError::Size { height, width })
        }
    }

    /// For symbols that [`scan::find_prisoners`] has accepted.
    pub(crate) fn from_scanned(
        height: usize,
        width: usize,
        symbols: Vec<u8>,
        prisoners: [usize; 2],
    ) -> Self {
        let prisoners = prisoners.map(|index| Position::new(index / width, index % width));
        Self {
            height,
            width,
            symbols,
            prisoners,
        }
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height times width.
    #[inline]
    pub fn area(&self) -> usize {
        self.symbols.len()
    }

    /// Where the prisoners stand, in reading order.
    pub fn prisoners(&self) -> &[Position] {
        &self.prisoners
    }

    /// The cell at `position`. O(1).
    ///
    /// # Panics
    /// If `position` is off the map.
    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        self.get(position)
            .unwrap_or_else(|| panic!("{position} is off the map"))
    }

    /// The cell at `position`, or `None` if that is off the map. O(1).
    #[inline]
    pub fn get(&self, position: Position) -> Option<Cell> {
        let inside = position.row < self.height && position.column < self.width;
        inside
            .then(|| self.symbols[self.index(position)])
            .and_then(Cell::from_symbol)
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        positions(self.height, self.width)
    }

    /// The positions on the map that share a side with `position`.
    #[inline]
    pub fn neighbours(&self, position: Position) -> impl Iterator<Item = Position> + use<> {
        let Position { row, column } = position;
        let (height, width) = (self.height, self.width);
        [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ]
        .into_iter()
        .filter(move |&(row, column)| row < height && column < width)
        .map(|(row, column)| Position::new(row, column))
    }

    /// Whether `position` touches the outside.
    #[inline]
    pub fn is_border(&self, position: Position) -> bool {
        let Position { row, column } = position;
        row == 0 || column == 0 || row + 1 == self.height || column + 1 == self.width
    }

    /// The number of doors on the map. O(cells).
    pub fn door_count(&self) -> usize {
        memchr::memchr_iter(DOOR, &self.symbols).count()
    }

    /// A copy of the characters, in the layout that [`Map::from_symbols`]
    /// takes.
    pub fn to_symbols(&self) -> Vec<u8> {
        self.symbols.clone()
    }

    pub(crate) fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks_exact(self.width)
    }

    #[inline]
    pub(crate) fn index(&self, position: Position) -> usize {
        position.row * self.width + position.column
    }
}

fn positions(height: usize, width: usize) -> impl Iterator<Item = Position> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Position::new(row, column)))
}

/// Parses bare rows separated by white space. [`Reader`](crate::Reader) takes
/// headers and whole files.
impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let width = rows.first().map_or(0, |row| row.len());
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(MapError::Ragged { row });
        }
        Self::from_symbols(rows.len(), width, rows.concat().into_bytes())
    }
}

/// One case in the contest format: the header, then the rows.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.height, self.width)?;
        self.rows()
            .try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map {self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_not_being_a_map_has_its_own_error() {
        let error = |text: &str| text.parse::<Map>().unwrap_err();
        assert_eq!(
            error(""),
            MapError::Size {
                height: 0,
                width: 0
            }
        );
        assert_eq!(error("$$ ."), MapError::Ragged { row: 1 });
        assert_eq!(error("$$ .x"), MapError::UnknownSymbol(Position::new(1, 1)));
        assert_eq!(error("$."), MapError::Prisoners(1));
        assert_eq!(error("$$$"), MapError::Prisoners(3));
        assert_eq!(
            Map::from_symbols(2, 2, b"$$".into()),
            Err(MapError::CellCount {
                expected: 4,
                found: 2
            })
        );
        assert!(matches!(
            Map::from_fn(usize::MAX, 2, |_| Cell::Floor),
            Err(MapError::Size { .. })
        ));
    }

    #[test]
    fn a_column_past_the_edge_does_not_wrap_into_the_next_row() {
        let map: Map = "$$ ..".parse().unwrap();
        assert_eq!(map.get(Position::new(0, 2)), None);
        assert_eq!(map.neighbours(Position::new(0, 1)).count(), 2);
    }
}
