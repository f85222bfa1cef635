//! The report of a search that found no failure.

use jailbreak_fuzz::stress::Sanitizers;
use jailbreak_harness::layout::{BOLD, GOOD};
use jailbreak_harness::text::{counted, duration};

use super::limits;
use crate::cli::stress::result::StressResult;
use crate::cli::stress::stressable::Stressable;
use crate::cli::terminal::coverage::line;

const MEGABYTE: u64 = 1 << 20;

pub fn describe<P: Stressable>(result: &StressResult<'_, P>) -> String {
    let own = P::describe_pass(result);
    let mut lines = vec![headline(result), own.coverage];
    if let Some(checks) = checks(&result.tested.sanitizers, result.problem.terms().case) {
        let extent = own.sanitized.map(|phrase| format!(", {phrase}"));
        lines.push(line("checks", &(checks + &extent.unwrap_or_default())));
    }
    lines.push(line("speed", &own.speed));
    lines.push(line("cost", &cost(result)));
    lines.push(format!("That is evidence, not proof. {}\n", own.advice));
    lines.concat()
}

fn headline<P: Stressable>(result: &StressResult<'_, P>) -> String {
    let name = result.program.name();
    let cases = counted(
        result.tested.search.passed.cases,
        result.problem.terms().case,
    );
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
fn checks(sanitizers: &Sanitizers, noun: &str) -> Option<String> {
    Some(match *sanitizers {
        Sanitizers::NotRun => return None,
        Sanitizers::DidNotStart(_) => "none: the build with sanitizers does not run".into(),
        Sanitizers::Unavailable(0) => "none: the compiler has no sanitizers".into(),
        Sanitizers::Unavailable(cases) => also_passed(cases, noun, "assertions, but no sanitizers"),
        Sanitizers::Ran(cases) => also_passed(cases, noun, "sanitizers and assertions"),
    })
}

fn also_passed(cases: u64, noun: &str, checks: &str) -> String {
    let cases = counted(cases, noun);
    format!("{cases} also passed a build with {checks}")
}

fn cost<P: Stressable>(result: &StressResult<'_, P>) -> String {
    let passed = &result.tested.search.passed;
    format!(
        "at most {} and {} MB a file, with limits of {}",
        duration(passed.slowest),
        passed.memory.div_ceil(MEGABYTE),
        limits::describe(&result.program)
    )
}
