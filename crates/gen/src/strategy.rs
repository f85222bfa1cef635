//! [`proptest`] strategies for maps and for files of maps. They need the
//! feature `proptest`.
//!
//! They draw from every [`Family`] and from arbitrary grids. A failure shrinks
//! by dropping cases, cutting rows and columns, clearing cells and moving
//! prisoners. At every step each map is of the size asked for, and both its
//! prisoners can get out.
//!
//! ```
//! use jailbreak_core::{Solver, solvers::Bfs01};
//! use jailbreak_gen::{Size, edit, strategy};
//! use proptest::prelude::*;
//!
//! proptest!(|(map in strategy::map(Size::default()))| {
//!     prop_assert_eq!(Bfs01::new().solve(&edit::rotate(&map)), Bfs01::new().solve(&map));
//! });
//! ```

use std::ops::RangeInclusive;

use jailbreak_core::{Cell, Map, Position};
use proptest::arbitrary::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::shrink::Shrinker;
use crate::{Dice, Family, Size, edit};

/// A third of the maps have sides at most this much over the least, since small
/// maps find the most for their cost.
const SMALL_MARGIN: usize = 8;

/// Maps of `size`. [`Size::default`] is the contest's, with sides of 2 to 100.
pub fn map(size: Size) -> impl Strategy<Value = Map> + Clone {
    file(size, 1..=1).prop_map(|mut maps| maps.swap_remove(0))
}

/// Files with a number of `cases` in that range, each a map of `size`. Use it
/// to test what carries over between cases.
///
/// # Panics
/// If `cases` is empty.
pub fn file(size: Size, cases: RangeInclusive<usize>) -> impl Strategy<Value = Vec<Map>> + Clone {
    assert!(!cases.is_empty(), "no file has {cases:?} cases");
    Files { size, cases }
}

#[derive(Clone, Debug)]
struct Files {
    size: Size,
    cases: RangeInclusive<usize>,
}

impl Strategy for Files {
    type Tree = FileTree;
    type Value = Vec<Map>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice::new(any::<u64>().new_tree(runner)?.current(), "strategy");
        let maps = (0..dice.within(self.cases.clone()))
            .map(|_| draw(&self.size, &mut dice))
            .collect();
        Ok(FileTree {
            shrinker: Shrinker::new(maps, None, &self.size, *self.cases.start()),
            candidate: None,
        })
    }
}

#[derive(Clone, Debug)]
struct FileTree {
    shrinker: Shrinker,
    /// What is being tested, unless that is the shrinker's best.
    candidate: Option<Vec<Map>>,
}

impl ValueTree for FileTree {
    type Value = Vec<Map>;

    fn current(&self) -> Vec<Map> {
        self.candidate
            .as_deref()
            .unwrap_or(self.shrinker.best())
            .to_vec()
    }

    /// The current value has failed.
    fn simplify(&mut self) -> bool {
        if let Some(candidate) = self.candidate.take() {
            self.shrinker.accept(candidate, None);
        }
        self.candidate = self.shrinker.next();
        self.candidate.is_some()
    }

    /// The current value has passed.
    fn complicate(&mut self) -> bool {
        self.candidate.take().is_some()
    }
}

fn draw(size: &Size, dice: &mut Dice) -> Map {
    let (mut height, mut width) = size.draw(dice.bits());
    let least = size.smallest();
    if dice.chance(33) {
        height = dice.within(least.0..=size.largest().0.min(least.0 + SMALL_MARGIN));
        width = dice.within(least.1..=size.largest().1.min(least.1 + SMALL_MARGIN));
    }
    if dice.chance(35) {
        arbitrary_grid(height, width, dice)
    } else {
        Family::all()[dice.below(Family::all().len())]
            .generate(height, width, dice.bits())
            .map
    }
}

/// Any valid map can come up. If a prisoner is trapped, the walls straight
/// above both become doors.
fn arbitrary_grid(height: usize, width: usize, dice: &mut Dice) -> Map {
    let walls = dice.below(70);
    let doors = dice.within(0..=100);
    let area = height * width;
    let first = dice.below(area);
    let prisoners = [first, (first + 1 + dice.below(area - 1)) % area]
        .map(|at| Position::new(at / width, at % width));
    let map = Map::from_fn(height, width, |at| match () {
        () if prisoners.contains(&at) => Cell::Prisoner,
        () if dice.chance(walls) => Cell::Wall,
        () if dice.chance(doors) => Cell::Door,
        () => Cell::Floor,
    });
    let map = map.expect("a `Size` has sides in range, and the prisoners are apart");
    let above = prisoners
        .into_iter()
        .flat_map(|at| (0..at.row).map(move |row| Position::new(row, at.column)));
    let ways_out = above
        .filter(|&at| map.cell(at) == Cell::Wall)
        .map(|at| (at, Cell::Door));
    edit::paint(&map, [])
        .or_else(|| edit::paint(&map, ways_out))
        .expect("both prisoners can walk straight up")
}
