//! Phrases for what a part of the problem did.

use jailbreak_harness::text::visible;
use jailbreak_harness::{Run, Verdict};

/// A program's own message is cut off after this many characters.
const MESSAGE_CHARACTERS: usize = 300;

/// How a run that did not pass ended, as it completes "the program ...".
pub fn failure(run: &Run) -> String {
    let detail = &run.detail;
    match run.verdict {
        Verdict::TimeLimit => format!("times out ({detail}; --reference-time allows more)"),
        Verdict::Crash => format!("fails ({detail}{})", after_colon(&last_words(run))),
        verdict => format!("fails ({verdict}: {detail})"),
    }
}

/// What a program, or its runtime, said as it ended. It may be empty.
pub fn last_words(run: &Run) -> String {
    if let Some(report) = &run.report {
        let place = report
            .line
            .as_ref()
            .map(|line| format!(", at line {}: {}", line.number, line.text));
        return quoted(&(report.message.clone() + &place.unwrap_or_default()));
    }
    let last_error = run.errors.trim_ascii_end().lines().last();
    quoted(last_error.unwrap_or_default())
}

/// What a checker or a validator said of the file that it rejected. It may be
/// empty.
pub fn reason(run: &Run) -> String {
    let words = last_words(run);
    if words.is_empty() {
        quoted(run.output.text())
    } else {
        words
    }
}

/// The start of `text`, on one line.
pub fn quoted(text: &str) -> String {
    let start: String = text.trim_ascii().chars().take(MESSAGE_CHARACTERS).collect();
    visible(&start.lines().collect::<Vec<_>>().join(" "))
}

/// `: text`, or nothing if `text` is empty.
pub fn after_colon(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!(": {text}")
    }
}
