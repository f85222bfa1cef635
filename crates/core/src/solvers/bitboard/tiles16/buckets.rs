//! Sets of cells, grouped into buckets by a small integer key. Each bucket is a
//! singly linked list, and each entry has an integer tag.
//!
//! A search's log is keyed by tile and tagged with the level. Its sources are
//! keyed by level and tagged with the tile.

use std::ops::Range;

use super::tile::Tile;

/// The index that ends a list.
const NIL: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// For each key, its newest entry.
    heads: Vec<u32>,
    /// For each entry, its tag and the entry before it under the same key.
    links: Vec<(u32, u32)>,
    cells: Vec<Tile>,
}

impl Buckets {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.heads.clear();
        self.links.clear();
        self.cells.clear();
    }

    /// The range from the smallest key that has an entry to the largest.
    #[inline(always)]
    pub fn keys(&self) -> Range<usize> {
        self.heads.iter().take_while(|&&entry| entry == NIL).count()..self.heads.len()
    }

    #[inline(always)]
    pub fn push(&mut self, key: usize, tag: usize, cells: Tile) {
        if key >= self.heads.len() {
            self.heads.resize(key + 1, NIL);
        }
        self.links.push((
            tag as u32,
            std::mem::replace(&mut self.heads[key], self.cells.len() as u32),
        ));
        self.cells.push(cells);
    }

    /// The tags and cells under `key`, newest first.
    #[inline(always)]
    pub fn get(&self, key: usize) -> impl Iterator<Item = (usize, &Tile)> {
        let mut entry = self.heads.get(key).copied().unwrap_or(NIL) as usize;
        std::iter::from_fn(move || {
            let &(tag, earlier) = self.links.get(entry)?;
            Some((
                tag as usize,
                &self.cells[std::mem::replace(&mut entry, earlier as usize)],
            ))
        })
    }
}
