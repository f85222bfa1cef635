//! The report of a failure: the verdict and the cause, then the counterexample,
//! then where it is saved.

use jailbreak_core::Escape;
use jailbreak_fuzz::fix;
use jailbreak_fuzz::stress::diagnose::{Cause, Diagnosis};
use jailbreak_fuzz::stress::shrink::Counterexample;
use jailbreak_harness::text::{counted, excerpt, one_line, visible};
use jailbreak_harness::{LineEndings, Program, Run, Solution, SourceLine, TestFile, Verdict};

use super::session::{Failure, StressResult};
use super::text::limits;
use crate::cli::terminal::layout::{side_by_side, wrapped};
use crate::cli::terminal::{BAD, BOLD, drawing, paragraphs, runnable, tables};

/// An input or a map with more lines than this would push the verdict off the
/// screen.
const LINES_SHOWN: usize = 32;

/// The tables are shown for a map with sides up to this.
const LARGEST_TABLE: usize = 12;

pub(super) fn of(result: &StressResult, failure: &Failure) -> String {
    let (program, shrunk, diagnosis) = (
        &result.program,
        &failure.explanation.counterexample,
        &failure.explanation.diagnosis,
    );
    let mut parts = vec![headline(program, shrunk)];
    let labels = ["Cause"].into_iter().chain(std::iter::repeat("Also"));
    parts.extend(
        labels
            .zip(&diagnosis.causes)
            .map(|(label, cause)| of_cause(program, label, cause)),
    );
    parts.extend([
        uncertain(diagnosis, shrunk),
        counterexample(shrunk),
        standard_error(&shrunk.run),
        files(result, failure),
        super::fix::of(program, failure),
    ]);
    paragraphs(parts)
}

/// A label, and text that wraps beside it.
fn field(label: &str, text: &str) -> String {
    wrapped(&format!("{BOLD}{label:<10}{BOLD:#}"), &one_line(text))
}

fn block(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body: String = lines
        .into_iter()
        .flat_map(|line| ["  ".into(), line, "\n".into()])
        .collect();
    if body.is_empty() {
        body
    } else {
        format!("{BOLD}{title}{BOLD:#}\n{body}")
    }
}

fn headline(program: &Program, Counterexample { input, run, .. }: &Counterexample) -> String {
    let case = run
        .case
        .filter(|_| input.maps.len() > 1)
        .map(|case| format!(" on case {}", case + 1));
    // The report of a sanitizer has fields of its own.
    let detail = (run.verdict != Verdict::UndefinedBehaviour).then(|| format!(": {}", run.detail));
    let mut text = format!(
        "{BAD}{}: {}{}{}{BAD:#}\n",
        program.name(),
        run.verdict,
        case.unwrap_or_default(),
        detail.unwrap_or_default()
    );
    text += &match run.verdict {
        Verdict::UndefinedBehaviour => wrapped(
            "",
            "Only the build with sanitizers failed. The plain build may pass by luck.",
        ),
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            wrapped("", &format!("The limits are {}.", limits(program)))
        }
        _ => String::new(),
    };
    text
}

pub(super) fn of_line(program: &Program, SourceLine { number, text }: &SourceLine) -> String {
    field(
        "Line",
        &format!(
            "{}:{number}: {}",
            program.name(),
            text.chars().take(200).collect::<String>()
        ),
    )
}

fn of_cause(program: &Program, label: &str, cause: &Cause) -> String {
    let fields = [
        Some(field(label, &format!("it {}", cause.summary))),
        cause
            .error
            .as_ref()
            .map(|error| field("Error", &error.chars().take(300).collect::<String>())),
        cause.line.as_ref().map(|line| of_line(program, line)),
        Some(field("Evidence", &cause.evidence)),
        Some(field("Remedy", &cause.remedy)),
    ];
    fields.into_iter().flatten().collect()
}

/// What is known besides the causes.
fn uncertain(diagnosis: &Diagnosis, shrunk: &Counterexample) -> String {
    let mut fields = Vec::from_iter(
        diagnosis
            .causes
            .is_empty()
            .then(|| field("Cause", "unknown")),
    );
    if shrunk.is_flaky() {
        let runs = format!(
            "{} of {}",
            shrunk.failed_reruns,
            counted(shrunk.reruns, "further run")
        );
        let suspects =
            "Suspect uninitialised memory, a read out of bounds, or a time near the limit";
        fields.push(field(
            "Observed",
            &format!("the failure is flaky: it occurred in {runs}. {suspects}"),
        ));
    }
    fields.extend(diagnosis.further_fault.iter().map(|why| {
        field(
            "Also",
            &format!("there is a second fault, whose cause is unknown: {why}"),
        )
    }));
    fields.extend(
        diagnosis
            .observations
            .iter()
            .map(|observation| field("Observed", observation)),
    );
    if let ([], [fault]) = (&diagnosis.causes[..], &diagnosis.similar[..]) {
        let similar = format!(
            "it is wrong on the same maps as a solution that {}, but the numbers differ",
            fault.description
        );
        fields.push(field("Observed", &similar));
    }
    fields.concat()
}

