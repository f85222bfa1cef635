//! Small maps with no pattern, which find the most faults for their cost.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("arbitrary maps with sides of 4 to 10", |generator, _| {
        generator.arbitrary(4..=10, 0..=60)
    })
}
