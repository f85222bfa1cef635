//! Themes whose maps do not depend on the seed.

use jailbreak_core::Map;

use super::theme::{Theme, parsed};

/// The sample of BAPC 2013 problem J, by the contest's jury.
const SAMPLE: [&str; 3] = [
    "****#**** *..#.#..* ****.**** *$#.#.#$* *********",
    "*#********* *$*...*...* *$*.*.*.*.* *...*...*.* *********.*",
    "*#**#**#* *#**#**#* *#**#**#* *#**.**#* *#*#.#*#* *$##*##$* *#*****#* *.#.#.#.* *********",
];

/// Small maps that each test one thing.
const CORNERS: [&str; 18] = [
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

const CORNERS_DESCRIPTION: &str =
    "small maps that each hinge on one point: pockets, exits, junctions, the border";

pub fn sample_maps() -> Vec<Map> {
    parsed(&SAMPLE)
}

pub fn sample() -> Theme {
    Theme::fixed("the statement's sample", sample_maps())
}

pub fn corners() -> Theme {
    Theme::fixed(CORNERS_DESCRIPTION, parsed(&CORNERS))
}

/// The same in a random order, each padded to a size that the scope allows.
pub fn fitted_corners() -> Theme {
    let corners = parsed(&CORNERS);
    Theme::new(CORNERS_DESCRIPTION, move |generator, earlier| {
        let unused: Vec<Map> = corners
            .iter()
            .filter_map(|map| generator.scope.constraints.fit(map))
            .filter(|map| !earlier.contains(map))
            .collect();
        unused.get(generator.dice.below(unused.len())).cloned()
    })
}

/// All 54 maps of 2×2. Every cell is on the border, so all are valid.
pub fn smallest() -> Theme {
    const SYMBOLS: &[u8; 4] = b".*#$";
    let mut maps = Vec::new();
    // Each pair of bits chooses the symbol of one cell.
    for bits in 0..=u8::MAX {
        let symbols = [0, 2, 4, 6].map(|shift| SYMBOLS[usize::from(bits >> shift & 3)]);
        maps.extend(Map::from_symbols(2, 2, symbols.into()));
    }
    Theme::fixed("every map of 2x2", maps)
}
