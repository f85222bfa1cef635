//! Checking a set of doors by flood fill, with no help from any solver.

use std::hint::select_unpredictable;

use crate::symbols::{DOOR, FLOOR, PRISONER};
use crate::{Cell, Map, Position};

/// What is wrong with a claimed escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EscapeError {
    /// A listed position holds no door.
    #[error("there is no door at {0}")]
    NotADoor(Position),
    /// A door is listed more than once.
    #[error("the door at {0} is listed twice")]
    Repeated(Position),
    /// The number of doors is not the answer.
    #[error("{doors} doors are opened, but the answer is {answer}")]
    WrongCount {
        /// How many are listed.
        doors: usize,
        /// How many there should be.
        answer: u32,
    },
    /// The prisoner here cannot get out through the listed doors.
    #[error("the prisoner at {0} is still locked in")]
    StillLockedIn(Position),
}

/// Confirms that opening `doors` frees every prisoner, and that there are
/// `answer` of them. O(cells).
///
/// That shows the answer to be enough. That it is the least is for the solvers'
/// agreement to show.
///
/// # Errors
/// The first thing found wrong.
pub fn check_escape(map: &Map, doors: &[Position], answer: u32) -> Result<(), EscapeError> {
    let mut opened = map.to_symbols();
    for &door in doors {
        if map.get(door) != Some(Cell::Door) {
            return Err(EscapeError::NotADoor(door));
        }
        if std::mem::replace(&mut opened[map.index(door)], FLOOR) != DOOR {
            return Err(EscapeError::Repeated(door));
        }
    }
    if doors.len() != answer as usize {
        return Err(EscapeError::WrongCount {
            doors: doors.len(),
            answer,
        });
    }
    mark_border(&mut opened, map.width());
    for (&prisoner, own_mark) in map.prisoners().iter().zip(BORDER + 1..) {
        if !walks_out(&mut opened, map.width(), map.index(prisoner), own_mark) {
            return Err(EscapeError::StillLockedIn(prisoner));
        }
    }
    Ok(())
}

/// The mark of a border cell that can be walked on. Each prisoner's flood has the
/// next mark, and all are under any symbol. So a lower mark leads out.
const BORDER: u8 = 0;

fn is_walkable(symbol: u8) -> bool {
    matches!(symbol, FLOOR | PRISONER)
}

fn mark_border(cells: &mut [u8], width: usize) {
    let last_row = cells.len() - width;
    let ends = (0..width).chain(last_row..cells.len());
    let sides = (0..=last_row).step_by(width);
    for index in ends.chain(sides.flat_map(|row| [row, row + width - 1])) {
        let cell = &mut cells[index];
        *cell = select_unpredictable(is_walkable(*cell), BORDER, *cell);
    }
}

/// Floods from `start` with `own_mark`, until it meets a lower mark. It never enters
/// the border, so each cell that it leaves has four neighbours.
fn walks_out(cells: &mut [u8], width: usize, start: usize, own_mark: u8) -> bool {
    if cells[start] < own_mark {
        return true;
    }
    cells[start] = own_mark;
    let mut stack = vec![start];
    while let Some(here) = stack.pop() {
        for next in [here - width, here + width, here - 1, here + 1] {
            if cells[next] < own_mark {
                return true;
            }
            if is_walkable(cells[next]) {
                cells[next] = own_mark;
                stack.push(next);
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_bad_escape_is_refused() {
        let map: Map = "*#*#* *$*$* *****".parse().unwrap();
        let left = Position::new(0, 1);
        let right = Position::new(0, 3);
        let wall = Position::new(0, 0);
        let far = Position::new(9, 9);
        assert_eq!(check_escape(&map, &[left, right], 2), Ok(()));
        assert_eq!(
            check_escape(&map, &[left], 1),
            Err(EscapeError::StillLockedIn(Position::new(1, 3)))
        );
        assert_eq!(
            check_escape(&map, &[left, left], 2),
            Err(EscapeError::Repeated(left))
        );
        assert_eq!(
            check_escape(&map, &[left, wall], 2),
            Err(EscapeError::NotADoor(wall))
        );
        assert_eq!(
            check_escape(&map, &[left, far], 2),
            Err(EscapeError::NotADoor(far))
        );
        assert_eq!(
            check_escape(&map, &[left, right], 1),
            Err(EscapeError::WrongCount {
                doors: 2,
                answer: 1
            })
        );
    }
}
