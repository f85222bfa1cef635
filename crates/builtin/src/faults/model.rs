//! Comparing a program's answers with those of a known fault.

use std::collections::BTreeSet;

use jailbreak_core::Map;
use jailbreak_harness::{Run, TestFile};

use super::textbook::{INFINITY, Textbook, Variant};
use super::{CATALOGUE, Fault, Symptom};

/// Programs differ in what they print when they find no meeting cell. From here
/// up, a wrong answer may be that.
const LEAST_INFINITY: i64 = 9_999;

/// A file, and the number that a program printed for each of its cases.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    pub input: TestFile,
    pub printed: Vec<i64>,
}

impl Answers {
    /// `None` unless `run` finished and printed one number for each case.
    pub fn of(input: &TestFile, run: &Run) -> Option<Self> {
        let printed: Vec<i64> = run
            .tokens()
            .map(str::parse)
            .collect::<Result<_, _>>()
            .ok()?;
        (run.finished() && printed.len() == input.maps.len()).then(|| Self {
            input: input.clone(),
            printed,
        })
    }

    /// Each map, with the right answer and the printed one.
    pub fn cases(&self) -> impl Iterator<Item = (&Map, i64, i64)> {
        self.input
            .maps
            .iter()
            .zip(&self.input.answers)
            .zip(&self.printed)
            .map(|((map, &right), &printed)| (map, right, printed))
    }
}

/// One variant of a known fault.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub fault: &'static Fault,
    variant: Variant,
}

impl Model {
    /// Those that give wrong answers, with constants fitted to the first wrong
    /// answers in `evidence`.
    pub fn all(evidence: &[Answers]) -> Vec<Self> {
        let wrong = evidence
            .iter()
            .flat_map(Answers::cases)
            .filter(|(_, right, printed)| right != printed);
        let printed: BTreeSet<i32> = wrong
            .take(3)
            .filter_map(|(.., printed)| printed.try_into().ok())
            .collect();
        let printed = Vec::from_iter(printed);
        let faults = CATALOGUE
            .iter()
            .filter(|fault| fault.symptom != Symptom::Slow);
        faults
            .flat_map(|fault| {
                fault
                    .id
                    .variants(&printed)
                    .into_iter()
                    .map(move |variant| Self { fault, variant })
            })
            .collect()
    }

    fn solver(self) -> Textbook {
        let mut solver = Textbook::new(Some(self.fault.id));
        solver.variant = self.variant;
        solver
    }

    /// What it prints for each of `maps`, in one run.
    pub fn answers(self, maps: &[Map]) -> Vec<Option<i64>> {
        let mut solver = self.solver();
        maps.iter()
            .map(|map| solver.solve(map).ok().map(i64::from))
            .collect()
    }

    /// Whether it prints every number in `evidence`, given a free choice
    /// between ties.
    pub fn prints(self, evidence: &[Answers]) -> bool {
        self.agrees(evidence, |answer, _, printed| {
            answer == printed || (answer == i64::from(INFINITY) && printed >= LEAST_INFINITY)
        })
    }

    /// Whether it is wrong on the same maps, whatever it prints there.
    pub fn fails_alike(self, evidence: &[Answers]) -> bool {
        self.agrees(evidence, |answer, right, printed| {
            (answer == right) == (printed == right)
        })
    }

    fn agrees(self, evidence: &[Answers], is_alike: impl Fn(i64, i64, i64) -> bool) -> bool {
        evidence.iter().all(|file| {
            let mut solver = self.solver();
            file.cases().all(|(map, right, printed)| {
                (0..self.fault.id.orders()).any(|order| {
                    solver.variant.order = order;
                    solver
                        .solve(map)
                        .is_ok_and(|answer| is_alike(answer.into(), right, printed))
                })
            })
        })
    }

    pub fn depends_on_ties(self) -> bool {
        self.fault.id.orders() > 1
    }
}
