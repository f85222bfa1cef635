//! The report of a search that found no failure.

use jailbreak_fuzz::stress::Sanitizers;
use jailbreak_harness::layout::{BOLD, GOOD};
use jailbreak_harness::text::{counted, duration};

use super::limits;
use crate::cli::stress::maps;
use crate::cli::stress::maps::size::CASE_NOUN;
use crate::cli::stress::result::{SpeedTest, StressResult};
use crate::cli::terminal::coverage::{self, line};

const MEGABYTE: u64 = 1 << 20;

pub fn describe(result: &StressResult) -> String {
    let mut lines = vec![headline(result), coverage::describe(&result.coverage.maps)];
    if let Some(checks) = checks(&result.tested.sanitizers) {
        lines.push(line("checks", &checks));
    }
    lines.push(line("speed", &speed(result)));
    lines.push(line("cost", &cost(result)));
    lines.push(format!(
        "That is evidence, not proof. A longer --time or another --seed tries \
         other {CASE_NOUN}s.\n"
    ));
    lines.concat()
}

fn headline(result: &StressResult) -> String {
    let name = result.program.name();
    let cases = counted(result.tested.search.passed.cases, CASE_NOUN);
    if result.doubt().is_some() {
        return format!(
            "{BOLD}Inconclusive: {name} answered {cases} correctly, but not \
             every check ran.{BOLD:#}\n"
        );
    }
    let seconds = result.tested.time.as_secs_f64();
    format!("{GOOD}{name} passed {cases} in {seconds:.1} s.{GOOD:#}\n")
}

/// What came of the second build, if one was attempted.
fn checks(sanitizers: &Sanitizers) -> Option<String> {
    Some(match *sanitizers {
        Sanitizers::NotRun => return None,
        Sanitizers::DidNotStart(_) => "none: the build with sanitizers does not run".into(),
        Sanitizers::Unavailable(0) => "none: the compiler has no sanitizers".into(),
        Sanitizers::Unavailable(cases) => also_passed(cases, "assertions, but no sanitizers"),
        Sanitizers::Ran(cases) => also_passed(cases, "sanitizers and assertions"),
    })
}

fn also_passed(cases: u64, checks: &str) -> String {
    let cases = counted(cases, CASE_NOUN);
    format!("{cases} also passed a build with {checks}")
}

fn speed(result: &StressResult) -> String {
    if result.speed == SpeedTest::Included
        && let Some(time) = result.coverage.slowest_full_file
    {
        return format!(
            "the slowest full file took {}, of a limit of {}",
            duration(time),
            duration(result.program.limits.time)
        );
    }
    let reason = match result.speed {
        SpeedTest::ReplacedByInput => "--input replaces the slowest full files",
        SpeedTest::Included | SpeedTest::OutOfScope => maps::coverage::SLOWEST_EXCLUDED,
    };
    format!("not tested: {reason}")
}

fn cost(result: &StressResult) -> String {
    let passed = &result.tested.search.passed;
    format!(
        "at most {} and {} MB a file, with limits of {}",
        duration(passed.slowest),
        passed.memory.div_ceil(MEGABYTE),
        limits::describe(&result.program)
    )
}
