//! Single maps for the themes.

use std::ops::RangeInclusive;

use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Cell, Map, Position, Solver};
use jailbreak_gen::{Dice, Family, Mix, edit};

use super::scope::Scope;

/// How often an arbitrary map is drawn again because it is not valid.
const ARBITRARY_TRIES: usize = 20;

/// The percentage of an arbitrary map's open cells that are doors.
const ARBITRARY_DOORS: RangeInclusive<usize> = 20..=90;

/// On a small map nearly every cell is on the border, where the answer is 0. So
/// this percentage of arbitrary maps keep their prisoners off it.
const PRISONERS_INSIDE: usize = 60;

/// A damaged map has fewer than so many cells changed.
const DAMAGE: usize = 8;

/// The families of a search or a dataset. It is named, so that a new default
/// mix does not change them.
pub fn standard_mix() -> Mix {
    "mix1".parse().expect("a released mix stays")
}

pub fn family_named(name: &str) -> &'static Family {
    Family::by_name(name).expect("a released family stays")
}

/// Makes valid maps. A size or a family outside the scope is replaced by one
/// inside it. Each size is a height and a width.
pub struct MapGenerator<'a> {
    pub dice: Dice,
    pub scope: &'a Scope,
    /// The greatest size in the scope.
    pub largest: (usize, usize),
    pub mix: Mix,
    solver: Bitboard,
}

impl<'a> MapGenerator<'a> {
    pub fn new(scope: &'a Scope, dice: Dice) -> Self {
        Self {
            dice,
            scope,
            largest: scope.constraints.size.largest(),
            mix: scope.families.clone().unwrap_or_else(standard_mix),
            solver: Bitboard::new(),
        }
    }

    pub fn any_size(&mut self) -> (usize, usize) {
        self.scope.constraints.size.draw(self.dice.bits())
    }

    /// A size with each side drawn from `range`.
    pub fn sides(&mut self, range: RangeInclusive<usize>) -> (usize, usize) {
        let height = self.dice.within(range.clone());
        let width = self.dice.within(range);
        (height, width)
    }

    /// The size whose sides are so many tenths of the way from the least that
    /// the scope has to the greatest.
    pub fn tenths_of_range(&self, of_height: usize, of_width: usize) -> (usize, usize) {
        let (least_height, least_width) = self.scope.constraints.size.smallest();
        let (height, width) = self.largest;
        (
            least_height + (height - least_height) * of_height / 10,
            least_width + (width - least_width) * of_width / 10,
        )
    }

    /// This size, or its transpose.
    pub fn either_way(&mut self, (height, width): (usize, usize)) -> (usize, usize) {
        self.dice.pick(&[(height, width), (width, height)])
    }

    /// A map of any family.
    pub fn any(&mut self, size: (usize, usize)) -> Map {
        self.one_of(&[], size)
    }

    /// A map of one of the families `names`, or of any if the scope has none of
    /// those.
    pub fn one_of(&mut self, names: &[&str], size: (usize, usize)) -> Map {
        let mut families = self.mix.families().to_vec();
        if families.iter().any(|family| names.contains(&family.name())) {
            families.retain(|family| names.contains(&family.name()));
        }
        let family = self.dice.pick(&families);
        let (height, width) = self.scope.constraints.clamp(size);
        family.generate(height, width, self.dice.bits()).map
    }

    /// Cells and prisoners with no pattern at all, so that every valid map can
    /// come up. `walls` is in percent.
    pub fn arbitrary(&mut self, sides: RangeInclusive<usize>, walls: RangeInclusive<usize>) -> Map {
        let size = self.sides(sides);
        if self.scope.allows_any_layout() {
            for _ in 0..ARBITRARY_TRIES {
                if let Some(map) = self.try_arbitrary(size, walls.clone()) {
                    return map;
                }
            }
        }
        self.one_of(&["noise"], size)
    }

    /// `None` if the prisoners land on one cell, or one of them is trapped.
    fn try_arbitrary(&mut self, size: (usize, usize), walls: RangeInclusive<usize>) -> Option<Map> {
        let (height, width) = self.scope.constraints.clamp(size);
        let dice = &mut self.dice;
        let walls = dice.within(walls);
        let doors = dice.within(ARBITRARY_DOORS);
        let mut symbols: Vec<u8> = (0..height * width)
            .map(|_| arbitrary_symbol(dice, walls, doors))
            .collect();

        let margin = usize::from(dice.chance(PRISONERS_INSIDE) && height.min(width) > 2);
        for _prisoner in 0..2 {
            let row = dice.within(margin..=height - 1 - margin);
            let column = dice.within(margin..=width - 1 - margin);
            symbols[row * width + column] = b'$';
        }
        let map = Map::from_symbols(height, width, symbols).ok()?;
        self.solver.solve(&map).is_ok().then_some(map)
    }

    /// A family's map with a few cells changed, which breaks its pattern in
    /// ways that no family plans.
    pub fn damaged(&mut self, size: (usize, usize)) -> Map {
        let map = self.any(size);
        if !self.scope.allows_any_layout() {
            return map;
        }
        let dice = &mut self.dice;
        let changes = (0..dice.below(DAMAGE)).map(|_| {
            let row = dice.below(map.height());
            let column = dice.below(map.width());
            let cell = dice.pick(&[Cell::Floor, Cell::Wall, Cell::Door]);
            (Position::new(row, column), cell)
        });
        edit::paint(&map, changes).unwrap_or(map)
    }
}

fn arbitrary_symbol(dice: &mut Dice, walls: usize, doors: usize) -> u8 {
    if dice.chance(walls) {
        b'*'
    } else if dice.chance(doors) {
        b'#'
    } else {
        b'.'
    }
}
