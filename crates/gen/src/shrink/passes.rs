//! The edits that may make a file simpler.

use std::ops::Range;

use jailbreak_core::{Cell, Map, Position};

use crate::edit;

/// Trying a prisoner in every cell is affordable up to this area.
const SMALL: usize = 80;

/// A list of items in a file, and an edit that removes or changes some of them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    /// Keeps the failing case alone, or with those before it.
    KeepFailingCase,
    DropCases,
    /// Where only the number of cases matters, whole chunks can be trivial.
    /// That also makes later runs quick.
    MakeCasesTrivial,
    /// Of one case, or of all. Cutting all alike keeps a failure that needs
    /// their sizes to match.
    CutLines(Axis, Option<usize>),
    /// Cuts lines of this case from one end, and moves any prisoner who is in
    /// them to the nearest cell left.
    CutEnd(Axis, usize),
    /// Cuts a line of this case, if it is small, and makes up for the doors
    /// that it held by closing the border and the floor.
    CutAndClose(Axis, usize),
    /// Moves a prisoner of this case, and then cuts the line that it left or
    /// one at an end.
    CutUnderPrisoner(usize),
    ChangeCells {
        case: usize,
        from: Cell,
        to: Cell,
    },
    /// Towards the top left, and onto doors and walls, which that removes.
    MovePrisoner(usize),
}

/// The passes for a file of so many cases, with the quickest gains first.
/// Changing cells is by far the slowest.
pub(super) const STAGES: [fn(usize) -> Vec<Pass>; 6] = [
    |_| {
        vec![
            Pass::KeepFailingCase,
            Pass::DropCases,
            Pass::MakeCasesTrivial,
        ]
    },
    |cases| {
        let one = |case| {
            AXES.into_iter()
                .flat_map(move |axis| [Pass::CutLines(axis, Some(case)), Pass::CutEnd(axis, case)])
        };
        AXES.map(|axis| Pass::CutLines(axis, None))
            .into_iter()
            .chain((0..cases).flat_map(one))
            .collect()
    },
    |cases| {
        (0..cases)
            .flat_map(|case| AXES.map(|axis| Pass::CutAndClose(axis, case)))
            .collect()
    },
    |cases| (0..cases).map(Pass::CutUnderPrisoner).collect(),
    |cases| {
        let changes = [
            (Cell::Door, Cell::Floor),
            (Cell::Wall, Cell::Floor),
            (Cell::Door, Cell::Wall),
        ];
        (0..cases)
            .flat_map(|case| changes.map(|(from, to)| Pass::ChangeCells { case, from, to }))
            .collect()
    },
    |cases| (0..cases).map(Pass::MovePrisoner).collect(),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    length: fn(&Map) -> usize,
    remove: fn(&Map, Range<usize>) -> Option<Map>,
    line_of: fn(Position) -> usize,
}

const AXES: [Axis; 2] = [
    Axis {
        length: Map::height,
        remove: edit::remove_rows,
        line_of: |at| at.row,
    },
    Axis {
        length: Map::width,
        remove: edit::remove_columns,
        line_of: |at| at.column,
    },
];

/// The lines that [`Pass::CutUnderPrisoner`] tries after each move: three on
/// each axis.
const CUTS: usize = 6;

impl Pass {
    /// Whether it can edit several items at once.
    pub fn takes_chunks(self) -> bool {
        matches!(
            self,
            Self::DropCases
                | Self::MakeCasesTrivial
                | Self::CutLines(..)
                | Self::ChangeCells { .. }
        )
    }

    /// How many things in `best` the pass can try to edit.
    pub fn items(self, best: &[Map], failing_case: Option<usize>) -> usize {
        match self {
            Self::KeepFailingCase => 2 * usize::from(failing_case.is_some()),
            Self::DropCases | Self::MakeCasesTrivial => best.len(),
            Self::CutLines(axis, case) => best.get(case.unwrap_or(0)).map_or(0, axis.length),
            Self::CutEnd(axis, case) => 2 * (axis.length)(&best[case]).ilog2() as usize,
            Self::CutAndClose(_, case) if best[case].area() > 2 * SMALL => 0,
            Self::CutAndClose(axis, case) => 2 * (axis.length)(&best[case]),
            Self::CutUnderPrisoner(case) => moves(&best[case], false).len() * CUTS,
            Self::ChangeCells { case, from, .. } => cells(&best[case], from).count(),
            Self::MovePrisoner(case) => moves(&best[case], true).len(),
        }
    }

