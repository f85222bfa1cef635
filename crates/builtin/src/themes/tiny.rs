//! Maps so small that most cells are on the border.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("arbitrary maps with sides of 2 to 5", |generator, _| {
        generator.arbitrary(2..=5, 0..=60)
    })
}