fn counterexample(Counterexample { input, run, .. }: &Counterexample) -> String {
    let text = String::from_utf8_lossy(&input.text(LineEndings::Contest)).into_owned();
    let mut blocks = Vec::from_iter(
        (text.lines().count() <= LINES_SHOWN)
            .then(|| block("Input", text.lines().map(String::from))),
    );
    let (case, mut legend, mut distances) = (
        run.case.unwrap_or(input.maps.len() - 1),
        String::new(),
        String::new(),
    );
    if run.verdict == Verdict::WrongAnswer
        || (input.maps.len() == 1 && run.verdict != Verdict::UndefinedBehaviour)
    {
        blocks.push(answers(input, run, case));
    }
    let map = &input.maps[case];
    if map.height() <= LINES_SHOWN && (run.case.is_some() || input.maps.len() == 1) {
        let which = if input.maps.len() > 1 {
            format!(" from case {}", case + 1)
        } else {
            String::new()
        };
        blocks.push(format!(
            "{BOLD}A best escape{which}{BOLD:#}\n{}",
            drawing::draw(map, Escape::find(map).ok().as_ref())
        ));
        legend = drawing::legend() + "\n";
        if map.height().max(map.width()) <= LARGEST_TABLE {
            distances = tables::draw(map);
        }
    }
    paragraphs([side_by_side(&blocks) + &legend, distances])
}

/// The last few answers up to that of `case`.
fn answers(input: &TestFile, run: &Run, case: usize) -> String {
    let first = case.saturating_sub(5);
    let row = |label: &str, words: Vec<String>| {
        let words = if words.is_empty() {
            "nothing".into()
        } else {
            words.join(" ")
        };
        format!("{label:<9} {}{words}", if first > 0 { "... " } else { "" })
    };
    let printed = run
        .tokens()
        .skip(first)
        .take(case + 1 - first + usize::from(run.case.is_none()));
    let expected = row(
        "expected",
        input.answers[first..=case]
            .iter()
            .map(i64::to_string)
            .collect(),
    );
    block(
        "Answers",
        [expected, row("actual", printed.map(excerpt).collect())],
    )
}

pub(super) fn end_of_errors(errors: &str) -> Vec<String> {
    let lines: Vec<&str> = errors.trim_ascii_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(8)..];
    last.iter()
        .map(|line| visible(&line.chars().take(200).collect::<String>()))
        .collect()
}

fn standard_error(run: &Run) -> String {
    // A sanitizer's report ends in pages of detail.
    let lines = if run.verdict == Verdict::UndefinedBehaviour {
        Vec::new()
    } else {
        end_of_errors(&run.errors)
    };
    let is_whole = lines.len() == run.errors.trim_ascii_end().lines().count();
    block(
        if is_whole {
            "Standard error"
        } else {
            "Standard error (last lines)"
        },
        lines,
    )
}

fn files(
    StressResult {
        program, tested, ..
    }: &StressResult,
    failure: &Failure,
) -> String {
    let (shrunk, mut fields) = (&failure.explanation.counterexample, Vec::new());
    let size = |input: &TestFile| {
        format!(
            "{} of {}",
            counted(input.maps.len(), "case"),
            counted(input.area(), "cell")
        )
    };
    if let Some(finding) = &tested.search.finding {
        let change = if size(&finding.input) == size(&shrunk.input) {
            "it has"
        } else {
            "shrunk to"
        };
        let unfinished = if shrunk.is_complete {
            ""
        } else {
            "; a longer --shrink-time may make it smaller"
        };
        let seconds = tested.time.as_secs_f64();
        fields.push(field(
            "Found",
            &format!(
                "after {seconds:.1} s, in {}; {change} {}{unfinished}",
                finding.contents,
                size(&shrunk.input)
            ),
        ));
    }
    if failure.shrunk != failure.unshrunk {
        fields.push(field(
            "Saved",
            &format!("{}, its .ans, and unshrunk.in", failure.shrunk.display()),
        ));
    }
    if failure.fix.is_none() && fix::supports(program) {
        fields.push(field(
            "Next",
            "--fix looks for a small edit that passes the tests",
        ));
    }
    fields.concat() + &block("Replay", [failure.replay(program).to_line(runnable)])
}
