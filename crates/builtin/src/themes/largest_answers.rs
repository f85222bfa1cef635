//! For narrow integers, and infinities that are too small.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "the largest answers, the most doors and the most floor",
        |generator, earlier| {
            generator.one_of(
                &[FAMILIES[earlier.len() % FAMILIES.len()]],
                generator.largest,
            )
        },
    )
    .cases(12)
}

const FAMILIES: [&str; 6] = ["staircase", "open", "doors", "spiral", "snake", "staircase"];
