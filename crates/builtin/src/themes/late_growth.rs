//! For a program that marks visited cells with the number of the search, and
//! keeps that number in one byte.
//!
//! When the number wraps, a cell looks visited if no search has marked it yet,
//! or if one did 256 searches ago. So the first case is tall, those up to the
//! wrap are small, and then a wide one and a largest one reach both kinds of
//! cell.

use super::theme::Theme;

/// `searches` is how many the program makes for each case.
pub fn theme(searches: usize) -> Theme {
    let wrap = 256_usize.div_ceil(searches);
    Theme::new(
        format!("small maps, and then large ones from case {wrap}"),
        move |generator, earlier| {
            let (least, most) = (
                generator.scope.constraints.size.smallest(),
                generator.largest,
            );
            let part = |(height, width): (usize, usize)| {
                (
                    least.0 + (most.0 - least.0) * height / 10,
                    least.1 + (most.1 - least.1) * width / 10,
                )
            };
            // Every route in these families crosses the whole map.
            let winding = ["staircase", "spiral", "snake"];
            match earlier.len() + 1 {
                1 => generator.one_of(&["open"], part((10, 5))),
                case if case + 1 == wrap => generator.one_of(&winding, part((5, 7))),
                case if case == wrap => generator.one_of(&winding, part((5, 10))),
                case if case == wrap + 1 => generator.one_of(&winding, most),
                case => {
                    let (height, width) = part((3, 3));
                    let longest = if case < wrap {
                        height.min(width).min(14)
                    } else {
                        30
                    };
                    let size = generator.sides(longest.min(5)..=longest);
                    generator.damaged(size)
                }
            }
        },
    )
    .aim(", to expose a visit stamp that wraps")
}
