//! The kinds of file that `stress` and `dataset` draw on.
//!
//! A released dataset recipe fixes what its themes give, down to the order of their draws from the dice. To improve
//! one, add another. `tests/datasets.rs` holds them to that.

pub(crate) mod fixed;
mod generator;
mod halls;

use jailbreak_core::Map;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_gen::Dice;

use self::generator::MapGenerator;
pub use self::generator::Scope;
use crate::meeting::MeetingCosts;

/// Past the contest's limits, files of large maps have fewer cases so that they stay near this many cells.
const MOST_CELLS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Sample,
    Corners,
    Smallest,
    OneCase,
    Tiny,
    Small,
    Junctions,
    Damaged,
    Medium,
    Family(&'static str),
    EveryFamily,
    Thin,
    Limits,
    WordSizes,
    LargestAnswers,
    Halls,
    LockUps,
    ChangingSizes,
    Growing,
    LargeThenSmall,
    EqualSizes,
    /// Of these families, or of all if there are none.
    Full(&'static [&'static str]),
}

impl Theme {
    /// What the file holds and what it is aimed at, as a phrase.
    pub fn purpose(self) -> String {
        let aim = match self {
            Self::Halls | Self::LockUps => ", to fill a queue or a stack",
            Self::ChangingSizes => ", to expose stale memory",
            Self::Growing | Self::LargeThenSmall => ", to expose state that is not reset",
            Self::EqualSizes => ", to expose state that is reset only on a change of size",
            Self::Full([_, ..]) => ", to be slow for slow algorithms",
            _ => "",
        };
        self.contents() + aim
    }

    /// What the file holds. A program may fail it for any reason, so this suggests none.
    pub fn contents(self) -> String {
        let text = match self {
            Self::Sample => "the statement's sample",
            Self::Corners => "small maps that each hinge on one point: pockets, exits, junctions, the border",
            Self::Smallest => "every map of 2x2",
            Self::OneCase => "a file of a single case",
            Self::Tiny => "arbitrary maps with sides of 2 to 5",
            Self::Small => "arbitrary maps with sides of 4 to 10",
            Self::Junctions => "competing routes that must meet on a door, at a fork or outside",
            Self::Damaged => "small maps of every family with a few cells changed",
            Self::Medium => "maps of every family and of every size",
            Self::Family(name) => return format!("the family {name}, from the smallest size to the largest"),
            Self::EveryFamily => "each family at the largest size",
            Self::Thin => "long maps of 2 to 5 rows or columns",
            Self::Limits => "sides at and just under the limit, with exits on every side",
            Self::WordSizes => "sides around 8, 16, 32 and 64",
            Self::LargestAnswers => "the largest answers, the most doors and the most floor",
            Self::Halls => "great rooms with one way out",
            Self::LockUps => "a full file of open ground, with the prisoners locked up somewhere on it",
            Self::ChangingSizes => "dense maps of 10 to 30 a side",
            Self::Growing => "maps that are each larger than all before",
            Self::LargeThenSmall => "large maps followed by small ones",
            Self::EqualSizes => "runs of maps of equal size",
            Self::Full([]) => "a full file of the largest maps of every family",
            Self::Full(names) => return format!("a full file of the largest maps ({})", names.join(", ")),
        };
        text.into()
    }

    /// The cases of one file. Only a fixed theme with nothing in the scope gives none.
    pub fn maps(self, scope: &Scope, seed: u64) -> Vec<Map> {
        self.maps_within(scope, seed, MOST_CELLS)
    }

    pub fn maps_within(self, scope: &Scope, seed: u64, most_cells: usize) -> Vec<Map> {
        let mut generator = MapGenerator::new(scope, Dice::new(seed, "theme"));
        let mut maps = match self {
            Self::Sample => fixed::parsed(&fixed::SAMPLE),
            Self::Corners => fixed::parsed(&fixed::CORNERS),
            Self::Smallest => fixed::every_smallest(),
            _ => return self.drawn(&mut generator, most_cells),
        };
        maps.retain(|map| scope.admits(map));
        maps
    }

