//! Themes in which every map has the largest size.

use super::theme::Theme;

/// The largest legal file, of the named families or, if there are none, of all.
pub fn full(families: &'static [&'static str]) -> Theme {
    let description = if families.is_empty() {
        "a full file of the largest maps of every family".into()
    } else {
        format!("a full file of the largest maps ({})", families.join(", "))
    };
    Theme::new(description, |generator, _| {
        generator.one_of(families, generator.largest)
    })
    .full()
    .aim("to be slow for slow algorithms")
}

pub fn every_family() -> Theme {
    Theme::new("each family at the largest size", |generator, earlier| {
        let name = generator.mix.families().get(earlier.len())?.name();
        Some(generator.one_of(&[name], generator.largest))
    })
}

/// For narrow integers, and infinities that are too small.
pub fn largest_answers() -> Theme {
    const FAMILIES: [&str; 6] = ["staircase", "open", "doors", "spiral", "snake", "staircase"];
    let description = "the largest answers, the most doors and the most floor";
    Theme::new(description, |generator, earlier| {
        let family = FAMILIES[earlier.len() % FAMILIES.len()];
        generator.one_of(&[family], generator.largest)
    })
    .cases(2 * FAMILIES.len())
}
