//! Results go to standard output. Notes, warnings and errors go to standard
//! error, each after its label.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use jailbreak_harness::layout::BOLD;
use serde_json::Value;

const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a result. If nobody is reading any more, the command still finishes
/// and exits with its verdict.
pub fn say(text: impl Display) -> io::Result<()> {
    let written = write!(anstream::stdout(), "{text}");
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Prints a result as one line of JSON.
pub fn say_json(value: &Value) -> io::Result<()> {
    say(format!("{value}\n"))
}

pub fn note(text: impl Display) {
    print_labelled(BOLD, "note", text);
}

pub fn warn(text: impl Display) {
    print_labelled(CAUTION, "warning", text);
}

pub fn warn_each(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        warn(warning);
    }
}

/// Prints a line on standard error.
pub fn print_labelled(style: Style, label: &str, text: impl Display) {
    let line = format!("{style}{label}:{style:#} {text}\n");
    // There is nowhere left to report a failure to write to standard error.
    _ = anstream::stderr().write_all(line.as_bytes());
}
