//! The sentences that the text and the Markdown of a comparison share.

use jailbreak_builtin::oracle::REFERENCE;
use jailbreak_harness::text::counted;
use jailbreak_report::compare::{Comparison, Line};
use jailbreak_report::saved::{TimingRow, Unit};

const INCONCLUSIVE: &str = "Inconclusive: these runs neither show a regression nor rule one out.";

/// How the ratios were measured.
pub fn method(comparison: &Comparison) -> String {
    let cases = counted(comparison.paired, "paired case");
    let method = format!("New time over old on {cases}, with 99% confidence intervals.");
    match comparison.drift {
        Some(drift) => format!(
            "{method}\n{REFERENCE} took {drift:.2} times as long, which is \
             taken out of the others' ratios."
        ),
        None => method,
    }
}

/// One sentence, or one for each finding. `threshold` is in percent.
pub fn verdict(comparison: &Comparison, threshold: f64) -> Vec<String> {
    if comparison.has_finding() {
        findings(comparison)
    } else if comparison.doubts.is_empty() {
        vec![format!(
            "No regression past {threshold}%, and no answer changed."
        )]
    } else {
        vec![INCONCLUSIVE.into()]
    }
}

fn findings(comparison: &Comparison) -> Vec<String> {
    let mut sentences = Vec::new();
    for line in &comparison.lines {
        if line.is_regression && !is_implied(line, &comparison.lines) {
            sentences.push(regression(line));
        }
    }
    for [old, new] in &comparison.changes {
        sentences.push(changed_answer(old, new));
    }
    if comparison.changed > comparison.changes.len() as u64 {
        let answers = counted(comparison.changed, "answer");
        sentences.push(format!("{answers} changed in all."));
    }
    sentences
}

/// Whether `line` is for one family of a solver that is slower over all. Such a
/// solver needs no sentence for each family as well.
fn is_implied(line: &Line, lines: &[Line]) -> bool {
    line.family.is_some()
        && lines.iter().any(|overall| {
            overall.solver == line.solver && overall.family.is_none() && overall.is_regression
        })
}

fn regression(line: &Line) -> String {
    let percent = 100.0 * (line.ratio.value - 1.0);
    let on_family = match &line.family {
        Some(family) => format!(" on {family}"),
        None => String::new(),
    };
    let solver = &line.solver;
    format!("Regression: {solver} is {percent:.0}% slower{on_family}.")
}

fn changed_answer(old: &TimingRow, new: &TimingRow) -> String {
    let input = match new.unit {
        Unit::Map => format!("case {}", new.case),
        Unit::File | Unit::Part => format!("{}, summed", new.describe_input()),
    };
    format!(
        "Changed answer: {} on {input}, from {} to {}.",
        new.solver,
        answer_and_status(old),
        answer_and_status(new)
    )
}

fn answer_and_status(row: &TimingRow) -> String {
    let status = <&str>::from(row.status);
    match row.answer {
        Some(answer) => format!("{answer} ({status})"),
        None => format!("none ({status})"),
    }
}
