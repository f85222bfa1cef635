//! Everything that is printed for people. Styles are dropped unless the stream
//! is a terminal.

pub mod drawing;
pub mod layout;
pub mod progress;
pub mod results;
pub mod tables;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use jailbreak_core::Skipped;
use jailbreak_harness::text::{counted, one_line, visible};
use jailbreak_harness::{Program, Solution, replay};
use unicode_width::UnicodeWidthStr;

use crate::input::maps::BadMaps;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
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

/// A shell command as this user can run it. After `cargo run`, there is no
/// `jailbreak` on the PATH.
pub fn runnable(command: String) -> String {
    let Some(arguments) = command
        .strip_prefix("jailbreak ")
        .filter(|_| which::which("jailbreak").is_err())
    else {
        return command;
    };
    let Ok(mut own) = env::current_exe() else {
        return command;
    };
    if let Ok(relative) = own.strip_prefix(env::current_dir().unwrap_or_default()) {
        own = Path::new(".").join(relative);
    }
    format!("{} {arguments}", replay::program_word(&own))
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

/// Those of `parts` that are not empty, with a blank line between them. Each
/// must end its last line.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Columns two spaces apart. Those for which `is_text` holds are flush left,
/// and the rest flush right.
pub fn table(rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| Some(one_line(row.get(column)?).width()))
            .max()
    };
    let line = |(number, row): (usize, &Vec<String>)| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let cell = one_line(cell);
            let padding = " ".repeat(width(column).unwrap_or(0) - cell.width());
            if is_text(column) {
                cell + &padding
            } else {
                padding + &cell
            }
        });
        let style = if number == 0 { BOLD } else { Style::new() };
        format!(
            "{style}{}{style:#}\n",
            cells.collect::<Vec<_>>().join("  ").trim_end()
        )
    };
    rows.iter().enumerate().map(line).collect()
}
