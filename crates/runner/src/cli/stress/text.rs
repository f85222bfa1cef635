//! The result of `stress`, as text.

use jailbreak_core::Escape;
use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::stress::shrink::Counterexample;
use jailbreak_fuzz::stress::{Explanation, Sanitizers, Tested};
use jailbreak_harness::text::{counted, duration, excerpt, grouped, one_line};
use jailbreak_harness::{LineEndings, Program, Run, Solution, TestFile, Verdict};

use super::{Failure, StressResult};
use crate::cli::terminal::{BAD, BOLD, GOOD, drawing, paragraphs, results};

/// An input or a map with more lines than this would push the verdict off the screen.
const LINES_SHOWN: usize = 32;

pub(super) fn of(report: &StressResult<'_>) -> String {
    let Some(failure @ Failure { explanation, .. }) = &report.failure else { return pass(report) };
    let shrunk = &explanation.counterexample;
    paragraphs([
        headline(report, shrunk),
        evidence(shrunk),
        cause(explanation),
        files(report.program, failure),
    ])
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: String = lines.into_iter().flat_map(|line| ["  ".into(), line, "\n".into()]).collect();
    if body.is_empty() { body } else { format!("{BOLD}{title}{BOLD:#}\n{body}") }
}

fn limits(Program { limits, executable, .. }: &Program) -> String {
    let defaults = executable.default_limits();
    let is_extended = defaults.time > 1 && limits.time == defaults.limits().time;
    let why =
        is_extended.then(|| format!(" ({} get {} times the judge's time)", defaults.name, defaults.time));
    format!("{} s and {} MB{}", limits.time.as_secs_f64(), limits.megabytes, why.unwrap_or_default())
}

fn pass(result @ StressResult { program, plan, tested, .. }: &StressResult<'_>) -> String {
    let (Tested { search, .. }, seconds) = (tested, tested.time.as_secs_f64());
    let (name, maps) = (program.name(), counted(search.coverage.cases, "map"));
    let headline = if result.doubt().is_some() {
        format!("{BOLD}Inconclusive: {name} answered {maps} correctly, but not every check ran.{BOLD:#}")
    } else {
        format!("{GOOD}{name} passed {maps} in {seconds:.1} s.{GOOD:#}")
    };
    let also =
        |cases: u64, build: &str| format!("{} also passed a build with {build}", counted(cases, "map"));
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
        _ if plan.generated.is_none() => "not tested: --input replaces the slowest full files".into(),
        _ => "not tested: --size or --family excludes the slowest full files".into(),
    };
    format!(
        "{headline}\n{}{}  speed    {speed}\n  cost     at most {} and {} MB a file, with limits of {}\nThat is evidence, not proof. A longer --time or another --seed tries other maps.\n",
        results::of_coverage(&search.coverage),
        checks.map(|checks| format!("  checks   {checks}\n")).unwrap_or_default(),
        duration(search.slowest),
        search.memory.div_ceil(1 << 20),
        limits(program),
    )
}

fn headline(StressResult { program, tested, .. }: &StressResult<'_>, shrunk: &Counterexample) -> String {
    let size = |input: &TestFile| {
        format!("{} of {}", counted(input.maps.len(), "case"), counted(input.area(), "cell"))
    };
    let case =
        shrunk.run.case.filter(|_| shrunk.input.maps.len() > 1).map(|case| format!(" on case {}", case + 1));
    let mut lines = vec![format!(
        "{BAD}{}: {}{}: {}{BAD:#}",
        program.name(),
        shrunk.run.verdict,
        case.unwrap_or_default(),
        shrunk.run.detail
    )];
    if let Some(finding) = &tested.search.finding {
        let unfinished = if shrunk.is_complete { "" } else { " A longer --shrink-time may make it smaller." };
        lines.push(format!("Found after {:.1} s, in {}.", tested.time.as_secs_f64(), finding.contents));
        lines.push(if size(&finding.input) == size(&shrunk.input) {
            format!("It has {}.{unfinished}", size(&shrunk.input))
        } else {
            format!("Shrunk from {} to {}.{unfinished}", size(&finding.input), size(&shrunk.input))
        });
    }
    if shrunk.is_flaky() {
        lines.push(format!(
            "The failure is flaky: it occurred in {} of {}. Suspect uninitialised memory, a read out of bounds, or a time near the limit.",
            shrunk.failed_reruns,
            counted(shrunk.reruns, "further run")
        ));
    }
    match shrunk.run.verdict {
        Verdict::UndefinedBehaviour => lines.push(
            "Only the build with sanitizers and assertions failed. The plain build may pass by luck.".into(),
        ),
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            lines.push(format!("The limits are {}.", limits(program)));
        }
        _ => {}
    }
    lines.join("\n") + "\n"
}

