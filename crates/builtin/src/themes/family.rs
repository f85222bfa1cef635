//! One family: mostly small maps, with some of any size and a few of the
//! largest.

use super::theme::Theme;

pub fn theme(name: &'static str) -> Theme {
    Theme::new(
        format!("the family {name}, from the smallest size to the largest"),
        move |generator, earlier| {
            let size = match earlier.len() {
                index if index % 25 == 24 => generator.largest,
                index if index % 8 == 7 => generator.any_size(),
                index => generator.sides(2..=6 + index / 4),
            };
            generator.one_of(&[name], size)
        },
    )
}
