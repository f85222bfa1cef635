//! Trying many edits on a few quick tests, under a time limit that is short
//! enough for the many that hang.

use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use jailbreak_gen::Family;
use jailbreak_harness::{
    Budget, Cancel, Instrumentation, Program, Result, Run, RunOptions, SanitizerBuild, Solution,
    SourceFile, TestFile,
};
use jailbreak_repair::{Edit, Schema, Source};
use rayon::prelude::*;

use super::Fix;
use crate::themes::{self, Scope};

/// A file with more cells than this takes real time. Exceeding the time limit
/// on a smaller one is a hang.
pub(super) const LARGE_FILE: usize = 100_000;

/// Small maps first, since those reject the most edits for their cost.
static TESTS: LazyLock<Vec<TestFile>> = LazyLock::new(|| {
    let themes = [
        themes::small::theme(),
        themes::corners::theme(),
        themes::junctions::theme(),
        themes::damaged::theme(),
        themes::changing_sizes::theme(),
    ];
    let mut files: Vec<_> = themes
        .iter()
        .map(|theme| theme.maps(&Scope::default(), 0, 10_000))
        .collect();
    let largest = ["open", "staircase", "shared-exit"]
        .into_iter()
        .filter_map(Family::by_name)
        .map(|family| family.generate(100, 100, 0).map);
    files.push(largest.collect());
    files.into_iter().map(TestFile::new).collect()
});

/// How far an edit got, after it passed the target. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The number of tests from the first that it failed to the last.
    tests_left: usize,
    /// Its wrong cases in that test, as a percentage of those without the edit.
    percent_wrong: usize,
}

impl Score {
    /// Whether it passed the small tests, so that what remains is probably
    /// another fault.
    pub fn is_near(self) -> bool {
        self.tests_left <= 2
    }
}

/// A build, and the edit to choose in it.
#[derive(Clone)]
pub(super) struct Candidate {
    program: Arc<Program>,
    choice: String,
}

pub(super) struct Screen<'a> {
    builds: Builds<'a>,
    target: TestFile,
    /// For a program that is too slow, the time in which an edit must pass the
    /// target.
    target_time: Option<Duration>,
    unedited: Candidate,
    /// The wrong cases of each of [`TESTS`] with no edit, once they are needed.
    wrong_unedited: Vec<OnceLock<usize>>,
}

/// Builds and runs the edits of one source.
struct Builds<'a> {
    fix: &'a Fix<'a>,
    file: &'a SourceFile,
    source: &'a Source,
    instrumentation: Instrumentation,
}

/// Builds `bytes` in place of `file`, under the standard that the program
/// compiled with.
fn build(
    fix: &Fix<'_>,
    file: &SourceFile,
    bytes: Vec<u8>,
    instrumentation: Instrumentation,
    cancel: Cancel<'_>,
) -> Result<Program> {
    let mut source = file.with_bytes(bytes);
    source.standard.clone_from(&fix.program.executable.standard);
    Program::instrumented(source, instrumentation, cancel)
}

