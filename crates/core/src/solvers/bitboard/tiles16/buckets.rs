//! Sets of cells filed under small numbers: by tile for a search's log, and by
//! level for its starts.

use std::ops::Range;

use super::tile::Tile;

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

    /// The least key with an entry, up to the greatest.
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
