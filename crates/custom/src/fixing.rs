//! The tests for a patch to a solution of a user's problem.

use jailbreak_fuzz::fix::Fixable;
use jailbreak_harness::{Cancel, Described, Problem, Result, Test, parallel};
use jailbreak_spec::{Scale, Style, Theme};

use crate::problem::CustomProblem;
use crate::setting::DATASET_THEMES;
use crate::spec_generator::subseed;
use crate::test::{CustomInput, CustomTest};

/// A test of more bytes than this is not a quick one.
const QUICK_BYTES: usize = 20_000;

/// So many of the problem's own tests are quick ones, at most.
const QUICK_OWN_TESTS: usize = 8;

// The generators give so many quick tests, and so many for the dataset.
const QUICK_GENERATED: usize = 24;
const DATASET_GENERATED: usize = 40;

// A spec gives a test of each style at each of these scales.
const QUICK_SCALES: [Scale; 2] = [Scale::Tiny, Scale::Small];
const DATASET_SCALES: [Scale; 4] = [Scale::Minimum, Scale::Tiny, Scale::Small, Scale::Medium];

// The two sets have different tests.
const QUICK_SEED: u64 = 1;
const DATASET_SEED: u64 = 2;

impl Fixable for CustomProblem {
    fn can_search(&self) -> bool {
        self.can_generate() && self.has_reference()
    }

    fn quick_tests(&self, cancel: Cancel<'_>) -> Result<Vec<CustomTest>> {
        let own = self.tests.iter().filter(|test| test.size() <= QUICK_BYTES);
        let mut tests: Vec<CustomTest> = own.take(QUICK_OWN_TESTS).cloned().collect();
        tests.extend(self.new_tests(
            &every_style(&QUICK_SCALES),
            QUICK_GENERATED,
            QUICK_SEED,
            cancel,
        )?);
        tests.retain(|test| test.has_answer() && test.size() <= QUICK_BYTES);
        tests.sort_by_key(Test::size);
        tests.dedup();
        Ok(tests)
    }

    /// The problem's own tests, what `jailbreak dataset` would add, and more small ones.
    fn dataset(&self, cancel: Cancel<'_>) -> Result<Vec<Described<CustomTest>>> {
        let mut themes = every_style(&DATASET_SCALES);
        themes.extend(DATASET_THEMES);
        if let Some(spec) = &self.spec_generator {
            themes.extend(spec.own_themes());
        }
        let mut tests = self.tests.clone();
        tests.extend(self.new_tests(&themes, DATASET_GENERATED, DATASET_SEED, cancel)?);
        Ok(tests.into_iter().map(CustomTest::described).collect())
    }
}

fn every_style(scales: &[Scale]) -> Vec<Theme> {
    let themes = scales.iter().flat_map(|&scale| {
        Style::ALL
            .iter()
            .map(move |&style| Theme::new(scale, style))
    });
    themes.collect()
}

impl CustomProblem {
    /// A test of each of `themes` that the spec can make, and so many `generated` ones.
    fn new_tests(
        &self,
        themes: &[Theme],
        generated: usize,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Vec<CustomTest>> {
        if !self.can_search() {
            return Ok(Vec::new());
        }
        // They start in order, so that a slow reference meets the small ones first.
        parallel::try_filter_map(0..themes.len() + generated, |number| {
            let seed = subseed(seed, number as u64);
            match self.new_input(themes.get(number), seed, number, cancel)? {
                Some(input) => self.answer_proposed(input, cancel),
                None => Ok(None),
            }
        })
    }

    /// An input of this `theme` or, with none, from the generator whose `turn` it is.
    fn new_input(
        &self,
        theme: Option<&Theme>,
        seed: u64,
        turn: usize,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        match (theme, &self.spec_generator) {
            (Some(&theme), Some(spec)) => match spec.themed(seed, theme, cancel)? {
                None => spec.variation(seed, cancel),
                themed => Ok(themed),
            },
            (None, _) if !self.generators.all.is_empty() => {
                self.generators.input(seed, turn, cancel).map(Some)
            }
            _ => Ok(None),
        }
    }
}
