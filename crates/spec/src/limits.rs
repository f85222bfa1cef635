//! The sizes past which a spec or an input is refused.

/// The most bytes in a spec.
pub const MOST_SPEC_BYTES: usize = 64 << 10;

/// The most bytes in an input that is read by a spec. Each value then takes
/// eight bytes of memory.
pub const MOST_INPUT_BYTES: usize = 128 << 20;

/// A generated input has about this many values at most, unless its spec allows
/// no smaller one. Few statements allow more.
pub(crate) const USUAL_VALUES: usize = 4_000_000;

/// The most bytes in all the examples that a spec is inferred from.
pub const MOST_EXAMPLE_BYTES: usize = 64 << 20;

pub(crate) const MOST_NAMES: usize = 200;

pub(crate) const MOST_CONSTRAINTS: usize = 500;

/// The most numbers and names on one line. This bounds every recursion over an
/// expression.
pub(crate) const MOST_OPERANDS: usize = 64;

/// How deep `repeat` may nest.
pub(crate) const MOST_NESTING: usize = 8;

/// With more, even 10 would not fit in 64 bits.
pub(crate) const MOST_DECIMALS: u32 = 17;
