//! What a stress test found.

use std::path::PathBuf;

use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_fuzz::fix::FixOutcome;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Tested};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::visible;
use jailbreak_harness::{Program, Verdict};

use super::maps::coverage::SearchCoverage;

/// How often the replay of a flaky failure tries its input. It ends at the
/// first failure.
const FLAKY_REPEATS: &str = "1000";

/// A run near the time limit is too slow to try [`FLAKY_REPEATS`] times.
const SLOW_FLAKY_REPEATS: &str = "20";

pub struct StressResult {
    pub program: Program,
    pub tested: Tested<TestFile>,
    pub coverage: SearchCoverage,
    pub speed: SpeedTest,
    pub failure: Option<Failure>,
}

/// Whether a search included the files that take longest to solve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpeedTest {
    Included,
    /// The user's own files replaced the search.
    ReplacedByInput,
    /// The user narrowed the search.
    OutOfScope,
}

impl StressResult {
    /// Why a search that found nothing is not a pass.
    pub fn doubt(&self) -> Option<String> {
        let Sanitizers::DidNotStart(run) = &self.tested.sanitizers else {
            return None;
        };
        let printed = match run.errors.lines().next() {
            Some(line) => format!("; it printed \"{}\"", visible(line)),
            None => String::new(),
        };
        Some(format!(
            "the build with sanitizers passed no file ({}: {}{printed}); \
             --no-sanitizers goes without it",
            run.verdict, run.detail
        ))
    }
}

/// An explained failure, and where its files are.
pub struct Failure {
    pub explanation: Explanation<Jailbreak>,
    pub shrunk: PathBuf,
    pub unshrunk: PathBuf,
    /// What came of the search for a patch, if there was one.
    pub fix: Option<FixOutcome>,
    pub patch: Option<PathBuf>,
}

impl Failure {
    /// The command that shows the failure again.
    pub fn replay(&self, program: &Program) -> Replay {
        let counterexample = &self.explanation.counterexample;
        let repeats = match counterexample.failure.run.verdict {
            Verdict::TimeLimit => SLOW_FLAKY_REPEATS,
            _ => FLAKY_REPEATS,
        };
        let repeats = counterexample.is_flaky().then_some(repeats);
        program.replay(&self.shrunk).flag("repeat", repeats)
    }
}
