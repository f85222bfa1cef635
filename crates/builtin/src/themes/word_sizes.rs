//! For code that packs a row into machine words.

use super::theme::Theme;

pub fn theme() -> Theme {
    Theme::new("sides around 8, 16, 32 and 64", |generator, _| {
        let near = generator.dice.pick(&[8, 16, 32, 64]) + generator.dice.below(5) - 3;
        let other = generator.dice.within(5..=17);
        let size = generator.either_way((near, other));
        generator.any(size)
    })
}
