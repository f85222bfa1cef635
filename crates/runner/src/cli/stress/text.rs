//! The result of `stress`, for people.

use jailbreak_core::Escape;
use jailbreak_fuzz::faults::Fault;
use jailbreak_fuzz::stress::shrink::Counterexample;
use jailbreak_fuzz::{Failure, LineEndings, TestFile, Verdict};
use jailbreak_report::text::{counted, duration, grouped, one_line};

use super::Saved;
use crate::cli::terminal::{BAD, BOLD, GOOD, drawing, results};
use crate::stress::{Explanation, StressResult};

/// An input or a map with more lines than this would push the verdict off the screen.
const LINES_SHOWN: usize = 32;

pub(super) fn of(result: &StressResult, saved: Option<&Saved>, supports_sanitizers: bool) -> String {
    let mut parts = match result.explanation.as_ref().zip(saved) {
        Some((explanation, saved)) => vec![
            headline(result, &explanation.shrunk),
            evidence(&explanation.shrunk),
            cause(explanation),
            files(saved),
        ],
        None => vec![pass(result, supports_sanitizers)],
    };
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: String = lines.into_iter().flat_map(|line| ["  ".into(), line, "\n".into()]).collect();
    if body.is_empty() { body } else { format!("{BOLD}{title}{BOLD:#}\n{body}") }
}

fn limits(result: &StressResult) -> String {
    let (limits, allowance) = (result.entry.limits, result.entry.program.default_limits());
    let is_allowed = allowance.time > 1 && limits.time == jailbreak_judge::Limits::contest(allowance).time;
    let why = if is_allowed {
        format!(" (the allowance for {}: {} times the judge's time)", allowance.name, allowance.time)
    } else {
        String::new()
    };
    format!("{} s and {} MB{why}", limits.time.as_secs_f64(), limits.megabytes)
}

fn pass(result: &StressResult, supports_sanitizers: bool) -> String {
    let StressResult { entry, searched, seconds, .. } = result;
    let checks = match searched.sanitized_cases {
        _ if !supports_sanitizers => String::new(),
        0 => {
            "  checks   none: a build with sanitizers and assertions was not possible, or not ready in time\n"
                .into()
        }
        cases => format!(
            "  checks   {} also passed a build with sanitizers and assertions\n",
            counted(cases, "map")
        ),
    };
    format!(
        "{GOOD}{} passed {} in {seconds:.1} s.{GOOD:#}\n{}{checks}  cost     at most {} and {} MB a file, with limits of {}\nThat is evidence, not proof. A longer --time or another --seed tries other maps.\n",
        entry.name,
        counted(searched.coverage.cases, "map"),
        results::of_coverage(&searched.coverage),
        duration(searched.slowest.as_nanos() as f64),
        searched.memory.div_ceil(1 << 20),
        limits(result),
    )
}

fn headline(result: &StressResult, shrunk: &Counterexample) -> String {
    let size = |input: &TestFile| {
        format!("{} of {}", counted(input.maps.len(), "case"), counted(input.area(), "cell"))
    };
    let case = shrunk
        .failure
        .case
        .filter(|_| shrunk.input.maps.len() > 1)
        .map(|case| format!(" on case {}", case + 1));
    let mut lines = vec![format!(
        "{BAD}{}: {}{}: {}{BAD:#}",
        result.entry.name,
        shrunk.failure.kind,
        case.unwrap_or_default(),
        shrunk.failure.detail
    )];
    if let Some(finding) = &result.searched.finding {
        let unfinished = if shrunk.is_complete { "" } else { " A longer --shrink-time may make it smaller." };
        lines.push(format!("Found after {:.1} s, in {}.", result.seconds, finding.contents));
        lines.push(if size(&finding.input) == size(&shrunk.input) {
            format!("It has {}.{unfinished}", size(&shrunk.input))
        } else {
            format!("Shrunk from {} to {}.{unfinished}", size(&finding.input), size(&shrunk.input))
        });
    }
    if shrunk.failed_reruns < shrunk.reruns {
        lines.push(format!(
            "The failure comes and goes: it showed in {} of {}. Suspect uninitialised memory, a read out of bounds, or a time near the limit.",
            shrunk.failed_reruns,
            counted(shrunk.reruns, "further run")
        ));
    }
    match shrunk.failure.kind {
        Verdict::UndefinedBehaviour => lines.push(
            "Only the build with sanitizers and assertions failed. The plain build may pass by luck.".into(),
        ),
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            lines.push(format!("The limits are {}.", limits(result)));
        }
        _ => {}
    }
    lines.join("\n") + "\n"
}

