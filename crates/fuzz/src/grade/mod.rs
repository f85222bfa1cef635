//! Which wrong solutions a test set catches.

mod gradable;

use jailbreak_harness::table::SavedTest;
use jailbreak_harness::{Cancel, Content, Result, Run, Solution, Test, parallel};

pub use self::gradable::{Gradable, KnownFault};

/// The known faults and the wrong programs, each with the first file that
/// catches it.
pub struct Grade<'a, P: Gradable> {
    pub problem: P,
    pub faults: Vec<Target<P::Fault>>,
    pub programs: Vec<Target<&'a dyn Solution<P::Test>>>,
}

/// A wrong solution, which the set ought to catch.
pub struct Target<S> {
    pub solution: S,
    pub caught: Option<Catch>,
}

pub struct Catch {
    /// The number under which the file was added.
    pub file: usize,
    /// The case, from 1, if the failure is on a known one.
    pub case: Option<usize>,
    pub run: Run,
}

/// A known fault that no file has caught.
pub struct Miss<P: Gradable> {
    pub fault: P::Fault,
    /// A legal test that would catch it, if one is known.
    pub remedy: Option<P::Test>,
}

/// Whether to run the faults that are only slow. They are costly to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SlowFaults {
    Run,
    Skip,
}

/// Some legal cases of a file, few enough to be a legal file themselves.
struct Portion<T> {
    file: usize,
    test: SavedTest<T>,
    /// The number, from 1, that each case has in the whole file.
    case_numbers: Vec<usize>,
}

impl<'a, P: Gradable> Grade<'a, P> {
    /// A grade with no targets and no files yet.
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            faults: Vec::new(),
            programs: Vec::new(),
        }
    }

    #[must_use]
    pub fn with_known_faults(mut self) -> Self {
        let faults = self.problem.known_faults();
        self.faults = faults.into_iter().map(Target::new).collect();
        self
    }

    #[must_use]
    pub fn with_programs(
        mut self,
        programs: impl IntoIterator<Item = &'a dyn Solution<P::Test>>,
    ) -> Self {
        self.programs = programs.into_iter().map(Target::new).collect();
        self
    }

    /// Runs every target that is not yet caught on one more file, and returns
    /// how many of its cases are not legal.
    ///
    /// Those are left out, since a right solution may fail them too. A file of
    /// too many cases runs in portions.
    pub fn add(
        &mut self,
        file: usize,
        saved: &SavedTest<P::Test>,
        cancel: Cancel<'_>,
    ) -> Result<usize> {
        self.add_for(SlowFaults::Run, file, saved, cancel)
    }

    pub(crate) fn add_for(
        &mut self,
        slow_faults: SlowFaults,
        file: usize,
        saved: &SavedTest<P::Test>,
        cancel: Cancel<'_>,
    ) -> Result<usize> {
        let mut cases: Vec<(usize, P::Test)> = (1..).zip(self.problem.split(&saved.test)).collect();
        let all_cases = cases.len();
        cases.retain(|(_, case)| self.problem.allows(case));
        let illegal_cases = all_cases - cases.len();

        let mut cases = cases.into_iter().peekable();
        while cases.peek().is_some() {
            let (case_numbers, tests) = cases.by_ref().take(self.problem.most_cases()).unzip();
            let test = self.problem.join(tests);
            let bytes = self.bytes_for_programs(&test, saved);
            let portion = Portion {
                file,
                test: SavedTest { test, bytes },
                case_numbers,
            };
            self.run_uncaught(slow_faults, &portion, cancel)?;
        }
        Ok(illegal_cases)
    }

    /// A program gets the user's own bytes, unless they hold more than `test`.
    fn bytes_for_programs(&self, test: &P::Test, saved: &SavedTest<P::Test>) -> Option<Content> {
        let bytes = saved.bytes.as_ref()?;
        let is_needed = self.programs.iter().any(Target::is_uncaught);
        let input = test.input();
        let words = input.text().split_ascii_whitespace();
        let is_given = is_needed && words.eq(bytes.text().split_ascii_whitespace());
        is_given.then(|| bytes.clone())
    }

    fn run_uncaught(
        &mut self,
        slow_faults: SlowFaults,
        portion: &Portion<P::Test>,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        let (faults, programs) = rayon::join(
            || {
                parallel::try_for_each(&mut self.faults, |target| -> Result<()> {
                    let fault = &target.solution;
                    if target.is_uncaught() && slow_faults.includes(fault) {
                        let run = portion.test.run(fault, cancel.into())?;
                        target.caught = portion.catch(fault.failing_case(&run), run);
                    }
                    Ok(())
                })
            },
            || {
                parallel::try_for_each(&mut self.programs, |target| -> Result<()> {
                    if target.is_uncaught() {
                        let run = portion.test.run(target.solution, cancel.into())?;
                        target.caught = portion.catch(run.case, run);
                    }
                    Ok(())
                })
            },
        );
        faults.and(programs)
    }

    /// The known faults that no file has caught.
    pub fn uncaught_faults(&self) -> impl Iterator<Item = &P::Fault> {
        let uncaught = self.faults.iter().filter(|target| target.is_uncaught());
        uncaught.map(|target| &target.solution)
    }

    /// Whether another file could catch anything more.
    pub(crate) fn has_uncaught(&self, slow_faults: SlowFaults) -> bool {
        self.programs.iter().any(Target::is_uncaught)
            || self
                .uncaught_faults()
                .any(|fault| slow_faults.includes(fault))
    }

    /// Searches for a test that exposes each fault that is not caught.
    pub fn misses(&self, cancel: Cancel<'_>) -> Result<Vec<Miss<P>>> {
        let faults: Vec<P::Fault> = self.uncaught_faults().cloned().collect();
        let remedies = self.problem.exposing_tests(&faults, cancel)?;
        let pairs = faults.into_iter().zip(remedies);
        Ok(pairs
            .map(|(fault, remedy)| Miss { fault, remedy })
            .collect())
    }
}

impl<S> Target<S> {
    fn new(solution: S) -> Self {
        Self {
            solution,
            caught: None,
        }
    }

    pub fn is_uncaught(&self) -> bool {
        self.caught.is_none()
    }
}

impl SlowFaults {
    fn includes<T: Test>(self, fault: &impl KnownFault<T>) -> bool {
        self == Self::Run || !fault.is_slow()
    }
}

impl<T> Portion<T> {
    /// `None` unless `run` failed. `case` is within this portion, from 0.
    fn catch(&self, case: Option<usize>, run: Run) -> Option<Catch> {
        run.verdict.is_failure().then(|| Catch {
            file: self.file,
            case: case.and_then(|case| self.case_numbers.get(case).copied()),
            run,
        })
    }
}
