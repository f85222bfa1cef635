//! For arrays and bounds that are too small by one or two.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "sides at and just under the limit, with exits on every side",
        |generator, earlier| {
            let ((height, width), index) = (generator.largest, earlier.len());
            let mut less = || {
                if index % 2 == 0 {
                    0
                } else {
                    generator.dice.below(3)
                }
            };
            let size = (height.saturating_sub(less()), width.saturating_sub(less()));
            generator.one_of(
                if index % 3 > 0 {
                    &["separate-exits", "shared-exit", "walled", "maze"]
                } else {
                    &[]
                },
                size,
            )
        },
    )
    .cases(36)
}
