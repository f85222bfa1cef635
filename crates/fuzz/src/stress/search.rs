//! Looking for a file on which a solution fails.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use jailbreak_gen::case_seed;

use crate::themes::Theme;
use crate::{Coverage, Failure, LineEndings, RunOptions, Scope, Solution, Stop, TestFile, Verdict};

/// Every theme once, cheapest first, so that even a slow language has seen most kinds of file within seconds.
const OPENING: &[Theme] = &[
    Theme::Sample,
    Theme::Corners,
    Theme::Smallest,
    Theme::OneCase,
    Theme::Tiny,
    Theme::Small,
    Theme::Junctions,
    Theme::Damaged,
    Theme::Thin,
    Theme::ChangingSizes,
    Theme::EqualSizes,
    Theme::WordSizes,
    Theme::LargeThenSmall,
    Theme::LargestAnswers,
    Theme::EveryFamily,
    Theme::Halls,
    Theme::Limits,
    Theme::Growing,
    Theme::LockUps,
    Theme::Full(&["detours"]),
    Theme::Full(&["noise"]),
    Theme::Full(&["doors"]),
    Theme::Full(&["open"]),
    Theme::Full(&["staircase"]),
    Theme::Full(&["spiral", "snake", "maze"]),
];

/// After the opening, most files are of small maps, which find the most faults for their cost...
const OFTEN: &[Theme] = &[
    Theme::Small,
    Theme::Damaged,
    Theme::ChangingSizes,
    Theme::Tiny,
    Theme::EqualSizes,
    Theme::Small,
    Theme::Damaged,
];

/// ...and every eighth is one of these.
const SELDOM: &[Theme] = &[
    Theme::Junctions,
    Theme::Medium,
    Theme::Thin,
    Theme::LargeThenSmall,
    Theme::Limits,
    Theme::WordSizes,
    Theme::Medium,
    Theme::OneCase,
    Theme::EveryFamily,
    Theme::Growing,
    Theme::Halls,
    Theme::Full(&[]),
    Theme::LockUps,
];

/// The share of one thread that the checked build gets. It is some twenty times slower than the plain one.
const CHECKED_SHARE: f64 = 0.3;

/// How much longer to look for a firm failure once there is a weaker one.
const GRACE: Duration = Duration::from_secs(2);

/// Makes one solution for each thread that needs it.
pub type Factory<'a> = &'a (dyn Fn() -> Box<dyn Solution> + Sync);

/// A search, in which file number `n` depends only on the seed and the scope.
pub struct Search<'a> {
    /// The solution.
    pub plain: Factory<'a>,
    /// The same with sanitizers, once that has been built.
    pub checked: &'a (dyn Fn() -> Option<Box<dyn Solution>> + Sync),
    /// The maps to use.
    pub scope: Scope,
    /// The seed.
    pub seed: u64,
    /// No file starts after this long. The first always does.
    pub time: Duration,
    /// Files to run at once.
    pub threads: usize,
    /// Called after each file that passes.
    pub progress: &'a (dyn Fn(&Coverage) + Sync),
}

/// A file that fails.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The file.
    pub input: TestFile,
    /// How it fails.
    pub failure: Failure,
    /// What kind of file it is.
    pub contents: String,
}

/// The result of a [`Search`].
#[derive(Debug, Default)]
pub struct SearchResult {
    /// The earliest failure that came again when tried again. Failing that, one from the checked build or one that
    /// did not come again.
    pub finding: Option<Finding>,
    /// The files that passed.
    pub coverage: Coverage,
    /// Cases that the checked build passed.
    pub sanitized_cases: u64,
    /// The longest that a passing file took.
    pub slowest: Duration,
    /// The most memory that one took.
    pub memory: u64,
}

