//! One map of each family.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("each family at the largest size", |generator, earlier| {
        let name = generator.mix.families().get(earlier.len())?.name();
        Some(generator.one_of(&[name], generator.largest))
    })
}
