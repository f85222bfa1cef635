//! Looking for the legal input on which a solution is slowest.

mod mutate;

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_core::contest::{MAX_CASES, SIDES};
use jailbreak_gen::{Family, edit};
use jailbreak_harness::{Budget, Cancel, Error, Result, Run, RunOptions, Solution, TestFile, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::mutate::mutate;

const SIDE: usize = *SIDES.end();

/// Runs may take this many times the limit, so that slow inputs can still be told apart.
pub const TIME_FACTOR: f64 = 5.0;

/// A measurement uses enough copies of a map to take about this long, so that start-up is a small part of it.
const MEASUREMENT: Duration = Duration::from_millis(25);

/// A mutant must be slower by this factor in each of [`REPEATS`] fresh pairs of measurements.
const MARGIN: f64 = 1.02;
const REPEATS: usize = 3;

#[derive(Debug)]
pub struct HuntResult {
    /// A legal file, with confirmed answers.
    pub input: TestFile,
    /// The family that its maps descend from.
    pub family: &'static str,
    /// Its time, measured again after the search.
    pub time: Measurement,
    /// The time of a file of uniform noise of the same size, measured in turn with it.
    pub baseline: Measurement,
    pub tried: u64,
    pub kept: usize,
    /// The first input met on the way that failed for a reason other than time.
    pub failure: Option<(TestFile, Run)>,
}

/// The least CPU time of some runs.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub time: Duration,
    /// The runs were stopped, so the true time is longer.
    pub is_cut_short: bool,
}

struct Hunter<'a> {
    solution: &'a dyn Solution,
    cancel: Cancel<'a>,
    rng: Xoshiro256PlusPlus,
    copies: usize,
    tried: u64,
    failure: Option<(TestFile, Run)>,
    progress: &'a dyn Fn(u64),
}

/// Searches for about as long as `budget`. `progress` is told how many maps have been tried.
pub fn hunt(
    solution: &dyn Solution,
    seed: u64,
    budget: Budget<'_>,
    cancel: Cancel<'_>,
    progress: &dyn Fn(u64),
) -> Result<HuntResult> {
    let time = budget.length;
    let mut hunter = Hunter {
        solution,
        cancel,
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        copies: 1,
        tried: 0,
        failure: None,
        progress,
    };
    let noise =
        Family::by_name("noise").ok_or_else(|| Error::System("the family `noise` is missing".into()))?;
    let baseline =
        TestFile::new((0..MAX_CASES).map(|_| noise.generate(SIDE, SIDE, hunter.rng.random()).map).collect());
    let pace = hunter.measure(&baseline)?.time;
    hunter.fit_copies(pace, MAX_CASES);

    let (family, first) = hunter.survey(budget.share(0.3))?;
    let mut improvements = vec![first];
    loop {
        let best = &improvements[improvements.len() - 1];
        let pace = hunter.time_of(best)?;
        let whole_file = pace.mul_f64(MAX_CASES as f64 / hunter.copies as f64);
        hunter.fit_copies(pace, hunter.copies);
        // What is left must pay for measuring whole files at the end.
        let share = (1.0 - (6 * whole_file).div_duration_f64(time)).clamp(0.4, 0.9);
        match hunter.challenge(best, budget.share(share))? {
            Some(slower) => improvements.push(slower),
            None => break,
        }
    }

    // A processor learns the branches of a map that it sees a hundred times, so variety can be slower than the best.
    let best = &improvements[improvements.len() - 1];
    let turned = std::iter::successors(Some(best.clone()), |map| Some(edit::rotate(map))).take(4);
    let orientations: Vec<Map> = turned.flat_map(|map| [edit::mirror(&map), map]).collect();
    let files = [std::slice::from_ref(best), &orientations]
        .map(|maps| TestFile::new(maps.iter().cycle().take(MAX_CASES).cloned().collect()));
    let [copied, varied] = hunter.in_turn([&files[0], &files[1]], budget.share(0.95))?;
    let [alike, unlike] = files;
    let input = if copied.is_cut_short || copied.time >= varied.time { alike } else { unlike };
    input.confirm()?;
    let [slow, baseline] = hunter.in_turn([&input, &baseline], budget)?;
    Ok(HuntResult {
        input,
        family,
        time: slow,
        baseline,
        tried: hunter.tried,
        kept: improvements.len() - 1,
        failure: hunter.failure,
    })
}

