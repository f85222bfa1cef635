//! For code that goes wrong only when there is no second case.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("a file of a single case", |generator, _| {
        generator.arbitrary(4..=10, 0..=60)
    })
    .cases(1)
}
