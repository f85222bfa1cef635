//! The maps that a hunt starts from, and how it changes them.

mod mutate;

use jailbreak_core::{Map, contest};
use jailbreak_fuzz::hunt::Huntable;
use jailbreak_gen::Family;
use jailbreak_harness::{Cancel, Described, Result};

use crate::problem::Jailbreak;
use crate::symmetry::orientations;
use crate::test_file::TestFile;
use crate::themes::family_named;

/// A hunt is always for the contest's own constraints.
const SIDE: usize = *contest::SIDES.end();

impl Huntable for Jailbreak {
    fn families(&self) -> Vec<&'static str> {
        Family::all().iter().map(Family::name).collect()
    }

    fn baseline_family(&self) -> &'static str {
        "noise"
    }

    fn largest_case(&self, family: &str, seed: u64, _: Cancel<'_>) -> Result<Option<TestFile>> {
        Ok(Some(answered(
            family_named(family).generate(SIDE, SIDE, seed).map,
        )))
    }

    fn mutate(&self, case: &TestFile, seed: u64, _: Cancel<'_>) -> Result<Option<TestFile>> {
        let mutant = case.maps.first().and_then(|map| mutate::mutate(map, seed));
        Ok(mutant.map(answered))
    }

    fn symmetries(&self, case: &TestFile) -> Option<Described<Vec<TestFile>>> {
        let maps = orientations(case.maps.first()?);
        let cases = maps.into_iter().map(answered).collect();
        Some(Described::new(cases, "the eight orientations"))
    }
}

fn answered(map: Map) -> TestFile {
    TestFile::new(vec![map])
}
