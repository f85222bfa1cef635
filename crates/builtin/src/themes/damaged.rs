//! The families' maps, with their patterns broken.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "small maps of every family with a few cells changed",
        |generator, _| {
            let size = generator.sides(5..=20);
            generator.damaged(size)
        },
    )
}
