//! Comparing a program's answers with those of one or more known faults.

use std::collections::BTreeSet;

use jailbreak_core::Map;
use jailbreak_fuzz::Trial;
use jailbreak_textbook::{Flaw, INFINITY, Textbook};

use super::catalogue::CATALOGUE;
use super::fault::{Fault, Symptom};
use crate::test_file::TestFile;

/// Programs differ in what they print when they find no meeting cell. From here
/// up, a wrong answer may be that.
pub(crate) const LEAST_INFINITY: i64 = 9_999;

/// What Python prints for its infinity, and the number that stands for that.
const INFINITY_WORD: &str = "inf";
const INFINITY_NUMBER: i64 = i64::MAX;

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

    pub fn is_finite(&self) -> bool {
        self.printed != INFINITY_NUMBER
    }

    /// What was printed, as it was written.
    pub fn printed_text(&self) -> String {
        if self.is_finite() {
            self.printed.to_string()
        } else {
            INFINITY_WORD.into()
        }
    }
}

impl Printout {
    /// `None` unless the run finished and printed one number for each case.
    pub fn from_trial(Trial { test, run }: &Trial<TestFile>) -> Option<Self> {
        let numbers = run.tokens().map(|token| match token {
            INFINITY_WORD => Some(INFINITY_NUMBER),
            _ => token.parse().ok(),
        });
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

/// The textbook solver with one or more known faults.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    variants: Vec<Variant>,
}

/// One form of a known fault.
#[derive(Clone, Copy, Debug)]
struct Variant {
    fault: &'static Fault,
    flaw: Flaw,
}

impl Model {
    /// One for each variant that gives wrong answers, with its constants fitted to
    /// `evidence`.
    pub fn singles(evidence: &[Printout]) -> Vec<Self> {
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
                models.extend(variants.into_iter().map(|flaw| Self {
                    variants: vec![Variant { fault, flaw }],
                }));
            }
        }
        models
    }

    pub fn faults(&self) -> impl Iterator<Item = &'static Fault> {
        self.variants.iter().map(|variant| variant.fault)
    }

    fn flaws(&self) -> impl Iterator<Item = Flaw> {
        self.variants.iter().map(|variant| variant.flaw)
    }

    /// The model with the faults of both, if one solver can have them all.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let are_apart = self
            .flaws()
            .all(|own| other.flaws().all(|each| each.site() != own.site()));
        let all_combine = self.flaws().chain(other.flaws()).all(Flaw::combines);
        (are_apart && all_combine).then(|| Self {
            variants: [&self.variants[..], &other.variants].concat(),
        })
    }

    /// The same once `fault` has been corrected.
    pub fn without(&self, fault: &Fault) -> Self {
        let mut variants = self.variants.clone();
        variants.retain(|variant| variant.fault.name() != fault.name());
        Self { variants }
    }

    /// On how many maps of `evidence` it prints something else than the program.
    /// It breaks ties in one way only.
    pub fn disagreements(&self, evidence: &[Printout]) -> usize {
        let mut count = 0;
        for file in evidence {
            let answers = self.answers(&file.test.maps).into_iter().zip(file.probes());
            count += answers
                .filter(|&(answer, probe)| !answer.is_some_and(|own| is_printed(own, probe)))
                .count();
        }
        count
    }

    /// What it prints for each of `maps`, in one run.
    pub fn answers(&self, maps: &[Map]) -> Vec<Option<i64>> {
        let mut solver = Textbook::new(self.flaws());
        maps.iter()
            .map(|map| solver.solve(map).ok().map(i64::from))
            .collect()
    }

    /// Whether it prints every number in `evidence`, given a free choice
    /// between ties.
    pub fn prints(&self, evidence: &[Printout]) -> bool {
        self.agrees(evidence, is_printed)
    }

    /// Whether it is wrong on the same maps, whatever it prints there.
    pub fn fails_alike(&self, evidence: &[Printout]) -> bool {
        self.agrees(evidence, |answer, probe| {
            (answer != probe.right) == probe.is_wrong()
        })
    }

    /// Whether, on each map, some way of breaking ties gives an answer for
    /// which `is_alike` holds.
    fn agrees(&self, evidence: &[Printout], is_alike: fn(i64, Probe<'_>) -> bool) -> bool {
        for file in evidence {
            let mut solver = Textbook::new(self.flaws());
            for probe in file.probes() {
                let agrees = (0..self.tie_breaks()).any(|tie_break| {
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

    pub fn depends_on_ties(&self) -> bool {
        self.tie_breaks() > 1
    }

    fn tie_breaks(&self) -> usize {
        self.flaws().map(Flaw::tie_breaks).max().unwrap_or(1)
    }
}

/// Whether a model's `answer` is what the program printed for `probe`.
fn is_printed(answer: i64, probe: Probe<'_>) -> bool {
    let found_nothing = answer == i64::from(INFINITY) && probe.printed >= LEAST_INFINITY;
    answer == probe.printed || found_nothing
}
