//! The largest legal file, of the named families or, if there are none, of all.

use super::theme::Theme;

pub fn theme(names: &'static [&'static str]) -> Theme {
    let which = if names.is_empty() {
        "of every family".into()
    } else {
        format!("({})", names.join(", "))
    };
    Theme::new(
        format!("a full file of the largest maps {which}"),
        |generator, _| generator.one_of(names, generator.largest),
    )
    .full()
    .aim(", to be slow for slow algorithms")
}
