//! A test that is planned, and whose maps are made only while they are needed.

use std::sync::{Arc, OnceLock};

use jailbreak_core::Map;
use jailbreak_harness::TestFile;

use crate::themes::{Scope, Theme};

#[derive(Clone)]
pub(super) struct Draft {
    pub name: String,
    pub purpose: String,
    pub seed: u64,
    /// Whether it is made to be slow for slow algorithms.
    pub is_full: bool,
    pub maps: Arc<dyn Fn() -> Vec<Map> + Send + Sync>,
}

/// The name of the test that goes in a package's `sample` folder.
pub(super) const SAMPLE: &str = "sample";

/// Whether to keep a file once it is made. Tiny maps cost the most to make for
/// their size.
pub(super) fn is_worth_keeping(maps: &[Map]) -> bool {
    const MOST_CELLS: usize = 16_000;
    maps.iter().map(Map::area).sum::<usize>() <= MOST_CELLS
}

impl Draft {
    pub fn of_theme(name: String, theme: Theme, scope: Scope, seed: u64) -> Self {
        let purpose = theme.contents.clone() + theme.aim;
        let is_full = theme.is_full;
        let kept = OnceLock::new();
        let maps = move || {
            let maps = kept
                .get()
                .cloned()
                .unwrap_or_else(|| theme.maps(&scope, seed, usize::MAX));
            if is_worth_keeping(&maps) {
                kept.get_or_init(|| maps.clone());
            }
            maps
        };
        Self {
            name,
            purpose,
            seed,
            is_full,
            maps: Arc::new(maps),
        }
    }

    pub fn of_maps(name: String, purpose: String, seed: u64, maps: Vec<Map>) -> Self {
        Self {
            name,
            purpose,
            seed,
            is_full: false,
            maps: Arc::new(move || maps.clone()),
        }
    }

    pub fn input(&self) -> TestFile {
        TestFile::new((self.maps)())
    }
}