pub(super) fn end_of_errors(errors: &str) -> Vec<String> {
    let lines: Vec<&str> = errors.trim_end().lines().collect();
    lines[lines.len().saturating_sub(8)..]
        .iter()
        .map(|line| one_line(line).chars().take(200).collect())
        .collect()
}

fn evidence(Counterexample { input, run, .. }: &Counterexample) -> String {
    let text = String::from_utf8_lossy(&input.text(LineEndings::Contest)).into_owned();
    let mut parts = Vec::from_iter(
        (text.lines().count() <= LINES_SHOWN).then(|| section("Input", text.lines().map(String::from))),
    );
    let case = run.case.unwrap_or(input.maps.len() - 1);
    let map = &input.maps[case];
    if map.height() <= LINES_SHOWN && (run.case.is_some() || input.maps.len() == 1) {
        let which = if input.maps.len() > 1 { format!(" from case {}", case + 1) } else { String::new() };
        let picture = drawing::draw(map, Escape::find(map).ok().as_ref());
        parts.push(format!("{BOLD}A best escape{which}{BOLD:#}\n{picture}  {}\n", drawing::legend()));
    }
    if run.verdict == Verdict::WrongAnswer
        || (input.maps.len() == 1 && run.verdict != Verdict::UndefinedBehaviour)
    {
        parts.push(answers(input, run, case));
    }
    if run.verdict == Verdict::Crash {
        parts.push(section("Standard error (last lines)", end_of_errors(&run.errors)));
    }
    paragraphs(parts)
}

/// The last few answers up to that of `case`.
fn answers(input: &TestFile, run: &Run, case: usize) -> String {
    let first = case.saturating_sub(9);
    let row = |label: &str, words: Vec<String>| {
        let words = if words.is_empty() { "nothing".into() } else { words.join(" ") };
        format!("{label:<9} {}{words}", if first > 0 { "... " } else { "" })
    };
    let printed = run.tokens().skip(first).take(case + 1 - first + usize::from(run.case.is_none()));
    section(
        "Answers",
        [
            row("expected", input.answers[first..=case].iter().map(i64::to_string).collect()),
            row("actual", printed.map(|token| one_line(&excerpt(token))).collect()),
        ],
    )
}

fn cause(Explanation { diagnosis, sanitizer_report, .. }: &Explanation) -> String {
    let entry = |fault: &&Fault| {
        format!("{}: a solution that {}\n    fix: {}", fault.name(), fault.description, fault.fix)
    };
    let likely =
        format!("Likely cause (right and wrong on the same {} test maps)", grouped(diagnosis.maps_tried));
    let parts = [
        section("Observations", diagnosis.observations.iter().map(|observation| format!("- {observation}"))),
        section("Sanitizer report", sanitizer_report.clone()),
        section(&likely, diagnosis.matches.iter().map(entry)),
        section("Possible causes (same symptom, but no exact match)", diagnosis.candidates.iter().map(entry)),
    ];
    paragraphs(parts)
}

fn files(program: &Program, failure @ Failure { shrunk, unshrunk, .. }: &Failure) -> String {
    let both = [
        format!("{}, with its answers in the .ans beside it", shrunk.display()),
        format!("{}, as it was before shrinking", unshrunk.display()),
    ];
    section("Saved", both.into_iter().filter(|_| shrunk != unshrunk))
        + &section("Replay", [failure.replay(program).to_string()])
}
