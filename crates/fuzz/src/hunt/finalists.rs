//! The full files that may be the slowest.
//!
//! A cache or a branch predictor learns a case that it sees a hundred times, so
//! a file with some variety can be slower than copies of the slowest case.

use std::time::Duration;

use jailbreak_harness::text::counted;
use jailbreak_harness::{Cancel, Error, Result};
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
    /// `None` if no such file could be made.
    baseline: Option<Finalist<T>>,
    others: Vec<Finalist<T>>,
}

impl<T> Finalists<T> {
    pub fn new<P: Huntable<Test = T>>(
        problem: &P,
        best: &Contender<T>,
        seeds: &mut Xoshiro256PlusPlus,
        cancel: Cancel<'_>,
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
        let baseline = Finalist::from_family(problem, problem.baseline_family(), seeds, cancel)?;
        let mut others =
            Vec::from_iter(Finalist::from_family(problem, best.family, seeds, cancel)?);
        if let Some(symmetries) = problem.symmetries(&best.case) {
            let description = format!("{} of {origin}", symmetries.description);
            others.push(Finalist::from_cases(problem, symmetries.file, description));
        }
        Ok(Self {
            copies,
            baseline,
            others,
        })
    }

    pub fn baseline_time(&self) -> Option<Measurement> {
        self.baseline.as_ref()?.time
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
        if let Some(baseline) = &mut self.baseline
            && baseline.measure(timer, deadline)? == Completion::CutShort
        {
            return Ok(Completion::CutShort);
        }

        let mut all = vec![&mut self.copies];
        all.extend(&mut self.baseline);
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
        for finalist in self.baseline.into_iter().chain(self.others) {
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
        mut cases: Vec<T>,
        description: String,
    ) -> Self {
        cases.truncate(problem.most_cases());
        Self::filled(problem, &problem.join(cases), description)
    }

    /// `None` if the family gives no case. A cancelled hunt goes without, since
    /// it still has to save its best file.
    fn from_family<P: Huntable<Test = T>>(
        problem: &P,
        family: &str,
        seeds: &mut Xoshiro256PlusPlus,
        cancel: Cancel<'_>,
    ) -> Result<Option<Self>> {
        let mut cases = Vec::new();
        for _ in 0..problem.most_cases() {
            match problem.largest_case(family, seeds.random(), cancel) {
                Err(Error::Cancelled) => return Ok(None),
                case => cases.extend(case?),
            }
        }
        let noun = problem.terms().case;
        let description = match cases.len() {
            0 => return Ok(None),
            1 => format!("one {noun} of the family {family}"),
            _ => format!("different {noun}s of the family {family}"),
        };
        Ok(Some(Self::from_cases(problem, cases, description)))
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
