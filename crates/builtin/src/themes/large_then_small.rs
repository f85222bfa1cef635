//! Each large case leaves its cells around the small ones that follow.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("large maps followed by small ones", |generator, earlier| {
        let size = match earlier.len() {
            index if index % 20 == 0 => generator.largest,
            index => generator.sides(3..=6 + (20 - index % 20) * 2 * (index / 20 % 2)),
        };
        generator.damaged(size)
    })
    .aim(", to expose state that is not reset")
}