struct Shared {
    started: Instant,
    next: AtomicU64,
    /// The number of the earliest file known to fail firmly. Later ones no longer matter.
    cutoff: AtomicU64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    searched: SearchResult,
    weak: Option<(Finding, Instant)>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Search<'_> {
    /// Searches until a file fails or the time is up.
    pub fn run(&self) -> Result<SearchResult, Stop> {
        let shared = Shared {
            started: Instant::now(),
            next: 0.into(),
            cutoff: u64::MAX.into(),
            state: Mutex::default(),
        };
        let work =
            |thread: usize| self.work(&shared, thread == 0).inspect_err(|_| shared.cutoff.store(0, Relaxed));
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.threads).map(|thread| scope.spawn(move || work(thread))).collect();
            let joined = |other: thread::ScopedJoinHandle<'_, _>| {
                other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            work(0).and(others.into_iter().try_for_each(joined))
        })?;
        let State { mut searched, weak } = std::mem::take(&mut *shared.state());
        searched.finding = searched.finding.or(weak.map(|(finding, _)| finding));
        searched.finding.iter().try_for_each(|finding| finding.input.confirm())?;
        Ok(searched)
    }

    /// The line endings, other than the contest's, on which the solution fails. That does not make it wrong.
    pub fn line_ending_failures(&self) -> Result<Vec<LineEndings>, Stop> {
        let mut solution = (self.plain)();
        let mut maps = Theme::Small.maps(&self.scope, self.seed);
        maps.truncate(20);
        // A lost last character matters only if it was the way out.
        let mut inputs = vec![TestFile::new(maps), TestFile::new(Theme::Corners.maps(&self.scope, 0))];
        inputs.retain(|input| !input.maps.is_empty());
        let mut failures = Vec::new();
        for (lines, input) in [LineEndings::Crlf, LineEndings::NoFinalNewline]
            .into_iter()
            .flat_map(|lines| inputs.iter().map(move |input| (lines, input)))
        {
            if !failures.contains(&lines)
                && solution.check(input, RunOptions { lines, ..RunOptions::default() })?.is_some()
            {
                failures.push(lines);
            }
        }
        Ok(failures)
    }

    fn file(&self, number: u64) -> Option<(Theme, TestFile)> {
        let theme = match (number as usize).checked_sub(OPENING.len()) {
            None => OPENING[number as usize],
            Some(later) if later % 8 == 7 => SELDOM[later / 8 % SELDOM.len()],
            Some(later) => OFTEN[later % 8],
        };
        let maps = theme.maps(&self.scope, case_seed(self.seed, number));
        (!maps.is_empty()).then(|| (theme, TestFile::new(maps)))
    }

    fn is_over(&self, shared: &Shared) -> bool {
        let state = shared.state();
        let has_tested = state.searched.coverage.files > 0 || state.weak.is_some();
        has_tested
            && (shared.started.elapsed() >= self.time
                || state.weak.as_ref().is_some_and(|(_, at)| at.elapsed() >= GRACE))
    }

    fn work(&self, shared: &Shared, runs_checked: bool) -> Result<(), Stop> {
        let mut plain = (self.plain)();
        let (mut checked, mut checked_next, mut checked_time) = (None, 0, Duration::ZERO);
        while !self.is_over(shared) {
            let wants_checked = runs_checked
                && checked_time <= shared.started.elapsed().mul_f64(CHECKED_SHARE)
                && shared.state().weak.is_none();
            if wants_checked && checked.is_none() {
                checked = (self.checked)();
            }
            if let Some(checked) =
                checked.as_deref_mut().filter(|_| wants_checked && shared.cutoff.load(Relaxed) == u64::MAX)
            {
                let start = Instant::now();
                self.try_checked(shared, checked, checked_next)?;
                checked_next += 1;
                checked_time += start.elapsed();
            }
            let number = shared.next.fetch_add(1, Relaxed);
            if number >= shared.cutoff.load(Relaxed) {
                break;
            }
            self.try_plain(shared, plain.as_mut(), number)?;
        }
        Ok(())
    }

    fn try_plain(&self, shared: &Shared, solution: &mut dyn Solution, number: u64) -> Result<(), Stop> {
        let Some((theme, input)) = self.file(number) else { return Ok(()) };
        let is_cancelled = || number >= shared.cutoff.load(Relaxed);
        let options = RunOptions { is_cancelled: &is_cancelled, ..RunOptions::default() };
        let Some(run) = unless(solution.run(&input, options), is_cancelled)? else { return Ok(()) };
        let (time, memory) = (run.time, run.memory);
        let Some(failure) = run.failure(&input) else {
            let coverage = Coverage::of(&input);
            let searched = &mut shared.state().searched;
            searched.coverage.add(&coverage);
            (searched.slowest, searched.memory) = (searched.slowest.max(time), searched.memory.max(memory));
            (self.progress)(&searched.coverage);
            return Ok(());
        };
        // Running out of time is too slow to repeat here. Shrinking does that.
        let is_firm = failure.kind == Verdict::TimeLimit
            || unless(solution.check(&input, options), is_cancelled)?.flatten().is_some();
        let finding = Finding { input, failure, contents: theme.contents() };
        let mut state = shared.state();
        if !is_firm {
            state.weak.get_or_insert((finding, Instant::now()));
        } else if number < shared.cutoff.fetch_min(number, Relaxed) {
            state.searched.finding = Some(finding);
        }
        Ok(())
    }

    fn try_checked(&self, shared: &Shared, solution: &mut dyn Solution, number: u64) -> Result<(), Stop> {
        const MOST_CELLS: usize = 60_000;
        let Some((theme, mut input)) = self.file(number) else { return Ok(()) };
        while input.area() > MOST_CELLS && input.maps.len() > 1 {
            input.maps.pop();
            input.answers.pop();
        }
        let is_cancelled = || shared.cutoff.load(Relaxed) < u64::MAX || self.is_over(shared);
        match unless(
            solution.check(&input, RunOptions { is_cancelled: &is_cancelled, ..RunOptions::default() }),
            is_cancelled,
        )? {
            Some(Some(failure)) if failure.kind == Verdict::UndefinedBehaviour => {
                shared.state().weak =
                    Some((Finding { input, failure, contents: theme.contents() }, Instant::now()));
            }
            Some(None) => shared.state().searched.sanitized_cases += input.maps.len() as u64,
            _ => {}
        }
        Ok(())
    }
}

/// Tells a run that the search itself called off, which is no error, from one that the user did.
fn unless<T>(result: Result<T, Stop>, is_cancelled: impl Fn() -> bool) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Cancelled) if is_cancelled() => Ok(None),
        other => other.map(Some),
    }
}
