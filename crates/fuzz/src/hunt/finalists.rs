//! The full files that may be the slowest.
//!
//! A cache or a branch predictor learns a case that it sees a hundred times, so
//! a file with some variety can be slower than copies of the slowest case.

use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{Cancel, Result};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::climb::Contender;
use super::huntable::Huntable;
use super::timer::{Completion, Measurement, Timer};

/// How often each finalist is timed, if the budget allows.
const ROUNDS: usize = 5;

#[derive(Debug)]
pub struct Finalist<T> {
    pub test: T,
    /// What its cases are, as a phrase.
    pub description: String,
    pub time: Option<Measurement>,
}

pub(super) struct Finalists<T> {
    /// Copies of the slowest case.
    copies: Finalist<T>,
    baseline: Finalist<T>,
    others: Vec<Finalist<T>>,
}

impl<T> Finalists<T> {
    pub fn new<P: Huntable<Test = T>>(
        problem: &P,
        best: &Contender<T>,
        seeds: &mut Xoshiro256PlusPlus,
    ) -> Result<Self> {
        let origin = format!(
            "one {} of the family {} after {}",
            problem.terms().case,
            best.family,
            counted(best.mutations, "mutation")
        );
        let description = match problem.most_cases() {
            1 => origin.clone(),
            _ => format!("copies of {origin}"),
        };
        let copies = Finalist::filled(problem, &best.case, description);
        let baseline = Finalist::from_family(problem, problem.baseline_family(), seeds)?;
        let mut others = vec![Finalist::from_family(problem, best.family, seeds)?];
        if let Some(symmetries) = problem.symmetries(&best.case) {
            let description = format!("{} of {origin}", symmetries.description);
            others.push(Finalist::from_cases(problem, symmetries.file, description)?);
        }
        Ok(Self {
            copies,
            baseline,
            others,
        })
    }

    pub fn baseline_time(&self) -> Option<Measurement> {
        self.baseline.time
    }

    /// Times the copies and the baseline once, and then all the files in turn
    /// for as long as the budget lasts.
    pub fn time<P: Huntable<Test = T>>(
        &mut self,
        timer: &mut Timer<'_, P>,
        deadline: Duration,
    ) -> Result<Completion> {
        self.copies.measure(timer, Duration::MAX)?;
        let is_late = timer.budget.is_spent();
        if is_late && self.copies.is_cut_short() {
            return Ok(Completion::Whole);
        }
        let deadline = if is_late { deadline } else { Duration::MAX };
        if self.baseline.measure(timer, deadline)? == Completion::CutShort {
            return Ok(Completion::CutShort);
        }

        let mut all = vec![&mut self.copies, &mut self.baseline];
        let already_timed = all.len();
        all.extend(&mut self.others);
        for turn in already_timed..ROUNDS * all.len() {
            // Nothing can be slower than a run that had to be stopped.
            let is_decided = all.iter().any(|finalist| finalist.is_cut_short());
            if is_decided || timer.budget.is_spent() {
                break;
            }
            let index = turn % all.len();
            all[index].measure(timer, Duration::MAX)?;
        }
        Ok(Completion::Whole)
    }

    /// On a tie, the earlier file wins, and so the copies do.
    pub fn into_slowest(self) -> Finalist<T> {
        let mut slowest = self.copies;
        for finalist in [self.baseline].into_iter().chain(self.others) {
            if finalist.time > slowest.time {
                slowest = finalist;
            }
        }
        slowest
    }
}

impl<T> Finalist<T> {
    /// The cases of `test`, repeated until the file is full.
    fn filled<P: Huntable<Test = T>>(problem: &P, test: &T, description: String) -> Self {
        Self {
            test: problem.with_cases(test, problem.most_cases()),
            description,
            time: None,
        }
    }

    fn from_cases<P: Huntable<Test = T>>(
        problem: &P,
        inputs: Vec<P::Input>,
        description: String,
    ) -> Result<Self> {
        let mut cases = Vec::new();
        for input in inputs.into_iter().take(problem.most_cases()) {
            // A cancelled hunt still makes its files, to save the best of them.
            cases.push(problem.answer(input, Cancel::NEVER)?);
        }
        Ok(Self::filled(problem, &problem.join(cases), description))
    }

    fn from_family<P: Huntable<Test = T>>(
        problem: &P,
        family: &str,
        seeds: &mut Xoshiro256PlusPlus,
    ) -> Result<Self> {
        let inputs = (0..problem.most_cases())
            .map(|_| problem.largest_case(family, seeds.random()))
            .collect();
        let noun = problem.terms().case;
        let description = format!("different {noun}s of the family {family}");
        Self::from_cases(problem, inputs, description)
    }

    fn is_cut_short(&self) -> bool {
        self.time.is_some_and(|time| time.is_cut_short)
    }

    /// Times it once more, and keeps the least of its times.
    fn measure<P: Huntable<Test = T>>(
        &mut self,
        timer: &mut Timer<'_, P>,
        deadline: Duration,
    ) -> Result<Completion> {
        let Some(time) = timer.measure(&self.test, deadline)? else {
            return Ok(Completion::CutShort);
        };
        self.time = Some(self.time.map_or(time, |least| least.min(time)));
        Ok(Completion::Whole)
    }
}
