//! Corner cases: small maps that each test one thing.

use super::theme::{Theme, parsed};

pub fn theme() -> Theme {
    Theme::fixed(
        "small maps that each hinge on one point: pockets, exits, junctions, the border",
        parsed(&MAPS),
    )
}

const MAPS: [&str; 18] = [
    // Sealed pockets: floor, a door, and one beside an answer that is not 0.
    "$*$ *.* ***",
    "$*$ *#* ***",
    "***** *.*$# ***$* *****",
    // Nothing to open, with and without doors about.
    "$$ ..",
    "#*$ #$#",
    "$# #$",
    // Two exits, one shared exit, and a junction on a door.
    "*#*#* *$*$* *****",
    "**#** *$.$* *****",
    "**#** *$#$* *****",
    "***#*** ***#*** *$###$* *******",
    // One prisoner leaves through the other's cell; one is already at the border.
    "*#* *$* *#* *$* ***",
    "$**** *#$#* ***#*",
    // A corner of a wall is no way through.
    ".*** *$$# ****",
    // The longer way has fewer doors.
    "*#*** *$$.* ***.* ***.*",
    // The only exit is in the last row, or in the last column.
    "**** *$$* **#*",
    "*** *$* *$# ***",
    // Each alone has a cheaper way than the one that is best for both.
    "****#**** ****#**** ##$#.#$## *********",
    "##### #$#$# #####",
];
