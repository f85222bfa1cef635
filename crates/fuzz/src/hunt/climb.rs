//! Finding one slow map: the slowest of the families, and then hill climbing
//! from there.

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_core::contest::MAX_CASES;
use jailbreak_gen::Family;
use jailbreak_harness::{Error, Result, TestFile};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::SIDE;
use super::mutate::mutate;
use super::timer::Timer;

/// A measurement uses enough copies of a map to take about this long, so that
/// start-up is a small part of it.
const MEASUREMENT: Duration = Duration::from_millis(25);

/// A mutant must be slower by this factor in each of [`REPEATS`] fresh pairs of
/// measurements.
const MARGIN: f64 = 1.02;
const REPEATS: usize = 3;

/// No mutant is tried this close to the deadline, so that only an unusually
/// slow run meets it.
const SLACK: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct Best {
    pub map: Map,
    pub family: &'static Family,
    pub mutations: usize,
    /// Of the current number of copies.
    time: Duration,
}

pub(super) struct Climb<'a> {
    pub timer: Timer<'a>,
    pub rng: Xoshiro256PlusPlus,
    pub best: Option<Best>,
    pub tried: u64,
    copies: usize,
    deadline: Duration,
    progress: &'a dyn Fn(u64),
}

impl<'a> Climb<'a> {
    pub fn new(
        timer: Timer<'a>,
        rng: Xoshiro256PlusPlus,
        deadline: Duration,
        progress: &'a dyn Fn(u64),
    ) -> Self {
        Self {
            timer,
            rng,
            best: None,
            tried: 0,
            copies: 1,
            deadline,
            progress,
        }
    }

    /// Fails as cancelled, too, at the first run that passes the deadline or
    /// the time limit. `best` is still valid then.
    pub fn run(&mut self) -> Result<()> {
        self.survey().and_then(|()| self.improve())
    }

    /// Tries the families in turn, each at least once.
    fn survey(&mut self) -> Result<()> {
        for (number, family) in Family::all().iter().cycle().enumerate() {
            if number >= Family::all().len() && self.timer.budget.share(0.3).is_spent() {
                break;
            }
            let map = family.generate(SIDE, SIDE, self.rng.random()).map;
            let mut candidate = Best {
                map,
                family,
                mutations: 0,
                time: Duration::MAX,
            };
            self.count_try();
            // Noise only ever adds time, so the least of several measurements
            // is the best estimate.
            for _ in 0..REPEATS {
                if Some(candidate.time) > self.record() {
                    candidate.time = candidate.time.min(self.time_of(&candidate)?);
                }
            }
            if Some(candidate.time) > self.record() {
                self.accept(candidate)?;
            }
        }
        Ok(())
    }

    /// Keeps each mutant that is reliably slower, until what is left of the
    /// budget only pays for timing whole files.
    fn improve(&mut self) -> Result<()> {
        'mutants: while let Some(best) = self.best.clone() {
            let (budget, whole_file) = (
                self.timer.budget,
                best.time * MAX_CASES as u32 / self.copies as u32,
            );
            let share = (1.0 - (8 * whole_file).div_duration_f64(budget.length)).clamp(0.3, 0.9);
            let end = budget
                .share(share)
                .length
                .min(self.deadline.saturating_sub(SLACK));
            if budget.elapsed() >= end {
                break;
            }
            let Some(map) = mutate(&best.map, &mut self.rng) else {
                continue;
            };
            let mut mutant = Best {
                map,
                mutations: best.mutations + 1,
                ..best.clone()
            };
            self.count_try();
            for repeat in 0..=REPEATS {
                let pace = if repeat == 0 {
                    best.time
                } else {
                    self.time_of(&best)?
                };
                mutant.time = self.time_of(&mutant)?;
                if mutant.time <= pace.mul_f64(MARGIN) || budget.elapsed() >= end {
                    self.best = Some(Best { time: pace, ..best });
                    continue 'mutants;
                }
            }
            self.accept(mutant)?;
        }
        Ok(())
    }

    fn record(&self) -> Option<Duration> {
        self.best.as_ref().map(|best| best.time)
    }

    /// Makes `candidate` the best, and fits the number of copies to it.
    fn accept(&mut self, mut candidate: Best) -> Result<()> {
        let copies = MEASUREMENT.div_duration_f64(candidate.time) * self.copies as f64;
        let copies = (copies as usize).clamp(1, MAX_CASES);
        self.best = Some(candidate.clone());
        if copies != self.copies {
            self.copies = copies;
            candidate.time = self.time_of(&candidate)?.min(self.time_of(&candidate)?);
            self.best = Some(candidate);
        }
        Ok(())
    }

    /// Fails as cancelled if the run has to be stopped. If it had already
    /// broken the record, `candidate` is the best.
    fn time_of(&mut self, candidate: &Best) -> Result<Duration> {
        let one = TestFile::new(vec![candidate.map.clone()]);
        let copies = TestFile {
            maps: vec![candidate.map.clone(); self.copies],
            answers: one.answers.repeat(self.copies),
        };
        let start = self.timer.budget.elapsed();
        match self.timer.measure(&copies, self.deadline)? {
            Some(measured) if !measured.is_cut_short => return Ok(measured.time),
            None if Some(self.timer.budget.elapsed().saturating_sub(start)) <= self.record() => {}
            _ => self.best = Some(candidate.clone()),
        }
        Err(Error::Cancelled)
    }

    fn count_try(&mut self) {
        self.tried += 1;
        (self.progress)(self.tried);
    }
}
