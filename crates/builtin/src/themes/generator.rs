//! Single maps for the themes.

use std::ops::RangeInclusive;

use jailbreak_core::solvers::Bitboard;
use jailbreak_core::{Cell, Map, Position, Solver};
use jailbreak_gen::{Dice, Mix, edit};

use crate::constraints::Constraints;

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// If given, every map comes straight from one of these.
    pub families: Option<Mix>,
    pub constraints: Constraints,
}

impl From<Constraints> for Scope {
    fn from(constraints: Constraints) -> Self {
        Self {
            families: None,
            constraints,
        }
    }
}

/// Makes valid maps. A size or a family outside the scope is replaced by one
/// inside it.
pub(crate) struct MapGenerator<'a> {
    pub dice: Dice,
    pub scope: &'a Scope,
    /// The greatest height and width in the scope.
    pub largest: (usize, usize),
    pub mix: Mix,
    solver: Bitboard,
}

impl<'a> MapGenerator<'a> {
    pub fn new(scope: &'a Scope, dice: Dice) -> Self {
        let mix = scope
            .families
            .clone()
            .unwrap_or_else(|| "mix1".parse().expect("a released mix stays"));
        Self {
            dice,
            scope,
            largest: scope.constraints.size.largest(),
            mix,
            solver: Bitboard::new(),
        }
    }

    pub fn any_size(&mut self) -> (usize, usize) {
        self.scope.constraints.size.draw(self.dice.bits())
    }

    pub fn sides(&mut self, range: RangeInclusive<usize>) -> (usize, usize) {
        (self.dice.within(range.clone()), self.dice.within(range))
    }

    /// `size`, or its transpose.
    pub fn either_way(&mut self, size: (usize, usize)) -> (usize, usize) {
        self.dice.pick(&[size, (size.1, size.0)])
    }

    pub fn any(&mut self, size: (usize, usize)) -> Map {
        self.one_of(&[], size)
    }

    /// From one of the families `names`, or from any if the scope has none of
    /// them.
    pub fn one_of(&mut self, names: &[&str], size: (usize, usize)) -> Map {
        let matching: Vec<_> = self
            .mix
            .families()
            .iter()
            .copied()
            .filter(|family| names.contains(&family.name()))
            .collect();
        let family = self.dice.pick(if matching.is_empty() {
            self.mix.families()
        } else {
            &matching
        });
        let (height, width) = self.scope.constraints.clamp(size);
        family.generate(height, width, self.dice.bits()).map
    }

    /// Cells and prisoners with no pattern at all, so that every valid map can
    /// come up. `walls` is in percent.
    pub fn arbitrary(&mut self, sides: RangeInclusive<usize>, walls: RangeInclusive<usize>) -> Map {
        let size = self.sides(sides);
        let (height, width) = self.scope.constraints.clamp(size);
        for _ in 0..if self.scope.families.is_none() { 20 } else { 0 } {
            let dice = &mut self.dice;
            let (walls, doors) = (dice.within(walls.clone()), dice.within(20..=90));
            let mut cell = |_| {
                if dice.chance(walls) {
                    b'*'
                } else if dice.chance(doors) {
                    b'#'
                } else {
                    b'.'
                }
            };
            let mut symbols: Vec<u8> = (0..height * width).map(&mut cell).collect();
            // On a small map nearly every cell is on the border, where the
            // answer is 0, so favour the rest.
            let inset = usize::from(dice.chance(60) && height.min(width) > 2);
            for _ in 0..2 {
                symbols[dice.within(inset..=height - 1 - inset) * width
                    + dice.within(inset..=width - 1 - inset)] = b'$';
            }
            if let Some(map) = Map::from_symbols(height, width, symbols)
                .ok()
                .filter(|map| self.solver.solve(map).is_ok())
            {
                return map;
            }
        }
        self.one_of(&["noise"], size)
    }

    /// A family's map with a few cells changed, which breaks its pattern in
    /// ways that no family plans.
    pub fn damaged(&mut self, size: (usize, usize)) -> Map {
        let map = self.any(size);
        let dice = &mut self.dice;
        let count = if self.scope.families.is_none() {
            dice.below(8)
        } else {
            0
        };
        let changes = (0..count).map(|_| {
            let at = Position::new(dice.below(map.height()), dice.below(map.width()));
            (at, dice.pick(&[Cell::Floor, Cell::Wall, Cell::Door]))
        });
        edit::paint(&map, changes).unwrap_or(map)
    }
}