pub(super) fn end_of_errors(errors: &str) -> Vec<String> {
    let mut lines: Vec<String> = errors
        .trim_end()
        .lines()
        .rev()
        .take(8)
        .map(|line| one_line(line).chars().take(200).collect())
        .collect();
    lines.reverse();
    lines
}

fn evidence(Counterexample { input, failure, .. }: &Counterexample) -> String {
    let text = String::from_utf8_lossy(&input.text(LineEndings::Contest)).into_owned();
    let mut parts = Vec::from_iter(
        (text.lines().count() <= LINES_SHOWN).then(|| section("Input", text.lines().map(String::from))),
    );
    let case = failure.case.unwrap_or(input.maps.len() - 1);
    let map = &input.maps[case];
    if map.height() <= LINES_SHOWN && (failure.case.is_some() || input.maps.len() == 1) {
        let which = if input.maps.len() > 1 { format!(" from case {}", case + 1) } else { String::new() };
        let picture = drawing::draw(map, Escape::find(map).ok().as_ref());
        parts.push(format!("{BOLD}A best escape{which}{BOLD:#}\n{picture}  {}\n", drawing::legend()));
    }
    if failure.kind == Verdict::WrongAnswer
        || (input.maps.len() == 1 && failure.kind != Verdict::UndefinedBehaviour)
    {
        parts.push(answers(input, failure, case));
    }
    if failure.kind == Verdict::Crash {
        parts.push(section("The end of its standard error", end_of_errors(&failure.run.errors)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// The last few answers up to that of `case`.
fn answers(input: &TestFile, failure: &Failure, case: usize) -> String {
    let first = case.saturating_sub(9);
    let row = |label: &str, words: Vec<String>| {
        let words = if words.is_empty() { "nothing".into() } else { words.join(" ") };
        format!("{label:<9} {}{words}", if first > 0 { "... " } else { "" })
    };
    let printed =
        failure.run.tokens().skip(first).take(case + 1 - first + usize::from(failure.case.is_none()));
    section(
        "Answers",
        [
            row("expected", input.answers[first..=case].iter().map(i64::to_string).collect()),
            row("actual", printed.map(|token| one_line(token).chars().take(40).collect()).collect()),
        ],
    )
}

fn cause(Explanation { diagnosis, sanitizer_report, .. }: &Explanation) -> String {
    let entries = |faults: &[&Fault]| -> Vec<String> {
        faults
            .iter()
            .flat_map(|fault| {
                [
                    format!("{}: a solution that {}", fault.name, fault.description),
                    format!("  fix: {}", fault.fix),
                ]
            })
            .collect()
    };
    let fits = format!(
        "Known faults that go wrong on just the same ones of {} maps tried",
        grouped(diagnosis.maps_tried)
    );
    let parts = [
        section(
            "What experiments show",
            diagnosis.observations.iter().map(|observation| format!("- {observation}")),
        ),
        section("A build with sanitizers and assertions says", sanitizer_report.clone()),
        section(&fits, entries(&diagnosis.matches)),
        section(
            "No known fault fits exactly; these are leads, with the same symptom",
            entries(&diagnosis.candidates),
        ),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn files(Saved { shrunk, unshrunk, replay }: &Saved) -> String {
    let both = [
        format!("{}, with its answers in the .ans beside it", shrunk.display()),
        format!("{}, as it was before shrinking", unshrunk.display()),
    ];
    section("Saved", both.into_iter().filter(|_| shrunk != unshrunk)) + &section("Replay", [replay.clone()])
}
