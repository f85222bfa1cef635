//! For code that confuses the height with the width.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "long maps of 2 to 5 rows or columns",
        |generator, earlier| {
            let (index, longest) = (earlier.len(), generator.largest.0.max(generator.largest.1));
            let length = if index % 2 == 0 {
                longest
            } else {
                generator.dice.within(6..=longest)
            };
            let size = generator.either_way((2 + index / 2 % 4, length));
            generator.any(size)
        },
    )
}
