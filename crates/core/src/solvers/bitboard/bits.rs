//! Iterating over a bit set.

/// The indices of the bits that are set in `set`, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        bit
    })
}
