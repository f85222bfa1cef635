//! The one pass that checks a map's characters and finds its prisoners.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::map::{DOOR, FLOOR, PRISONER, WALL};

/// How many prisoners a scan has met, and where the first two stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prisoners {
    first: [usize; 2],
    count: usize,
}

impl Prisoners {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn pair(&self) -> Option<[usize; 2]> {
        (self.count == 2).then_some(self.first)
    }

    fn push(&mut self, index: usize) {
        if let Some(slot) = self.first.get_mut(self.count) {
            *slot = index;
        }
        self.count += 1;
    }
}

/// Adds the prisoners in `symbols[from..]` to `found`, or gives the index of the first byte that is no cell.
pub(crate) fn find_prisoners(symbols: &[u8], from: usize, found: &mut Prisoners) -> Result<(), usize> {
    dispatch!(Level::new(), simd => find_in_blocks(simd, symbols, from, found))
}

#[expect(clippy::inline_always, reason = "the body must be compiled with the caller's instruction set")]
#[inline(always)]
fn find_in_blocks<S: Simd>(simd: S, symbols: &[u8], from: usize, found: &mut Prisoners) -> Result<(), usize> {
    let (blocks, rest) = symbols[from..].as_chunks::<64>();
    let mut last = [FLOOR; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let bytes = u8x64::load_array_ref(simd, block);
        let mut others = !(bytes.simd_eq(FLOOR) | bytes.simd_eq(WALL) | bytes.simd_eq(DOOR)).to_bitmask();
        while others != 0 {
            let index = from + number * 64 + others.trailing_zeros() as usize;
            if symbols[index] != PRISONER {
                return Err(index);
            }
            found.push(index);
            others &= others - 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::bitboard::supported_levels;

    #[test]
    fn every_instruction_set_sees_a_byte_at_every_offset_around_a_block() {
        for level in supported_levels() {
            for (length, at) in (1..=130).flat_map(|length| (0..length).map(move |at| (length, at))) {
                let mut symbols: Vec<u8> = b".*#".iter().copied().cycle().take(length).collect();
                let mut found = Prisoners::default();
                symbols[at] = PRISONER;
                assert_eq!(dispatch!(level, simd => find_in_blocks(simd, &symbols, 0, &mut found)), Ok(()));
                assert_eq!(found, Prisoners { first: [at, 0], count: 1 });
                symbols[at] = b'+';
                assert_eq!(dispatch!(level, simd => find_in_blocks(simd, &symbols, 0, &mut found)), Err(at));
            }
        }
    }
}
