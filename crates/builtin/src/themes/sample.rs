//! The sample of BAPC 2013 problem J, by the contest's jury.

use super::theme::{Theme, parsed};

pub fn theme() -> Theme {
    Theme::fixed("the statement's sample", parsed(&MAPS))
}

const MAPS: [&str; 3] = [
    "****#**** *..#.#..* ****.**** *$#.#.#$* *********",
    "*#********* *$*...*...* *$*.*.*.*.* *...*...*.* *********.*",
    "*#**#**#* *#**#**#* *#**#**#* *#**.**#* *#*#.#*#* *$##*##$* *#*****#* *.#.#.#.* *********",
];