impl Builds<'_> {
    /// `None` if it does not compile.
    fn alone(&self, bytes: Vec<u8>, cancel: Cancel<'_>) -> Result<Option<Candidate>> {
        match build(self.fix, self.file, bytes, self.instrumentation, cancel) {
            Err(error) if error.is_compile_error() => Ok(None),
            built => Ok(Some(Candidate {
                program: self.limited(built?).into(),
                choice: "0".into(),
            })),
        }
    }

    fn limited(&self, mut program: Program) -> Program {
        program.limits = self.fix.program.limits;
        program.limits.megabytes *= if self.instrumentation == Instrumentation::Sanitizers {
            4
        } else {
            1
        };
        program
    }

    /// Those of `edits` that compile.
    fn of<'e>(
        &self,
        mut edits: Vec<&'e Edit>,
        cancel: Cancel<'_>,
    ) -> Result<Vec<(&'e Edit, Candidate)>> {
        if edits.len() <= 1 || !edits.iter().all(|edit| Schema::takes(self.source, edit)) {
            let built = edits.into_par_iter().map(|edit| {
                Ok(self
                    .alone(self.source.apply(edit), cancel)?
                    .map(|candidate| (edit, candidate)))
            });
            return built.filter_map(Result::transpose).collect();
        }
        let schema = Schema::new(self.source, &edits);
        let error = match build(
            self.fix,
            self.file,
            schema.text.into(),
            self.instrumentation,
            cancel,
        ) {
            Err(error) if error.is_compile_error() => error,
            built => {
                let program = Arc::new(self.limited(built?));
                let candidates = schema.choices.iter().map(|choice| Candidate {
                    program: program.clone(),
                    choice: choice.to_string(),
                });
                return Ok(edits.into_iter().zip(candidates).collect());
            }
        };
        let (count, mut lines) = (edits.len(), schema.lines.iter());
        edits.retain(|_| {
            lines
                .next()
                .is_some_and(|own| !error.lines_in_error().iter().any(|line| own.contains(line)))
        });
        if edits.len() < count {
            return self.of(edits, cancel);
        }
        let later = edits.split_off(count / 2);
        let (earlier, later) = rayon::join(|| self.of(edits, cancel), || self.of(later, cancel));
        Ok([earlier?, later?].concat())
    }

    /// A right program needs a few times less than this.
    fn time_for(&self, input: &TestFile) -> Duration {
        let slowdown: f64 = match self.instrumentation {
            Instrumentation::None => 3.0,
            Instrumentation::Assertions => 15.0,
            Instrumentation::Sanitizers => 40.0,
        };
        let (language, work) = (
            self.fix.program.executable.default_limits(),
            input.area() + 300 * input.maps.len(),
        );
        let startup = if language.time == 1 {
            0.015 * slowdown.min(6.0)
        } else {
            0.35
        };
        Duration::from_secs_f64(startup + slowdown * f64::from(language.time) * work as f64 / 1e6)
    }

    fn run_for(
        candidate: &Candidate,
        input: &TestFile,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Run> {
        let time_factor = time.div_duration_f64(candidate.program.limits.time);
        candidate.program.run(
            input,
            RunOptions {
                time_factor,
                variable: Some((Schema::VARIABLE, &candidate.choice)),
                ..cancel.into()
            },
        )
    }

    fn run(&self, candidate: &Candidate, input: &TestFile, cancel: Cancel<'_>) -> Result<Run> {
        Self::run_for(candidate, input, self.time_for(input), cancel)
    }

    fn first_failure<'t>(
        &self,
        candidate: &Candidate,
        tests: impl IntoIterator<Item = &'t TestFile>,
    ) -> Result<Option<TestFile>> {
        for test in tests {
            if !self.run(candidate, test, self.fix.cancel)?.passed() {
                return Ok(Some(test.clone()));
            }
        }
        Ok(None)
    }
}

