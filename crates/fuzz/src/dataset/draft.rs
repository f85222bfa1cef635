//! A test that is planned, and whose maps are made only while they are needed.

use std::sync::Arc;

use jailbreak_core::Map;
use jailbreak_harness::TestFile;

use crate::themes::{Scope, Theme};

#[derive(Clone)]
pub(super) struct Draft {
    pub name: String,
    pub purpose: String,
    pub seed: u64,
    pub maps: Arc<dyn Fn() -> Vec<Map> + Send + Sync>,
}

/// The name of the test that goes in a package's `sample` folder.
pub(super) const SAMPLE: &str = "sample";

impl Draft {
    pub fn of_theme(name: String, theme: Theme, scope: Scope, seed: u64) -> Self {
        let purpose = theme.contents.clone() + theme.aim;
        Self { name, purpose, seed, maps: Arc::new(move || theme.maps(&scope, seed, usize::MAX)) }
    }

    pub fn of_maps(name: String, purpose: String, seed: u64, maps: Vec<Map>) -> Self {
        Self { name, purpose, seed, maps: Arc::new(move || maps.clone()) }
    }

    pub fn input(&self) -> TestFile {
        TestFile::new((self.maps)())
    }
}
