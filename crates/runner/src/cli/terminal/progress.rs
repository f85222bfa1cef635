//! Progress on standard error: a line that updates on a terminal, and otherwise
//! a note now and then.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};
use jailbreak_harness::Lock;
use jailbreak_harness::text::grouped;

use super::streams::note;

const BAR_TEMPLATE: &str = "[{bar:30}] {human_pos}/{human_len} {prefix}s, {eta} left";
const SPINNER_TEMPLATE: &str = "{spinner} {elapsed} {wide_msg}";

/// A log gets its first note after this long, and then one each time that the
/// elapsed time doubles.
const FIRST_NOTE: Duration = Duration::from_secs(15);

static LATEST: Lock<Option<LatestLine>> = Lock::new(None);

/// The bar or spinner that was started last, which is the one that [`tick`]
/// keeps up to date.
struct LatestLine {
    line: WeakProgressBar,
    /// The elapsed time at which a log gets its next note.
    next_note: Duration,
}

/// A bar that counts things of this `noun`. It disappears when it is dropped.
pub fn bar(noun: &'static str) -> ProgressBar {
    start(BAR_TEMPLATE, "running".into()).with_prefix(noun)
}

/// A spinner beside `message`. It disappears when it is dropped.
pub fn spinner(message: impl Into<String>) -> ProgressBar {
    start(SPINNER_TEMPLATE, message.into())
}

/// Redraws the latest line or, if there is no terminal, prints a note when one
/// is due.
pub fn tick() {
    let mut latest = LATEST.lock();
    let Some(latest) = latest.as_mut() else {
        return;
    };
    let Some(line) = latest.line.upgrade() else {
        return;
    };
    if !line.is_hidden() {
        line.tick();
    } else if line.elapsed() >= latest.next_note {
        latest.next_note = 2 * line.elapsed();
        note(describe(&line));
    }
}

fn start(template: &str, message: String) -> ProgressBar {
    let style = ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    let line = ProgressBar::no_length()
        .with_style(style)
        .with_message(message);
    *LATEST.lock() = Some(LatestLine {
        line: line.downgrade(),
        next_note: FIRST_NOTE,
    });
    line.with_finish(ProgressFinish::AndClear)
}

/// What `line` would show, in words for a log.
fn describe(line: &ProgressBar) -> String {
    let count = match line.length() {
        Some(total) => {
            let done = grouped(line.position());
            format!(", {done} of {} {}s done", grouped(total), line.prefix())
        }
        None => String::new(),
    };
    let seconds = line.elapsed().as_secs();
    format!("after {seconds} s: {}{count}", line.message())
}
