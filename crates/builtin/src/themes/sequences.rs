//! Themes that are about the order of the cases, for code in which one case
//! affects the next.

use jailbreak_core::Map;

use super::generator::MapGenerator;
use super::theme::Theme;

const NOT_RESET: &str = "to expose state that is not reset";

/// Many walls and changing sizes, so that what one case leaves in memory
/// matters to the next.
pub fn changing_sizes() -> Theme {
    Theme::new("dense maps of 10 to 30 a side", |generator, _| {
        generator.arbitrary(10..=30, 35..=50)
    })
    .aim("to expose stale memory")
}

/// Some cases of one size, then as many of another.
pub fn equal_sizes() -> Theme {
    const RUN_LENGTH: usize = 5;
    Theme::new("runs of maps of equal size", |generator, earlier| {
        let size = match earlier.last() {
            Some(last) if earlier.len() % RUN_LENGTH > 0 => (last.height(), last.width()),
            _ => generator.sides(4..=24),
        };
        generator.damaged(size)
    })
    .aim("to expose state that is reset only on a change of size")
}

/// Each case reaches memory that no earlier case has used.
pub fn growing() -> Theme {
    const FAMILIES: [&str; 3] = ["separate-exits", "shared-exit", "door-junction"];
    let description = "maps that are each larger than all before";
    Theme::new(description, |generator, earlier| {
        let side = 2 + earlier.len();
        generator.one_of(&FAMILIES, (side, side))
    })
    .aim(NOT_RESET)
}

/// Each large case leaves its cells around the small ones that follow. Those
/// are tiny after one large case, and shrink gradually after the next.
pub fn large_then_small() -> Theme {
    const PERIOD: usize = 20;
    Theme::new("large maps followed by small ones", |generator, earlier| {
        let since_large = earlier.len() % PERIOD;
        let shrinks_gradually = earlier.len() / PERIOD % 2 == 1;
        let size = if since_large == 0 {
            generator.largest
        } else if shrinks_gradually {
            generator.sides(3..=6 + 2 * (PERIOD - since_large))
        } else {
            generator.sides(3..=6)
        };
        generator.damaged(size)
    })
    .aim(NOT_RESET)
}

/// For a program that makes so many `searches` for each case, marks visited
/// cells with the number of the search, and keeps that number in one byte.
///
/// When the number wraps, a cell looks visited if no search has marked it yet,
/// or if one did 256 searches ago. So the first case is tall, those up to the
/// wrap are small, and then a wide one and a largest one reach both kinds of
/// cell.
pub fn late_growth(searches: usize) -> Theme {
    let wrap = 256_usize.div_ceil(searches);
    let description = format!("small maps, and then large ones from case {wrap}");
    Theme::new(description, move |generator, earlier| {
        around_the_wrap(generator, earlier.len() + 1, wrap)
    })
    .aim("to expose a visit stamp that wraps")
}

/// Both `case` and `wrap` count from 1.
fn around_the_wrap(generator: &mut MapGenerator<'_>, case: usize, wrap: usize) -> Map {
    /// Every route in these families crosses the whole map.
    const WINDING: [&str; 3] = ["staircase", "spiral", "snake"];
    if case == 1 {
        generator.one_of(&["open"], generator.tenths_of_range(10, 5))
    } else if case == wrap - 1 {
        generator.one_of(&WINDING, generator.tenths_of_range(5, 7))
    } else if case == wrap {
        generator.one_of(&WINDING, generator.tenths_of_range(5, 10))
    } else if case == wrap + 1 {
        generator.one_of(&WINDING, generator.largest)
    } else {
        // Before the wrap, the maps must leave most cells unmarked.
        let (height, width) = generator.tenths_of_range(3, 3);
        let longest = if case < wrap {
            height.min(width).min(14)
        } else {
            30
        };
        let size = generator.sides(longest.min(5)..=longest);
        generator.damaged(size)
    }
}
