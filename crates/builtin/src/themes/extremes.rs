//! The four corners of the range of sizes.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "the least and the greatest height, each with the least and the greatest width",
        |generator, earlier| {
            let ((height, width), index) = (generator.largest, earlier.len());
            generator.one_of(
                &["walled"],
                ([0, height][index % 2], [0, width][index / 2 % 2]),
            )
        },
    )
    .cases(4)
}
