//! Many walls and changing sizes, so that what one case leaves in memory
//! matters to the next.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("dense maps of 10 to 30 a side", |generator, _| {
        generator.arbitrary(10..=30, 35..=50)
    })
    .aim(", to expose stale memory")
}
