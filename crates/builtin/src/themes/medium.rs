//! Sizes from the whole range.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("maps of every family and of every size", |generator, _| {
        let size = generator.any_size();
        generator.any(size)
    })
    .cases(36)
}
