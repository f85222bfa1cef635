//! Each case reaches memory that no earlier case has used.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new(
        "maps that are each larger than all before",
        |generator, earlier| {
            generator.one_of(
                &["separate-exits", "shared-exit", "door-junction"],
                (2 + earlier.len(), 2 + earlier.len()),
            )
        },
    )
    .aim(", to expose state that is not reset")
}
