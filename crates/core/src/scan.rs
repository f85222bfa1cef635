//! The one pass that checks a map's characters and finds its prisoners.

#![expect(
    clippy::inline_always,
    reason = "callees must be compiled with their caller's instruction set"
)]

use std::slice::ChunksExact;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::symbols::{DOOR, FLOOR, PRISONER, WALL};

const BLOCK: usize = 64;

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

/// Adds the prisoners among `symbols` to `found`, or gives the index of the
/// first byte that is no cell. Indices count from `offset`.
pub(crate) fn find_prisoners(
    symbols: &[u8],
    offset: usize,
    found: &mut Prisoners,
) -> Result<(), usize> {
    dispatch!(Level::new(), simd => find_in_blocks(simd, symbols, offset, found))
}

/// Fills `symbols` with the first `width` bytes of each of `lines`, and does
/// what [`find_prisoners`] does to them.
pub(crate) fn copy_rows(
    lines: ChunksExact<u8>,
    width: usize,
    symbols: &mut [u8],
    offset: usize,
    found: &mut Prisoners,
) -> Result<(), usize> {
    dispatch!(Level::new(), simd => copy_in_blocks(simd, lines, width, symbols, offset, found))
}

#[inline(always)]
fn find_in_blocks<S: Simd>(
    simd: S,
    symbols: &[u8],
    offset: usize,
    found: &mut Prisoners,
) -> Result<(), usize> {
    let (blocks, rest) = symbols.as_chunks::<BLOCK>();
    let mut last = [FLOOR; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let mut lanes = unusual(u8x64::load_array_ref(simd, block))
            .simd_ne(0)
            .to_bitmask();
        while lanes != 0 {
            let index = number * BLOCK + lanes.trailing_zeros() as usize;
            if symbols[index] != PRISONER {
                return Err(offset + index);
            }
            found.push(offset + index);
            lanes &= lanes - 1;
        }
    }
    Ok(())
}

/// Rows that fill a vector are checked while they are copied, and only the few
/// with a prisoner are read twice.
#[inline(always)]
fn copy_in_blocks<S: Simd>(
    simd: S,
    lines: ChunksExact<u8>,
    width: usize,
    symbols: &mut [u8],
    offset: usize,
    found: &mut Prisoners,
) -> Result<(), usize> {
    let rows = lines.zip(symbols.chunks_exact_mut(width));
    let Some(last) = width.checked_sub(BLOCK) else {
        rows.for_each(|(line, row)| row.copy_from_slice(&line[..width]));
        return find_in_blocks(simd, symbols, offset, found);
    };
    for (number, (line, row)) in rows.enumerate() {
        let mut others = copy_block(simd, line, row, 0) | copy_block(simd, line, row, last);
        for block in 1..last.div_ceil(BLOCK) {
            others |= copy_block(simd, line, row, block * BLOCK);
        }
        if !others.simd_eq(0).all_true() {
            find_prisoners(row, offset + number * width, found)?;
        }
    }
    Ok(())
}

/// Copies the block at `start`, and returns its [`unusual`] lanes.
#[inline(always)]
fn copy_block<S: Simd>(simd: S, from: &[u8], to: &mut [u8], start: usize) -> u8x64<S> {
    let bytes = u8x64::from_slice(simd, &from[start..][..BLOCK]);
    bytes.store_slice(&mut to[start..][..BLOCK]);
    unusual(bytes)
}

/// Zero in just the lanes that hold floor, a wall or a door. Those three differ
/// in their low four bits.
#[inline(always)]
fn unusual<S: Simd>(bytes: u8x64<S>) -> u8x64<S> {
    let mut table = [FLOOR; 16];
    for symbol in [WALL, DOOR] {
        table[usize::from(symbol & 15)] = symbol;
    }
    u8x64::block_splat(table.simd_into(bytes.simd)).swizzle_dyn_within_blocks(bytes & 15) ^ bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::bitboard::supported_levels;

    #[test]
    fn every_instruction_set_sees_a_byte_at_every_offset_around_a_block() {
        for level in supported_levels() {
            for (length, at) in (1..=130).flat_map(|length| (0..length).map(move |at| (length, at)))
            {
                let mut symbols: Vec<u8> = b".*#".iter().copied().cycle().take(length).collect();
                let mut found = Prisoners::default();
                symbols[at] = PRISONER;
                assert_eq!(
                    dispatch!(level, simd => find_in_blocks(simd, &symbols, 0, &mut found)),
                    Ok(())
                );
                assert_eq!(
                    found,
                    Prisoners {
                        first: [at, 0],
                        count: 1
                    }
                );
                symbols[at] = b'+';
                assert_eq!(
                    dispatch!(level, simd => find_in_blocks(simd, &symbols, 0, &mut found)),
                    Err(at)
                );
            }
        }
    }

    #[test]
    fn every_instruction_set_takes_the_four_symbols_and_no_other_byte() {
        for (level, byte) in supported_levels()
            .into_iter()
            .flat_map(|level| (0..=255).map(move |byte| (level, byte)))
        {
            let scanned = dispatch!(level, simd => find_in_blocks(simd, &[byte], 0, &mut Prisoners::default()));
            assert_eq!(scanned.is_ok(), b".*#$".contains(&byte), "{byte}");
        }
    }

    #[test]
    fn every_instruction_set_copies_and_checks_every_cell_of_rows_up_to_three_blocks() {
        for level in supported_levels() {
            for (width, at) in (1..=194).flat_map(|width| (0..width).map(move |at| (width, at))) {
                let mut text: Vec<u8> = b".*#*#"
                    .iter()
                    .copied()
                    .cycle()
                    .take(2 * width + 2)
                    .collect();
                (text[width], text[width + 1 + at]) = (b'\n', PRISONER);
                let mut symbols = vec![0; 2 * width];
                let mut found = Prisoners::default();
                let lines = text.chunks_exact(width + 1);
                let copied = dispatch!(level, simd => copy_in_blocks(simd, lines, width, &mut symbols, 7, &mut found));
                assert_eq!(
                    (copied, found),
                    (
                        Ok(()),
                        Prisoners {
                            first: [7 + width + at, 0],
                            count: 1
                        }
                    )
                );
                assert_eq!(
                    symbols,
                    [&text[..width], &text[width + 1..][..width]].concat()
                );
            }
        }
    }
}
