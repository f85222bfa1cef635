//! All 54 maps of 2×2. Every cell is on the border, so all are valid.

use jailbreak_core::Map;

use super::theme::Theme;

pub fn theme() -> Theme {
    let symbols = |number: usize| {
        (0..4)
            .map(|cell| b".*#$"[(number >> (2 * cell)) & 3])
            .collect()
    };
    Theme::fixed(
        "every map of 2x2",
        (0..256)
            .flat_map(|number| Map::from_symbols(2, 2, symbols(number)))
            .collect(),
    )
}
