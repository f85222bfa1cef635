//! The result of `stress`, as text.

use jailbreak_fuzz::stress::{Sanitizers, Tested};
use jailbreak_harness::text::{counted, duration};
use jailbreak_harness::{Program, Solution};

use super::failure;
use super::session::StressResult;
use crate::cli::terminal::{BOLD, GOOD, results};

pub(super) fn of(result: &StressResult) -> String {
    result
        .failure
        .as_ref()
        .map_or_else(|| pass(result), |failure| failure::of(result, failure))
}

pub(super) fn limits(
    Program {
        limits, executable, ..
    }: &Program,
) -> String {
    let defaults = executable.default_limits();
    let is_extended = defaults.time > 1 && limits.time == defaults.limits().time;
    let why = is_extended.then(|| {
        format!(
            " ({} get {} times as long by default; a judge may allow less)",
            defaults.name, defaults.time
        )
    });
    format!(
        "{} s and {} MB{}",
        limits.time.as_secs_f64(),
        limits.megabytes,
        why.unwrap_or_default()
    )
}

fn pass(
    result @ StressResult {
        program,
        plan,
        tested,
        ..
    }: &StressResult,
) -> String {
    let (Tested { search, .. }, seconds) = (tested, tested.time.as_secs_f64());
    let (name, maps) = (program.name(), counted(search.coverage.cases, "map"));
    let headline = if result.doubt().is_some() {
        format!(
            "{BOLD}Inconclusive: {name} answered {maps} correctly, but not every check ran.{BOLD:#}"
        )
    } else {
        format!("{GOOD}{name} passed {maps} in {seconds:.1} s.{GOOD:#}")
    };
    let also = |cases: u64, build: &str| {
        format!("{} also passed a build with {build}", counted(cases, "map"))
    };
    let checks = match tested.sanitizers {
        Sanitizers::NotRun => None,
        Sanitizers::DidNotStart(_) => Some("none: the build with sanitizers does not run".into()),
        Sanitizers::Unavailable(0) => Some("none: the compiler has no sanitizers".into()),
        Sanitizers::Unavailable(cases) => Some(also(cases, "assertions, but no sanitizers")),
        Sanitizers::Ran(cases) => Some(also(cases, "sanitizers and assertions")),
    };
    let speed = match search.slowest_full_file {
        Some(time) if plan.tests_speed() => {
            format!(
                "the slowest full file took {}, of a limit of {}",
                duration(time),
                duration(program.limits.time)
            )
        }
        _ if plan.generated.is_none() => {
            "not tested: --input replaces the slowest full files".into()
        }
        _ => "not tested: --size or --family excludes the slowest full files".into(),
    };
    format!(
        "{headline}\n{}{}  speed    {speed}\n  cost     at most {} and {} MB a file, with limits of {}\nThat is evidence, not proof. A longer --time or another --seed tries other maps.\n",
        results::of_coverage(&search.coverage),
        checks
            .map(|checks| format!("  checks   {checks}\n"))
            .unwrap_or_default(),
        duration(search.slowest),
        search.memory.div_ceil(1 << 20),
        limits(program),
    )
}
