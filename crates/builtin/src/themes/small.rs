//! Themes of small maps, which find the most faults for their cost.

use super::theme::Theme;

/// Maps so small that most cells are on the border.
pub fn tiny() -> Theme {
    Theme::new("arbitrary maps with sides of 2 to 5", |generator, _| {
        generator.arbitrary(2..=5, 0..=60)
    })
}

pub fn small() -> Theme {
    Theme::new("arbitrary maps with sides of 4 to 10", |generator, _| {
        generator.arbitrary(4..=10, 0..=60)
    })
}

/// For code that goes wrong only when there is no second case.
pub fn one_case() -> Theme {
    small().described("a file of a single case").cases(1)
}

/// The families' maps, with their patterns broken.
pub fn damaged() -> Theme {
    let description = "small maps of every family with a few cells changed";
    Theme::new(description, |generator, _| {
        let size = generator.sides(5..=20);
        generator.damaged(size)
    })
}
