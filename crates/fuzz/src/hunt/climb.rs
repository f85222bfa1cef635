//! Finding one slow case: the slowest of the families, and then hill climbing
//! from there.

use std::time::Duration;

use jailbreak_harness::{Error, Result};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::huntable::Huntable;
use super::timer::{Completion, Timer};

/// A measurement uses enough copies of a case to take about this long, so that
/// start-up is a small part of it.
const MEASUREMENT: Duration = Duration::from_millis(25);

/// How many times a result is measured before it is believed.
const REPEATS: usize = 3;

/// A mutant must be slower than the best case by this factor.
const MARGIN: f64 = 1.02;

/// The share of the budget that goes to trying the families.
const SURVEY_SHARE: f64 = 0.3;

/// The share of the budget by which the climb ends, however quick the solution.
const MOST_SHARE: f64 = 0.9;

/// The climb leaves time for this many runs on a full file.
const RESERVED_RUNS: u32 = 8;

/// No mutant is tried this close to the deadline, so that only an unusually
/// slow run meets it.
const SLACK: Duration = Duration::from_millis(500);

/// A case, and where it came from.
#[derive(Clone)]
pub(super) struct Contender<T> {
    pub case: T,
    pub family: &'static str,
    pub mutations: usize,
    /// Of the current number of copies.
    time: Duration,
}

pub(super) struct Climb<'c, 'a, P: Huntable> {
    pub best: Option<Contender<P::Test>>,
    pub tried: u64,
    timer: &'c mut Timer<'a, P>,
    seeds: &'c mut Xoshiro256PlusPlus,
    /// How many copies of a case each measurement has.
    copies: usize,
    deadline: Duration,
    progress: &'c dyn Fn(u64),
}

impl<'c, 'a, P: Huntable> Climb<'c, 'a, P> {
    pub fn new(
        timer: &'c mut Timer<'a, P>,
        seeds: &'c mut Xoshiro256PlusPlus,
        deadline: Duration,
        progress: &'c dyn Fn(u64),
    ) -> Self {
        Self {
            best: None,
            tried: 0,
            timer,
            seeds,
            copies: 1,
            deadline,
            progress,
        }
    }

    /// It fails as cancelled at the first run that passes the deadline or the
    /// time limit. [`Self::best`] is still valid then.
    pub fn run(&mut self) -> Result<Completion> {
        self.survey()?;
        if self.best.is_none() {
            return Err(Error::broken("no legal input was found to start from"));
        }
        self.improve()?;
        Ok(Completion::Whole)
    }

    fn problem(&self) -> &'a P {
        self.timer.subject.problem
    }

    /// Tries the families in turn, each at least once.
    fn survey(&mut self) -> Result<()> {
        let families = self.problem().families();
        let budget = self.timer.budget.share(SURVEY_SHARE);
        for (number, &family) in families.iter().cycle().enumerate() {
            if number >= families.len() && budget.is_spent() {
                break;
            }
            self.try_family(family)?;
        }
        Ok(())
    }

    fn try_family(&mut self, family: &'static str) -> Result<()> {
        let cancel = self.timer.subject.cancel;
        let Some(case) = self
            .problem()
            .largest_case(family, self.seeds.random(), cancel)?
        else {
            return Ok(());
        };
        let mut contender = Contender {
            case,
            family,
            mutations: 0,
            time: Duration::MAX,
        };
        self.count_try();
        // Noise only ever adds time, so the least of several measurements is
        // the best estimate.
        for _ in 0..REPEATS {
            contender.time = contender.time.min(self.time_of(&contender)?);
            if !self.is_record(contender.time) {
                return Ok(());
            }
        }
        self.accept(contender)
    }

    /// Keeps each mutant that is reliably slower than the best case.
    fn improve(&mut self) -> Result<()> {
        while let Some(best) = self.best.clone() {
            let end = self.end_of_climb(&best);
            if self.timer.budget.elapsed() >= end {
                break;
            }
            let cancel = self.timer.subject.cancel;
            cancel.check()?;
            if let Some(case) = self
                .problem()
                .mutate(&best.case, self.seeds.random(), cancel)?
            {
                let mutant = Contender {
                    case,
                    mutations: best.mutations + 1,
                    ..best
                };
                self.count_try();
                self.contest(best, mutant, end)?;
            }
        }
        Ok(())
    }

    /// When to stop, so that there is time left for the full files.
    fn end_of_climb(&self, best: &Contender<P::Test>) -> Duration {
        let budget = self.timer.budget;
        let full_file = best.time * self.problem().most_cases() as u32 / self.copies as u32;
        let reserved = (RESERVED_RUNS * full_file).div_duration_f64(budget.length);
        let share = (1.0 - reserved).clamp(SURVEY_SHARE, MOST_SHARE);
        let latest = self.deadline.saturating_sub(SLACK);
        budget.share(share).length.min(latest)
    }

    /// `mutant` must beat the recorded time of `best`, and then a fresh time of
    /// it in each of [`REPEATS`] pairs of measurements.
    fn contest(
        &mut self,
        mut best: Contender<P::Test>,
        mut mutant: Contender<P::Test>,
        end: Duration,
    ) -> Result<()> {
        for round in 0..=REPEATS {
            if round > 0 {
                best.time = self.time_of(&best)?;
            }
            mutant.time = self.time_of(&mutant)?;
            let is_slower = mutant.time > best.time.mul_f64(MARGIN);
            if !is_slower || self.timer.budget.elapsed() >= end {
                self.best = Some(best);
                return Ok(());
            }
        }
        self.accept(mutant)
    }

    fn is_record(&self, time: Duration) -> bool {
        self.best.as_ref().is_none_or(|best| time > best.time)
    }

    /// Makes `contender` the best, and fits the number of copies to it.
    fn accept(&mut self, mut contender: Contender<P::Test>) -> Result<()> {
        self.best = Some(contender.clone());
        let copies = MEASUREMENT.div_duration_f64(contender.time) * self.copies as f64;
        let copies = (copies as usize).clamp(1, self.problem().most_cases());
        if copies != self.copies {
            self.copies = copies;
            let first = self.time_of(&contender)?;
            let second = self.time_of(&contender)?;
            contender.time = first.min(second);
            self.best = Some(contender);
        }
        Ok(())
    }

    /// Fails as cancelled if the run has to be stopped. If it had already
    /// broken the record by then, `contender` becomes the best.
    fn time_of(&mut self, contender: &Contender<P::Test>) -> Result<Duration> {
        let test = self.problem().with_cases(&contender.case, self.copies);
        let start = self.timer.budget.elapsed();
        let is_record = match self.timer.measure(&test, self.deadline)? {
            Some(measured) if !measured.is_cut_short => return Ok(measured.time),
            Some(_) => true,
            None => self.is_record(self.timer.budget.elapsed().saturating_sub(start)),
        };
        if is_record {
            self.best = Some(contender.clone());
        }
        Err(Error::Cancelled)
    }

    fn count_try(&mut self) {
        self.tried += 1;
        (self.progress)(self.tried);
    }
}
