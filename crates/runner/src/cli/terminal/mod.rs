//! Everything that is printed for people. Styles are dropped unless the stream
//! is a terminal.

pub mod drawing;
pub mod layout;
pub mod progress;
pub mod results;
pub mod tables;

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use jailbreak_core::Skipped;
use jailbreak_harness::text::{counted, one_line, visible};
use jailbreak_harness::{Program, Solution};

use crate::input::maps::BadMaps;

pub use crate::layout::{BAD, BOLD, GOOD, paragraphs, table};
pub use crate::shell::runnable;

const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a result. If nobody is reading any more, the command still finishes
/// and exits with its verdict.
pub fn say(text: impl Display) -> io::Result<()> {
    match write!(anstream::stdout(), "{text}").and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// There is nowhere left to report a failure to write to standard error.
fn aside(style: Style, label: &str, text: impl Display) {
    _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {text}\n").as_bytes());
}

pub fn note(text: impl Display) {
    aside(BOLD, "note", text);
}

pub fn warn(text: impl Display) {
    aside(CAUTION, "warning", text);
}

/// Says what passes here, in the source or the runs of `program`, but not on
/// every judge.
pub fn warn_of_leniencies(program: &Program) {
    for warning in program.warnings() {
        warn(format!("{}: {warning}", program.name()));
    }
}

pub fn skipped_text(file: &str, skipped: &Skipped) -> String {
    let more = if skipped.more > 0 {
        format!(
            " and {} of text after it",
            counted(skipped.more, "more line")
        )
    } else {
        String::new()
    };
    format!(
        "{file}:{}: skipped \"{}\"{more}",
        skipped.line,
        visible(&skipped.text)
    )
}

pub fn note_skipped(file: &str, skipped: &Skipped) {
    note(skipped_text(file, skipped));
}

pub fn error(error: &anyhow::Error) {
    let Some(BadMaps { file, error }) = error.downcast_ref() else {
        // Compilers' messages and users' names pass through here.
        let lines: Vec<String> = format!("{error:#}").lines().map(one_line).collect();
        return aside(BAD, "error", lines.join("\n"));
    };
    let place = error.place();
    let title = format!(
        "{file}:{}:{}: case {}: {}",
        place.line(),
        place.column(),
        error.case(),
        error.kind()
    );
    let snippet = Snippet::source(place.excerpt())
        .line_start(place.line() as usize)
        .annotation(AnnotationKind::Primary.span(place.span()));
    let group = Level::ERROR
        .primary_title(title)
        .elements((!place.excerpt().is_empty()).then_some(snippet));
    _ = writeln!(
        anstream::stderr(),
        "{}",
        Renderer::styled().render(&[group])
    );
}