impl Hunter<'_> {
    /// A run that goes wrong counts as no time, so the hunt keeps to inputs that the solution can answer.
    fn measure(&mut self, input: &TestFile) -> Result<Measurement> {
        let run = self.solution.run(input, RunOptions { time_factor: TIME_FACTOR, ..self.cancel.into() })?;
        let is_cut_short = run.verdict == Verdict::TimeLimit;
        let time = if run.finished() || is_cut_short { run.time } else { Duration::ZERO };
        if !run.passed() && !is_cut_short {
            self.failure.get_or_insert_with(|| (input.clone(), run));
        }
        Ok(Measurement { time, is_cut_short })
    }

    fn time_of(&mut self, map: &Map) -> Result<Duration> {
        let one = TestFile::new(vec![map.clone()]);
        let copies =
            TestFile { maps: vec![map.clone(); self.copies], answers: one.answers.repeat(self.copies) };
        Ok(self.measure(&copies)?.time)
    }

    /// Chooses `copies`, given that `maps` maps took `time`.
    fn fit_copies(&mut self, time: Duration, maps: usize) {
        self.copies =
            ((MEASUREMENT.as_secs_f64() * maps as f64 / time.as_secs_f64()) as usize).clamp(1, MAX_CASES);
    }

    fn count_try(&mut self) {
        self.tried += 1;
        (self.progress)(self.tried);
    }

    /// Tries the families in turn, each at least once, and returns the slowest map.
    fn survey(&mut self, budget: Budget<'_>) -> Result<(&'static str, Map)> {
        let mut slowest: Option<(Duration, &'static str, Map)> = None;
        for (number, family) in Family::all().iter().cycle().enumerate() {
            let is_late = budget.is_spent() && number >= Family::all().len();
            if let Some((_, family, map)) = slowest.take_if(|_| is_late) {
                return Ok((family, map));
            }
            let map = family.generate(SIDE, SIDE, self.rng.random()).map;
            self.count_try();
            let record = slowest.as_ref().map(|(time, ..)| *time);
            // Noise only ever adds time, so the least of several measurements is the best estimate.
            let mut time = Duration::MAX;
            for _ in 0..REPEATS {
                if Some(time) > record {
                    time = time.min(self.time_of(&map)?);
                }
            }
            if Some(time) > record {
                self.fit_copies(time, self.copies);
                let time = self.time_of(&map)?.min(self.time_of(&map)?);
                slowest = Some((time, family.name(), map));
            }
        }
        Err(Error::System("there are no families".into()))
    }

    /// A mutation of `best` that is reliably slower, unless the time runs out first.
    fn challenge(&mut self, best: &Map, budget: Budget<'_>) -> Result<Option<Map>> {
        let mut pace = self.time_of(best)?;
        'mutations: while !budget.is_spent() {
            let Some(mutant) = mutate(best, &mut self.rng) else { continue };
            self.count_try();
            for repeat in 0..=REPEATS {
                if repeat > 0 {
                    pace = self.time_of(best)?;
                }
                if self.time_of(&mutant)? <= pace.mul_f64(MARGIN) {
                    continue 'mutations;
                }
            }
            return Ok(Some(mutant));
        }
        Ok(None)
    }

    /// Measures two files alternately, up to five times each and at least once.
    fn in_turn(&mut self, inputs: [&TestFile; 2], budget: Budget<'_>) -> Result<[Measurement; 2]> {
        let mut least = [self.measure(inputs[0])?, self.measure(inputs[1])?];
        for _ in (1..5).take_while(|_| !budget.is_spent()) {
            for (least, input) in least.iter_mut().zip(inputs) {
                *least = std::cmp::min_by_key(*least, self.measure(input)?, |measured| measured.time);
            }
        }
        Ok(least)
    }
}
