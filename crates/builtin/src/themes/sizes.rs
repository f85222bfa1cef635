//! Themes that are about the height and the width of each map.

use super::theme::Theme;

/// Enough large maps to have each kind twice, and few enough to be quick.
pub(super) const SOME_CASES: usize = 36;

/// Sizes from the whole range.
pub fn medium() -> Theme {
    Theme::new("maps of every family and of every size", |generator, _| {
        let size = generator.any_size();
        generator.any(size)
    })
    .cases(SOME_CASES)
}

/// One family: mostly small maps, with some of any size and a few of the
/// largest.
pub fn family(name: &'static str) -> Theme {
    let description = format!("the family {name}, from the smallest size to the largest");
    Theme::new(description, move |generator, earlier| {
        let case = earlier.len() + 1;
        let size = if case % 25 == 0 {
            generator.largest
        } else if case % 8 == 0 {
            generator.any_size()
        } else {
            generator.sides(2..=6 + earlier.len() / 4)
        };
        generator.one_of(&[name], size)
    })
}

/// For code that confuses the height with the width.
pub fn thin() -> Theme {
    let description = "long maps of 2 to 5 rows or columns";
    Theme::new(description, |generator, earlier| {
        let index = earlier.len();
        let (height, width) = generator.largest;
        let longest = height.max(width);
        // Each thickness comes twice: at full length, and at any length.
        let thickness = 2 + index / 2 % 4;
        let length = if index % 2 == 0 {
            longest
        } else {
            generator.dice.within(6..=longest)
        };
        let size = generator.either_way((thickness, length));
        generator.any(size)
    })
}

/// For code that packs a row into machine words.
pub fn word_sizes() -> Theme {
    Theme::new("sides around 8, 16, 32 and 64", |generator, _| {
        let word = generator.dice.pick(&[8, 16, 32, 64]);
        // From three below the word's size to one above it.
        let near = word - 3 + generator.dice.below(5);
        let other = generator.dice.within(5..=17);
        let size = generator.either_way((near, other));
        generator.any(size)
    })
}

/// The four corners of the range of sizes.
pub fn extremes() -> Theme {
    let description = "the least and the greatest height, \
                       each with the least and the greatest width";
    Theme::new(description, |generator, earlier| {
        let (least_height, least_width) = generator.scope.constraints.size.smallest();
        let (height, width) = generator.largest;
        let corners = [
            (least_height, least_width),
            (height, least_width),
            (least_height, width),
            (height, width),
        ];
        generator.one_of(&["walled"], corners[earlier.len() % corners.len()])
    })
    .cases(4)
}

/// For arrays and bounds that are too small by one or two.
pub fn limits() -> Theme {
    const WITH_FEW_EXITS: [&str; 4] = ["separate-exits", "shared-exit", "walled", "maze"];
    let description = "sides at and just under the limit, with exits on every side";
    Theme::new(description, |generator, earlier| {
        let index = earlier.len();
        let (mut height, mut width) = generator.largest;
        if index % 2 == 1 {
            height = height.saturating_sub(generator.dice.below(3));
            width = width.saturating_sub(generator.dice.below(3));
        }
        if index % 3 == 0 {
            generator.any((height, width))
        } else {
            generator.one_of(&WITH_FEW_EXITS, (height, width))
        }
    })
    .cases(SOME_CASES)
}
