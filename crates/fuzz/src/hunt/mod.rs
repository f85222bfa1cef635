//! Looking for the legal input on which a solution is slowest.

mod climb;
mod mutate;
mod timer;

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_core::contest::{MAX_CASES, SIDES};
use jailbreak_gen::{Family, edit};
use jailbreak_harness::text::counted;
use jailbreak_harness::{Budget, Cancel, Error, Result, Run, Solution, TestFile, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::climb::{Best, Climb};
pub use self::timer::Measurement;
use self::timer::Timer;

const SIDE: usize = *SIDES.end();

/// However short the budget, the families get this long.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// How often each finalist is timed, if the budget allows.
const ROUNDS: usize = 5;

/// Places in the list of finalists. The files up to the noise must be timed.
const COPIES: usize = 0;
const NOISE: usize = 1;

pub struct Hunt<'a> {
    pub solution: &'a dyn Solution,
    /// The time limit for one file. The hunt ends within about this long after
    /// the budget does.
    pub limit: Duration,
    pub seed: u64,
    pub budget: Budget<'a>,
    pub cancel: Cancel<'a>,
    /// Is told how many maps have been tried.
    pub progress: &'a dyn Fn(u64),
}

/// A full file that may be the slowest.
#[derive(Debug)]
pub struct Finalist {
    pub input: TestFile,
    /// What its maps are, as a phrase.
    pub contents: String,
    pub time: Option<Measurement>,
}

#[derive(Debug)]
pub struct HuntResult {
    /// It has confirmed answers. It has no time only if the hunt was cancelled.
    pub slowest: Finalist,
    /// The time of a file of uniform noise of the same size.
    pub baseline: Option<Measurement>,
    pub tried: u64,
    /// Whether it tried every family and timed the noise, and had to abandon no
    /// run.
    pub is_complete: bool,
    pub is_too_slow: bool,
    /// Another input that failed on the way, with confirmed answers.
    pub failure: Option<(TestFile, Run)>,
}

impl Hunt<'_> {
    /// If it is cancelled after it has timed a map, it returns the best so far.
    pub fn run(&self) -> Result<HuntResult> {
        let Self {
            solution,
            limit,
            budget,
            cancel,
            ..
        } = *self;
        let timer = Timer {
            solution,
            limit,
            budget,
            cancel,
            failure: None,
        };
        let deadline = budget.length.max(LEAST_TIME);
        let mut climb = Climb::new(
            timer,
            Xoshiro256PlusPlus::seed_from_u64(self.seed),
            deadline,
            self.progress,
        );
        let mut is_complete = unless_cancelled(climb.run().map(|()| true))?;
        let Climb {
            mut timer,
            mut rng,
            best,
            tried,
            ..
        } = climb;
        let mut finalists = finalists(&best.ok_or(Error::Cancelled)?, &mut rng);
        is_complete &=
            unless_cancelled(time_in_turn(&mut timer, &mut finalists, deadline + limit))?;

        let baseline = finalists[NOISE].time;
        // Of equals, the last is chosen, and that is then the copies.
        let slowest = finalists
            .into_iter()
            .rev()
            .max_by_key(|finalist| finalist.time)
            .ok_or(Error::Cancelled)?;
        let is_too_slow = slowest
            .time
            .is_some_and(|measured| measured.is_cut_short || measured.time > limit);
        let failure = timer
            .failure
            .filter(|(_, run)| !is_too_slow || run.verdict != Verdict::TimeLimit);
        failure
            .iter()
            .map(|(input, _)| input)
            .chain([&slowest.input])
            .try_for_each(TestFile::confirm)?;
        Ok(HuntResult {
            slowest,
            baseline,
            tried,
            is_complete,
            is_too_slow,
            failure,
        })
    }
}

fn unless_cancelled(is_complete: Result<bool>) -> Result<bool> {
    if matches!(is_complete, Err(Error::Cancelled)) {
        Ok(false)
    } else {
        is_complete
    }
}

/// A cache or a branch predictor learns a map that it sees a hundred times, so
/// variety can be slower than the best.
fn finalists(best: &Best, rng: &mut Xoshiro256PlusPlus) -> Vec<Finalist> {
    let file = |maps: Vec<Map>, contents: String| Finalist {
        input: TestFile::new(maps.into_iter().cycle().take(MAX_CASES).collect()),
        contents,
        time: None,
    };
    let mut fresh = |family: &Family| {
        let maps = (0..MAX_CASES)
            .map(|_| family.generate(SIDE, SIDE, rng.random()).map)
            .collect();
        file(
            maps,
            format!("different maps of the family {}", family.name()),
        )
    };
    let one = format!(
        "one map of the family {} after {}",
        best.family.name(),
        counted(best.mutations, "mutation")
    );
    let turned =
        std::iter::successors(Some(best.map.clone()), |map| Some(edit::rotate(map))).take(4);
    vec![
        file(vec![best.map.clone()], format!("copies of {one}")),
        fresh(Family::by_name("noise").expect("a released family stays")),
        fresh(best.family),
        file(
            turned.flat_map(|map| [edit::mirror(&map), map]).collect(),
            format!("the eight orientations of {one}"),
        ),
    ]
}

/// Returns whether the files that must be timed were. Once the budget is spent,
/// no others start.
fn time_in_turn(
    timer: &mut Timer<'_>,
    finalists: &mut [Finalist],
    deadline: Duration,
) -> Result<bool> {
    for (turn, index) in (0..finalists.len())
        .cycle()
        .take(ROUNDS * finalists.len())
        .enumerate()
    {
        let is_late = timer.budget.is_spent() && turn > COPIES;
        let is_decided = finalists
            .iter()
            .any(|finalist| finalist.time.is_some_and(|time| time.is_cut_short));
        let finalist = &mut finalists[index];
        if is_late && (turn > NOISE || is_decided) {
            break;
        } else if is_decided && turn != NOISE {
            continue;
        }
        let Some(time) = timer.measure(
            &finalist.input,
            if is_late { deadline } else { Duration::MAX },
        )?
        else {
            return Ok(false);
        };
        finalist.time = Some(finalist.time.map_or(time, |least| least.min(time)));
    }
    Ok(true)
}
