//! Five cases of one size, then five of another.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("runs of maps of equal size", |generator, earlier| {
        let last = earlier.last().filter(|_| earlier.len() % 5 > 0);
        let size = last.map_or_else(
            || generator.sides(4..=24),
            |last| (last.height(), last.width()),
        );
        generator.damaged(size)
    })
    .aim(", to expose state that is reset only on a change of size")
}