    fn drawn(self, generator: &mut MapGenerator<'_>, most_cells: usize) -> Vec<Map> {
        let count = match self {
            Self::OneCase => 1,
            Self::EveryFamily => generator.families().len().min(MAX_CASES),
            Self::LargestAnswers => 12,
            Self::Limits | Self::Medium | Self::Halls => 36,
            _ => MAX_CASES,
        };
        let mut maps: Vec<Map> = Vec::new();
        let mut cells = 0;
        while maps.len() < count && cells < most_cells {
            let map = self.next_map(generator, &maps);
            cells += map.area();
            maps.push(map);
        }
        maps
    }

    fn next_map(self, generator: &mut MapGenerator<'_>, earlier: &[Map]) -> Map {
        let (index, largest) = (earlier.len(), generator.scope.size.largest());
        let any_size = |generator: &mut MapGenerator<'_>| generator.scope.size.draw(generator.dice.bits());
        let size = match self {
            Self::Tiny => generator.sides(2..=5),
            Self::Small | Self::OneCase => generator.sides(4..=10),
            Self::Damaged => generator.sides(5..=20),
            Self::ChangingSizes => generator.sides(10..=30),
            Self::Medium => any_size(generator),
            Self::Family(_) if index % 25 == 24 => largest,
            Self::Family(_) if index % 8 == 7 => any_size(generator),
            Self::Family(_) => generator.sides(2..=6 + index / 4),
            Self::Thin => {
                let longest = largest.0.max(largest.1);
                let length = if index % 2 == 0 { longest } else { generator.dice.within(6..=longest) };
                generator.either_way((2 + index / 2 % 4, length))
            }
            Self::Limits if index % 2 == 0 => largest,
            Self::Limits => (
                largest.0.saturating_sub(generator.dice.below(3)),
                largest.1.saturating_sub(generator.dice.below(3)),
            ),
            Self::WordSizes => {
                let size = (
                    generator.dice.pick(&[8, 16, 32, 64]) + generator.dice.below(5) - 3,
                    generator.dice.within(5..=17),
                );
                generator.either_way(size)
            }
            Self::Growing => (2 + index, 2 + index),
            Self::LargeThenSmall if index % 20 == 0 => largest,
            Self::LargeThenSmall => generator.sides(3..=6 + (20 - index % 20) * 2 * (index / 20 % 2)),
            Self::EqualSizes if index % 5 > 0 => (earlier[index - 1].height(), earlier[index - 1].width()),
            Self::EqualSizes => generator.sides(4..=24),
            _ => largest,
        };
        match self {
            Self::Tiny | Self::Small | Self::OneCase => generator.arbitrary(size, 0..=60),
            Self::ChangingSizes => generator.arbitrary(size, 35..=50),
            Self::Damaged | Self::EqualSizes | Self::LargeThenSmall => generator.damaged(size),
            Self::Junctions => {
                let wishes: [fn(&MeetingCosts) -> bool; 4] = [
                    |meeting| meeting.answer < meeting.off_doors,
                    |meeting| meeting.answer < meeting.at_terminals,
                    |meeting| meeting.answer < meeting.at_terminals && meeting.answer == meeting.off_doors,
                    |meeting| meeting.answer > 2 && meeting.answer == meeting.outside,
                ];
                generator.contested(5..=8 + index / 8, wishes[index % 4])
            }
            Self::Family(name) => generator.one_of(&[name], size),
            Self::EveryFamily => generator.one_of(&[generator.families()[index].name()], size),
            Self::Limits if index % 3 > 0 => {
                generator.one_of(&["separate-exits", "shared-exit", "walled", "maze"], size)
            }
            Self::LargestAnswers => generator
                .one_of(&[["staircase", "open", "doors", "spiral", "snake", "staircase"][index % 6]], size),
            Self::Halls if index % 3 == 2 => generator.hall(size, [0, 30][index / 3 % 2], halls::divided),
            Self::Halls => generator.hall(size, [0, 0, 100, 15][index / 3 % 4], halls::walled_in),
            Self::LockUps => generator.hall(size, [0, 0, 20, 0, 45][index % 5], halls::lock_up),
            Self::Growing => generator.one_of(&["separate-exits", "shared-exit", "door-junction"], size),
            Self::Full(names) => generator.one_of(names, size),
            _ => generator.any(size),
        }
    }
}
