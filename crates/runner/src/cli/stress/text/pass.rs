//! The report of a search that found no failure.

use jailbreak_fuzz::stress::Sanitizers;
use jailbreak_harness::Solution;
use jailbreak_harness::text::{counted, duration};

use super::limits;
use crate::cli::stress::maps;
use crate::cli::stress::maps::size::CASE_NOUN;
use crate::cli::stress::result::StressResult;
use crate::cli::terminal::coverage::line;
use crate::cli::terminal::moving_layout::{BOLD, GOOD};

const MEGABYTE: u64 = 1 << 20;

pub fn describe(result: &StressResult) -> String {
    let mut lines = vec![headline(result), maps::coverage::describe(&result.tested)];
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
    let cases = counted(result.tested.search.coverage.cases, CASE_NOUN);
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
    if let Some(time) = result.tested.search.slowest_full_file
        && result.plan.tests_speed()
    {
        return format!(
            "the slowest full file took {}, of a limit of {}",
            duration(time),
            duration(result.program.limits.time)
        );
    }
    let reason = match result.plan.generated {
        Some(_) => maps::coverage::SLOWEST_EXCLUDED,
        None => "--input replaces the slowest full files",
    };
    format!("not tested: {reason}")
}

fn cost(result: &StressResult) -> String {
    let search = &result.tested.search;
    format!(
        "at most {} and {} MB a file, with limits of {}",
        duration(search.slowest),
        search.memory.div_ceil(MEGABYTE),
        limits::describe(&result.program)
    )
}