    /// `maps` with `items` edited, or `None` if that is not valid.
    pub fn apply(
        self,
        maps: &[Map],
        failing_case: Option<usize>,
        least_sides: (usize, usize),
        items: Range<usize>,
    ) -> Option<Vec<Map>> {
        let item = items.start;
        let with_case = |case: usize, map: Map| [&maps[..case], &[map], &maps[case + 1..]].concat();
        Some(match self {
            Self::KeepFailingCase => {
                let case = failing_case?;
                maps.get(if item == 0 { case } else { 0 }..=case)?.to_vec()
            }
            Self::DropCases => [&maps[..items.start], &maps[items.end..]].concat(),
            Self::MakeCasesTrivial => {
                let (height, width) = least_sides;
                let cell = |at: Position| {
                    if at.row == 0 && at.column < 2 {
                        Cell::Prisoner
                    } else {
                        Cell::Floor
                    }
                };
                let trivial = vec![Map::from_fn(height, width, cell).ok()?; items.len()];
                [&maps[..items.start], &trivial, &maps[items.end..]].concat()
            }
            Self::CutLines(axis, None) => maps
                .iter()
                .map(|map| (axis.remove)(map, items.clone()))
                .collect::<Option<_>>()?,
            Self::CutLines(axis, Some(case)) => with_case(case, (axis.remove)(&maps[case], items)?),
            Self::CutEnd(axis, case) => {
                let length = (axis.length)(&maps[case]);
                let count = length >> (1 + item / 2);
                let lines = if item.is_multiple_of(2) {
                    0..count
                } else {
                    length - count..length
                };
                with_case(case, cut_with_prisoners(&maps[case], axis, lines)?)
            }
            Self::CutAndClose(axis, case) => {
                let cut = cut_with_prisoners(&maps[case], axis, item / 2..item / 2 + 1)?;
                let doors = edit::paint(&cut, cells(&cut, Cell::Floor).map(|at| (at, Cell::Door)))?;
                let border = cut
                    .positions()
                    .filter(|&at| item % 2 == 1 && cut.is_border(at));
                with_case(
                    case,
                    border.fold(doors, |map, at| {
                        edit::paint(&map, [(at, Cell::Wall)]).unwrap_or(map)
                    }),
                )
            }
            Self::CutUnderPrisoner(case) => {
                let (from, to) = moves(&maps[case], false)[item / CUTS];
                let axis = AXES[item % CUTS / 3];
                let line = [(axis.line_of)(from), 0, (axis.length)(&maps[case]) - 1][item % 3];
                with_case(
                    case,
                    (axis.remove)(&edit::move_prisoner(&maps[case], from, to)?, line..line + 1)?,
                )
            }
            Self::ChangeCells { case, from, to } => {
                let chosen = cells(&maps[case], from).skip(item).take(items.len());
                with_case(case, edit::paint(&maps[case], chosen.map(|at| (at, to)))?)
            }
            Self::MovePrisoner(case) => {
                let (from, to) = moves(&maps[case], true)[item];
                with_case(case, edit::move_prisoner(&maps[case], from, to)?)
            }
        })
    }
}

fn cells(map: &Map, kind: Cell) -> impl Iterator<Item = Position> {
    map.positions().filter(move |&at| map.cell(at) == kind)
}

/// Where each prisoner may go: next door, anywhere on a small map and, if
/// `is_far`, towards the top left of any.
fn moves(map: &Map, is_far: bool) -> Vec<(Position, Position)> {
    let of = |&from: &Position| {
        let halfway = [
            Position::new(from.row / 2, from.column),
            Position::new(from.row, from.column / 2),
        ];
        let far = map
            .positions()
            .take(SMALL)
            .chain(halfway)
            .filter(move |_| is_far || map.area() <= SMALL);
        far.chain(map.neighbours(from)).map(move |to| (from, to))
    };
    map.prisoners().iter().flat_map(of).collect()
}

/// A prisoner in `lines` moves to the nearest cell that is left.
fn cut_with_prisoners(map: &Map, axis: Axis, lines: Range<usize>) -> Option<Map> {
    let is_cut = |at: Position| lines.contains(&(axis.line_of)(at));
    let moved = map
        .prisoners()
        .iter()
        .filter(|&&from| is_cut(from))
        .try_fold(map.clone(), |map, &from| {
            let free = map
                .positions()
                .filter(|&at| !is_cut(at) && map.cell(at) != Cell::Prisoner);
            let to =
                free.min_by_key(|at| at.row.abs_diff(from.row) + at.column.abs_diff(from.column))?;
            edit::move_prisoner(&map, from, to)
        })?;
    (axis.remove)(&moved, lines)
}
