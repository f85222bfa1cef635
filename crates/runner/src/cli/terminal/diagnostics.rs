//! Errors, and the notes and warnings about users' files and programs.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use jailbreak_batch::input::maps::BadMaps;
use jailbreak_core::Skipped;
use jailbreak_harness::Program;
use jailbreak_harness::layout::BAD;
use jailbreak_harness::text::{counted, one_line, visible};

use super::streams::{note, print_labelled, warn_each};

/// Warns of whatever passes here, in the source or the runs of `program`, but
/// not on every judge.
pub fn warn_of_leniencies(program: &Program) {
    warn_each(leniencies(program));
}

/// The lines that [`warn_of_leniencies`] prints.
pub fn leniencies(program: &Program) -> Vec<String> {
    let warnings = program.warnings().into_iter();
    warnings
        .map(|warning| format!("{}: {warning}", program.name()))
        .collect()
}

/// Says that the reader skipped some text in `file`.
pub fn note_skipped(file: &str, skipped: &Skipped) {
    note(describe_skipped(file, skipped));
}

/// The text of the note that [`note_skipped`] prints.
pub fn describe_skipped(file: &str, skipped: &Skipped) -> String {
    let line = skipped.line;
    let text = visible(&skipped.text);
    let more = match skipped.more {
        0 => String::new(),
        more => format!(" and {} of text after it", counted(more, "more line")),
    };
    format!("{file}:{line}: skipped \"{text}\"{more}")
}

/// Prints an error with its causes.
pub fn error(error: &anyhow::Error) {
    if let Some(bad_maps) = error.downcast_ref() {
        print_with_excerpt(bad_maps);
        return;
    }
    // Compilers' messages and users' names pass through here, and may hold
    // control characters.
    let lines: Vec<String> = format!("{error:#}").lines().map(one_line).collect();
    print_labelled(BAD, "error", lines.join("\n"));
}

/// Prints an error in a file of maps as a compiler would, with its place
/// underlined.
fn print_with_excerpt(BadMaps { file, error }: &BadMaps) {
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
    let has_excerpt = !place.excerpt().is_empty();
    let group = Level::ERROR
        .primary_title(title)
        .elements(has_excerpt.then_some(snippet));
    let rendered = Renderer::styled().render(&[group]);
    _ = writeln!(anstream::stderr(), "{rendered}");
}
