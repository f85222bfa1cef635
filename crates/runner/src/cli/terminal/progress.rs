//! Progress on standard error: a line that updates on a terminal, and otherwise
//! a note now and then.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};
use jailbreak_harness::text::grouped;

/// A log gets its first note after this long, and then one each time that the
/// elapsed time doubles.
const FIRST_NOTE: Duration = Duration::from_secs(15);

/// The latest line, and when its next note is due.
static CURRENT: Mutex<Option<(WeakProgressBar, Duration)>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<(WeakProgressBar, Duration)>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The line goes when it is dropped.
fn start(template: &str, message: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let line = ProgressBar::no_length()
        .with_style(style.progress_chars("=> "))
        .with_message(message);
    *current() = Some((line.downgrade(), FIRST_NOTE));
    line.with_finish(ProgressFinish::AndClear)
}

pub fn bar() -> ProgressBar {
    start(
        "[{bar:30}] {human_pos}/{human_len} maps, {eta} left",
        "running".into(),
    )
}

pub fn spinner(message: impl Into<String>) -> ProgressBar {
    start("{spinner} {elapsed} {wide_msg}", message.into())
}

pub fn tick() {
    let mut current = current();
    let Some((line, due)) = current
        .as_mut()
        .and_then(|(line, due)| Some((line.upgrade()?, due)))
    else {
        return;
    };
    if !line.is_hidden() {
        line.tick();
    } else if line.elapsed() >= *due {
        *due = 2 * line.elapsed();
        let count = line.length().map(|all| {
            format!(
                ", {} of {} maps done",
                grouped(line.position()),
                grouped(all)
            )
        });
        super::note(format!(
            "after {} s: {}{}",
            line.elapsed().as_secs(),
            line.message(),
            count.unwrap_or_default()
        ));
    }
}
