//! What a stress test found.

use std::path::PathBuf;

use jailbreak_fuzz::fix::FixOutcome;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Tested};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::visible;
use jailbreak_harness::{Program, Verdict};

use super::flags::Flags;
use super::stressable::Stressable;

/// How often the replay of a flaky failure tries its input. It ends at the
/// first failure.
const FLAKY_REPEATS: &str = "1000";

/// A run near the time limit is too slow to try [`FLAKY_REPEATS`] times.
const SLOW_FLAKY_REPEATS: &str = "20";

pub struct StressResult<'a, P: Stressable> {
    pub flags: &'a Flags,
    pub problem: &'a P,
    pub program: Program,
    pub tested: Tested<P::Test>,
    pub coverage: P::Coverage,
    pub sanitized_coverage: P::Coverage,
    /// Whether inputs were generated, besides any that were given.
    pub has_searched: bool,
    pub failure: Option<Failure<P>>,
}

impl<P: Stressable> StressResult<'_, P> {
    /// The command that shows `failure` again.
    pub fn replay(&self, failure: &Failure<P>) -> Replay {
        let counterexample = &failure.explanation.counterexample;
        let repeats = match counterexample.failure.run.verdict {
            Verdict::TimeLimit => SLOW_FLAKY_REPEATS,
            _ => FLAKY_REPEATS,
        };
        let repeats = counterexample.is_flaky().then_some(repeats);
        let replay = self.flags.source.repeated_in(self.program.stress_command());
        replay
            .flag("input", [&failure.shrunk])
            .flag("repeat", repeats)
    }

    /// Why a search that found nothing is not a pass.
    pub fn doubt(&self) -> Option<String> {
        let Sanitizers::DidNotStart(run) = &self.tested.sanitizers else {
            return P::doubt(self).filter(|_| self.failure.is_none());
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
pub struct Failure<P: Stressable> {
    pub explanation: Explanation<P>,
    pub shrunk: PathBuf,
    pub unshrunk: PathBuf,
    /// What came of the search for a patch, if there was one.
    pub fix: Option<FixOutcome>,
    pub patch: Option<PathBuf>,
}
