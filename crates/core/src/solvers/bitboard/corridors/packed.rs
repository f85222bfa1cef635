//! A map's open cells as bits, in a layout made for filling in dead ends.
//!
//! The cells, in reading order, are cut into eight slices of equal length. Bit
//! `b` of byte `i` is cell `i` of slice `b`. A cell's neighbours are then the
//! same bit of the bytes 1 and `width` away, so any step is only a load. That
//! gives false neighbours to the cells of the border, which are never filled
//! and never walked from.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::Map;
use crate::symbols::WALL;

pub(super) const LANES: usize = 32;

/// The bytes of one vector.
pub(super) type Block = [u8; LANES];

/// The blocks of padding at each end of `open`, which repeat the adjoining
/// cells of the previous and the next slice. They hold at least one row.
const MARGIN: usize = 4;

/// Each pass shortens every dead end by a cell. Few are longer than this, and
/// the graph copes with those.
const MAX_PASSES: usize = 16;

/// A pass that finds fewer dead ends than this costs more than walking them
/// would.
const MIN_FILLED_PER_PASS: u32 = 4;

/// The cells of one block that are open, and that have an open neighbour in
/// each direction.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood<S: Simd> {
    pub open: u8x32<S>,
    /// Above, below, to the left and to the right.
    pub directions: [u8x32<S>; 4],
    pub border: u8x32<S>,
    /// The border and the prisoners, which are never filled in.
    pub protected: u8x32<S>,
}

impl<S: Simd> Neighbourhood<S> {
    /// The open cells that are protected or are not dead ends.
    #[inline(always)]
    pub fn remaining(&self) -> u8x32<S> {
        let [above, below, left, right] = self.directions;
        let two_neighbours = ((above | below) & (left | right)) | (above & below) | (left & right);
        self.open & (two_neighbours | self.protected)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct PackedCells {
    height: usize,
    width: usize,
    open: Vec<Block>,
    /// The second buffer for `open`, which the next pass writes to.
    scratch: Vec<Block>,
    border: Vec<Block>,
    protected: Vec<Block>,
}

impl PackedCells {
    /// The length of a slice, in blocks.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.protected.len()
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, map: &Map) {
        if (self.height, self.width) != (map.height(), map.width()) {
            self.resize(map.height(), map.width());
        }
        self.open.fill([0; LANES]);
        for (slice, symbols) in map.symbols().chunks(self.blocks() * LANES).enumerate() {
            let (whole, rest) = symbols.as_chunks();
            let open = &mut self.open[MARGIN..];
            for (open, symbols) in open.iter_mut().zip(whole) {
                add_open_cells(simd, open, symbols, slice);
            }
            if !rest.is_empty() {
                let mut last = [WALL; LANES];
                last[..rest.len()].copy_from_slice(rest);
                add_open_cells(simd, &mut open[whole.len()], &last, slice);
            }
        }
        self.copy_margins(simd);
        self.protected.copy_from_slice(&self.border);
        for prisoner in map.prisoners() {
            insert(
                &mut self.protected,
                prisoner.row * self.width + prisoner.column,
            );
        }
    }

    fn resize(&mut self, height: usize, width: usize) {
        (self.height, self.width) = (height, width);
        let blocks = (height * width).div_ceil(8 * LANES).max(MARGIN);
        self.open.resize(blocks + 2 * MARGIN, [0; LANES]);
        self.scratch.resize(blocks + 2 * MARGIN, [0; LANES]);
        self.protected.resize(blocks, [0; LANES]);
        self.border.clear();
        self.border.resize(blocks, [0; LANES]);
        let ends = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
        let sides = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
        ends.chain(sides)
            .for_each(|cell| insert(&mut self.border, cell));
    }

    #[inline(always)]
    fn copy_margins<S: Simd>(&mut self, simd: S) {
        let blocks = self.blocks();
        let open = &mut self.open;
        for block in 0..MARGIN {
            (vector(simd, &open[blocks + block]) << 1).store_array(&mut open[block]);
            (vector(simd, &open[MARGIN + block]) >> 1)
                .store_array(&mut open[MARGIN + blocks + block]);
        }
    }

    /// Gives the neighbourhood of each block by its index.
    #[inline(always)]
    pub fn neighbourhoods<S: Simd>(&self, simd: S) -> impl Fn(usize) -> Neighbourhood<S> {
        // Equal, known lengths let the compiler drop the bounds checks.
        let blocks = self.blocks();
        let start = MARGIN * LANES;
        let width = self.width;
        let from = |byte: usize| &self.open.as_flattened()[byte..].as_chunks().0[..blocks];
        let directions = [
            from(start - width),
            from(start + width),
            from(start - 1),
            from(start + 1),
        ];
        let open = from(start);
        let border = &self.border[..blocks];
        #[inline(always)]
        move |block| {
            let [above, below, left, right] = directions;
            Neighbourhood {
                open: vector(simd, &open[block]),
                directions: [
                    vector(simd, &above[block]),
                    vector(simd, &below[block]),
                    vector(simd, &left[block]),
                    vector(simd, &right[block]),
                ],
                border: vector(simd, &border[block]),
                protected: vector(simd, &self.protected[block]),
            }
        }
    }

    /// The dead-end rule: a cell with one open neighbour is on no path between
    /// terminals, unless it is one.
    #[inline(always)]
    pub fn fill_dead_ends<S: Simd>(&mut self, simd: S) {
        let mut scratch = std::mem::take(&mut self.scratch);
        for _ in 0..MAX_PASSES {
            let mut filled = u8x32::splat(simd, 0);
            let neighbourhood = self.neighbourhoods(simd);
            let next = &mut scratch[MARGIN..][..self.blocks()];
            for (block, next) in next.iter_mut().enumerate() {
                let cells = neighbourhood(block);
                filled |= cells.open ^ cells.remaining();
                cells.remaining().store_array(next);
            }
            drop(neighbourhood);
            if filled.simd_ne(0).to_bitmask().count_ones() < MIN_FILLED_PER_PASS {
                break;
            }
            std::mem::swap(&mut self.open, &mut scratch);
            self.copy_margins(simd);
        }
        self.scratch = scratch;
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, block: &Block) -> u8x32<S> {
    u8x32::load_array_ref(simd, block)
}

#[inline(always)]
fn add_open_cells<S: Simd>(simd: S, open: &mut Block, symbols: &Block, slice: usize) {
    let walls = vector(simd, symbols)
        .simd_eq(WALL)
        .to_vector()
        .cast_unsigned();
    (vector(simd, open) | (!walls & (1 << slice))).store_array(open);
}

fn insert(plane: &mut [Block], cell: usize) {
    let bytes = plane.as_flattened_mut();
    let length = bytes.len() as u32;
    bytes[(cell as u32 % length) as usize] |= 1 << (cell as u32 / length);
}
