//! Corner cases: small maps that each test one thing.

use super::theme::{Theme, parsed};

pub fn theme() -> Theme {
    Theme::fixed(
        "small maps that each hinge on one point: pockets, exits, junctions, the border",
        parsed(&MAPS),
    )
}

/// The same in a random order, each padded to a size that the scope allows.
pub fn fitted() -> Theme {
    Theme::new(theme().contents, |generator, earlier| {
        let fitted = parsed(&MAPS)
            .into_iter()
            .filter_map(|map| generator.scope.constraints.fit(&map));
        let left: Vec<_> = fitted.filter(|map| !earlier.contains(map)).collect();
        left.get(generator.dice.below(left.len())).cloned()
    })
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
    // One prisoner leaves through the other's cell; one is already at the
    // border.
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
