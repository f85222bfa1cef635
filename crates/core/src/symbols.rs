//! The characters that stand for cells in the contest's format.

pub(crate) const FLOOR: u8 = b'.';
pub(crate) const WALL: u8 = b'*';
pub(crate) const DOOR: u8 = b'#';
pub(crate) const PRISONER: u8 = b'$';
