//! Maps that are the same for every seed.

use jailbreak_core::Map;

/// The sample of BAPC 2013 problem J, by the contest's jury.
pub(super) const SAMPLE: [&str; 3] = [
    "****#**** *..#.#..* ****.**** *$#.#.#$* *********",
    "*#********* *$*...*...* *$*.*.*.*.* *...*...*.* *********.*",
    "*#**#**#* *#**#**#* *#**#**#* *#**.**#* *#*#.#*#* *$##*##$* *#*****#* *.#.#.#.* *********",
];

/// Small maps that each hinge on one point.
pub(super) const CORNERS: [&str; 18] = [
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

pub(crate) fn parsed(rows: &[&str]) -> Vec<Map> {
    rows.iter().map(|rows| rows.parse().expect("the maps in the source are well formed")).collect()
}

/// All 54 maps of 2×2. Every cell is on the border, so all are valid.
pub(super) fn every_smallest() -> Vec<Map> {
    let filling = |number: usize| (0..4).map(|cell| b".*#$"[(number >> (2 * cell)) & 3]).collect();
    (0..256).filter_map(|number| Map::from_symbols(2, 2, filling(number)).ok()).collect()
}
