//! Simulated solutions, and the steps of a stress test on one.

use std::sync::LazyLock;
use std::time::Duration;

use jailbreak_builtin::faults::{CATALOGUE, Fault};
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_core::{Map, contest};
use jailbreak_fuzz::diagnose::{CauseKind, Diagnosis, diagnose};
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::search::{Goal, Search};
use jailbreak_fuzz::shrink::{Counterexample, shrink};
use jailbreak_fuzz::{Subject, Trial};
use jailbreak_harness::{Budget, Run, Simulated, Solution, Test};

pub fn subject(solution: &dyn Solution<TestFile>) -> Subject<'_, Jailbreak> {
    static CONTEST: LazyLock<Jailbreak> = LazyLock::new(Jailbreak::default);
    Subject::new(&CONTEST, solution)
}

pub fn fault(name: &str) -> &'static Fault {
    CATALOGUE.iter().find(|fault| fault.name() == name).unwrap()
}

pub fn is_legal(test: &TestFile) -> bool {
    test.cases() <= contest::MAX_CASES && test.maps.iter().all(contest::is_legal)
}

/// A run with the right answers.
pub fn right(test: &TestFile, time: Duration) -> Run {
    Run {
        time,
        ..Run::printing(test.answer_text())
    }
}

/// A solution that prints what `answer` makes of each map and its right answer.
pub fn answering<'a>(answer: impl Fn(&Map, i64) -> i64 + Sync + 'a) -> Simulated<'a, TestFile> {
    Simulated::new(move |test: &TestFile, _| {
        let answers = test.answered_maps().map(|(map, right)| answer(map, right));
        Run::printing(lines(answers))
    })
}

pub fn lines(answers: impl Iterator<Item = i64>) -> String {
    answers.map(|answer| answer.to_string() + "\n").collect()
}

/// The failure that a search finds, which must be within its first 40 files.
pub fn found(solution: &dyn Solution<TestFile>, seed: u64) -> Trial<TestFile> {
    let name = solution.name();
    let search = Search {
        subject: subject(solution),
        plan: &TestPlan::generated(seed),
        budget: Budget::unlimited(),
        goal: Goal::AnyFailure,
        on_pass: &|_, progress| assert!(progress.passed.files < 40, "{name} is not caught"),
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let result = one_thread.unwrap().install(|| search.run());
    result.unwrap().finding.unwrap().failure
}

pub fn failure(solution: &dyn Solution<TestFile>, maps: Vec<Map>) -> Trial<TestFile> {
    let trial = subject(solution).try_on(TestFile::new(maps)).unwrap();
    assert!(!trial.run.passed());
    trial
}

pub fn shrunk(
    solution: &dyn Solution<TestFile>,
    failure: Trial<TestFile>,
) -> Counterexample<TestFile> {
    shrink(subject(solution), failure, Budget::unlimited()).unwrap()
}

/// The diagnosis of a failure on `maps`.
pub fn diagnosed(solution: &dyn Solution<TestFile>, maps: Vec<Map>) -> Diagnosis<Jailbreak> {
    let failure = failure(solution, maps);
    diagnose(subject(solution), None, &failure, Budget::unlimited()).unwrap()
}

/// The diagnosis of the failure that a search finds, once it is shrunk.
pub fn explained(solution: &dyn Solution<TestFile>) -> Diagnosis<Jailbreak> {
    let counterexample = shrunk(solution, found(solution, 0));
    diagnosed(solution, counterexample.failure.test.maps)
}

pub fn names(diagnosis: &Diagnosis<Jailbreak>) -> Vec<&'static str> {
    let kinds = diagnosis.causes.iter().map(|cause| cause.kind);
    kinds.map(CauseKind::name).collect()
}