/// The builds that a language has, from the quickest to make.
fn instrumentations(fix: &Fix<'_>, file: &SourceFile) -> &'static [Instrumentation] {
    match (file.language.has_sanitizers, fix.uses_sanitizers) {
        (true, true) => &[
            Instrumentation::Assertions,
            Instrumentation::Sanitizers,
            Instrumentation::None,
        ],
        _ => &[Instrumentation::None],
    }
}

fn wrong_cases(run: &Run, input: &TestFile) -> usize {
    run.wrong_cases(input)
        .into_iter()
        .filter(|&is_wrong| is_wrong)
        .count()
        .max(usize::from(!run.passed()))
}

impl<'a> Screen<'a> {
    /// Uses the quickest kind of build in which `source` fails `target`. `None`
    /// if there is none.
    pub fn new(
        fix: &'a Fix<'a>,
        file: &'a SourceFile,
        source: &'a Source,
        target: &TestFile,
        is_slow: bool,
    ) -> Result<Option<Self>> {
        let cases = if is_slow {
            target.maps.len().div_ceil(10)
        } else {
            target.maps.len()
        };
        let target = TestFile::new(target.maps[..cases].into());
        for &instrumentation in if is_slow {
            &[Instrumentation::None]
        } else {
            instrumentations(fix, file)
        } {
            let builds = Builds {
                fix,
                file,
                source,
                instrumentation,
            };
            let Some(unedited) = builds.alone(source.bytes().into(), fix.cancel)? else {
                continue;
            };
            let run = builds.run(&unedited, &target, fix.cancel)?;
            if is_slow || !run.passed() {
                let (target_time, wrong_unedited) = (
                    is_slow.then(|| run.time.mul_f64(0.6)),
                    vec![OnceLock::new(); TESTS.len()],
                );
                return Ok(Some(Self {
                    builds,
                    target,
                    target_time,
                    unedited,
                    wrong_unedited,
                }));
            }
        }
        Ok(None)
    }

    /// Those of `edits` that compile before `budget` is spent.
    pub fn build<'e>(
        &self,
        edits: &'e [Edit],
        budget: Budget<'_>,
    ) -> Result<Vec<(&'e Edit, Candidate)>> {
        let built = self.builds.fix.cancel.until(
            || budget.is_spent(),
            |cancel| self.builds.of(edits.iter().collect(), cancel),
        );
        Ok(built?.unwrap_or_default())
    }

    /// `None` unless it passes the target and does no worse than before on the
    /// first test that it fails.
    pub fn score(&self, candidate: &Candidate) -> Result<Option<Score>> {
        let cancel = self.builds.fix.cancel;
        let time = self
            .target_time
            .unwrap_or_else(|| self.builds.time_for(&self.target));
        if !Builds::run_for(candidate, &self.target, time, cancel)?.passed() {
            return Ok(None);
        }
        for (index, test) in TESTS.iter().enumerate() {
            if let wrong @ 1.. = wrong_cases(&self.builds.run(candidate, test, cancel)?, test) {
                let before = match self.wrong_unedited[index].get() {
                    Some(&before) => before,
                    None => wrong_cases(&self.builds.run(&self.unedited, test, cancel)?, test),
                };
                _ = self.wrong_unedited[index].set(before);
                return Ok((wrong <= before).then(|| Score {
                    tests_left: TESTS.len() - index,
                    percent_wrong: 100 * wrong / before,
                }));
            }
        }
        Ok(Some(Score {
            tests_left: 0,
            percent_wrong: 0,
        }))
    }

    /// The test at which an edit with `score` stopped, unless it passed them
    /// all.
    pub fn failed_test(score: Score) -> Option<TestFile> {
        TESTS.get(TESTS.len() - score.tests_left).cloned()
    }

    /// The first of `tests` that `candidate` fails.
    pub fn first_failure(
        &self,
        candidate: &Candidate,
        tests: &[TestFile],
    ) -> Result<Option<TestFile>> {
        self.builds.first_failure(candidate, tests)
    }
}

/// A build of `file` that fails `input`, and that run. It is the ordinary build
/// if that will do.
pub(super) fn failing_build(
    fix: &Fix<'_>,
    file: &SourceFile,
    input: &TestFile,
) -> Result<Option<(Program, Run)>> {
    for &instrumentation in instrumentations(fix, file).iter().rev().take(2) {
        let mut program = match build(fix, file, file.bytes.clone(), instrumentation, fix.cancel) {
            Err(error) if error.is_compile_error() => continue,
            built => built?,
        };
        program.limits = if instrumentation == Instrumentation::None {
            fix.program.limits
        } else {
            SanitizerBuild::LIMITS
        };
        let run = program.run(input, fix.cancel.into())?;
        if !run.passed() {
            return Ok(Some((program, run)));
        }
    }
    Ok(None)
}

/// `edit`, less each change without which it still passes the quick tests and
/// `failing`.
pub(super) fn minimized(
    fix: &Fix<'_>,
    file: &SourceFile,
    source: &Source,
    edit: &Edit,
    failing: &[TestFile],
) -> Result<Edit> {
    let strictest = instrumentations(fix, file)
        .iter()
        .find(|&&each| each == Instrumentation::Sanitizers);
    let builds = Builds {
        fix,
        file,
        source,
        instrumentation: strictest.copied().unwrap_or(Instrumentation::None),
    };
    let mut minimal = edit.clone();
    // A change that was needed stays needed when others go, so the first so
    // many need no second try.
    let mut needed = 0;
    'reduce: loop {
        let reductions = minimal.reductions();
        let candidates = builds.of(reductions.iter().skip(needed).collect(), fix.cancel)?;
        for (reduced, candidate) in candidates {
            if builds
                .first_failure(&candidate, failing.iter().chain(TESTS.iter()))?
                .is_none()
            {
                needed = reductions
                    .iter()
                    .position(|each| std::ptr::eq(each, reduced))
                    .unwrap_or_default();
                minimal = reduced.clone();
                continue 'reduce;
            }
        }
        return Ok(minimal);
    }
}
