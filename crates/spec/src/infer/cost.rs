//! What each part of a layout costs in the search. The rarer it is in
//! statements, the more.

pub const SCALAR: u32 = 8;
pub const BLANK_LINE: u32 = 4;
pub const ARRAY: u32 = 12;
pub const REPEAT: u32 = 8;
pub const WORD_TAGS: u32 = 12;
/// Lines such as `1 X` and `2 L R` also read as `K B[K]`. Tags are the
/// safer reading, and an array the more useful one if it can be checked.
pub const NUMBER_TAGS: u32 = 18;
pub const NUMBER_TAGS_IF_VALIDATED: u32 = 24;
/// With no validator, three values that are always three are not an array.
pub const SHORT_FIXED_ARRAY: u32 = 14;

// These are added for the length of an array or a `repeat`.
pub const REUSED_COUNT: u32 = 1;
pub const OFFSET: u32 = 7;
pub const MULTIPLE: u32 = 12;
pub const TWO_COUNTS: u32 = 14;
pub const POWER: u32 = 20;
pub const SENTINEL: u32 = 16;
pub const CONSTANT: u32 = 40;
pub const UNCOUNTED: u32 = 56;

/// With a validator, layouts within this of the cheapest are tried too.
pub const MARGIN: u32 = 16;

pub fn of_linear(factor: i64, offset: i64) -> u32 {
    let of_offset = match offset {
        0 => 0,
        -1 => OFFSET,
        1 => OFFSET + 2,
        _ => 3 * OFFSET,
    };
    MULTIPLE * (factor as u32 - 1) + of_offset
}
