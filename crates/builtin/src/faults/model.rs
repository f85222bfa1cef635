//! Comparing a program's answers with those of a known fault.

use std::collections::BTreeSet;

use jailbreak_core::Map;
use jailbreak_fuzz::Trial;

use super::catalogue::CATALOGUE;
use super::fault::{Fault, Symptom};
use super::textbook::{Flaw, INFINITY, Textbook};
use crate::test_file::TestFile;

/// Programs differ in what they print when they find no meeting cell. From here
/// up, a wrong answer may be that.
const LEAST_INFINITY: i64 = 9_999;

/// A fault's constants are fitted to so many of the wrong answers.
const FITTED_ANSWERS: usize = 3;

/// A file, and the number that a program printed for each of its cases.
#[derive(Clone, Debug)]
pub(crate) struct Printout {
    test: TestFile,
    printed: Vec<i64>,
}

/// One case of a [`Printout`].
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub map: &'a Map,
    pub right: i64,
    pub printed: i64,
}

impl Probe<'_> {
    pub fn is_wrong(&self) -> bool {
        self.printed != self.right
    }
}

impl Printout {
    /// `None` unless the run finished and printed one number for each case.
    pub fn from_trial(Trial { test, run }: &Trial<TestFile>) -> Option<Self> {
        let numbers = run.tokens().map(|token| token.parse().ok());
        let printed: Vec<i64> = numbers.collect::<Option<_>>()?;
        (run.finished() && printed.len() == test.maps.len()).then(|| Self {
            test: test.clone(),
            printed,
        })
    }

    pub fn probes(&self) -> impl Iterator<Item = Probe<'_>> {
        let cases = self.test.answered_maps().zip(&self.printed);
        cases.map(|((map, right), &printed)| Probe {
            map,
            right,
            printed,
        })
    }
}

/// One variant of a known fault.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub fault: &'static Fault,
    flaw: Flaw,
}

impl Model {
    /// Those that give wrong answers, with constants fitted to `evidence`.
    pub fn all(evidence: &[Printout]) -> Vec<Self> {
        let wrong_answers: BTreeSet<i32> = evidence
            .iter()
            .flat_map(Printout::probes)
            .filter(Probe::is_wrong)
            .take(FITTED_ANSWERS)
            .filter_map(|probe| probe.printed.try_into().ok())
            .collect();
        let wrong_answers = Vec::from_iter(wrong_answers);

        let mut models = Vec::new();
        for fault in CATALOGUE {
            if fault.symptom != Symptom::Slow {
                let variants = fault.flaw.variants(&wrong_answers);
                models.extend(variants.into_iter().map(|flaw| Self { fault, flaw }));
            }
        }
        models
    }

    /// What it prints for each of `maps`, in one run.
    pub fn answers(self, maps: &[Map]) -> Vec<Option<i64>> {
        let mut solver = Textbook::new(Some(self.flaw));
        maps.iter()
            .map(|map| solver.solve(map).ok().map(i64::from))
            .collect()
    }

    /// Whether it prints every number in `evidence`, given a free choice
    /// between ties.
    pub fn prints(self, evidence: &[Printout]) -> bool {
        self.agrees(evidence, |answer, probe| {
            let found_nothing = answer == i64::from(INFINITY) && probe.printed >= LEAST_INFINITY;
            answer == probe.printed || found_nothing
        })
    }

    /// Whether it is wrong on the same maps, whatever it prints there.
    pub fn fails_alike(self, evidence: &[Printout]) -> bool {
        self.agrees(evidence, |answer, probe| {
            (answer != probe.right) == probe.is_wrong()
        })
    }

    /// Whether, on each map, some way of breaking ties gives an answer for
    /// which `is_alike` holds.
    fn agrees(self, evidence: &[Printout], is_alike: fn(i64, Probe<'_>) -> bool) -> bool {
        for file in evidence {
            let mut solver = Textbook::new(Some(self.flaw));
            for probe in file.probes() {
                let agrees = (0..self.flaw.tie_breaks()).any(|tie_break| {
                    solver.tie_break = tie_break;
                    let answer = solver.solve(probe.map);
                    answer.is_ok_and(|answer| is_alike(answer.into(), probe))
                });
                if !agrees {
                    return false;
                }
            }
        }
        true
    }

    pub fn depends_on_ties(self) -> bool {
        self.flaw.tie_breaks() > 1
    }
}
