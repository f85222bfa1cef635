//! The answer to one map, as text.

use std::fmt::Write;

use jailbreak_builtin::drawing::{distances, escape};
use jailbreak_core::{Escape, Map, SolveError};
use jailbreak_harness::layout::{BOLD, paragraphs};
use jailbreak_harness::text::counted;

/// Appends a line with the answer, or with `?` if the solver gave none.
pub fn push_answer(out: &mut String, answer: Option<i64>) {
    let _infallible = match answer {
        Some(answer) => writeln!(out, "{answer}"),
        None => writeln!(out, "?"),
    };
}

/// Appends the line that goes above the drawing of a case.
pub fn push_heading(out: &mut String, case: u64, result: Result<u32, SolveError>) {
    let outcome = match result {
        Ok(doors) => format!("open {}", counted(doors, "door")),
        Err(error) => error.to_string(),
    };
    let _infallible = writeln!(out, "{BOLD}Case {case}: {outcome}{BOLD:#}");
}

/// Appends the map with its escape, and a blank line.
pub fn push_drawing(out: &mut String, map: &Map, escape: Option<&Escape>) {
    let _infallible = writeln!(out, "{}", escape::draw(map, escape));
}

/// Appends the map with its escape, its distance tables, and a blank line.
pub fn push_drawing_and_tables(out: &mut String, map: &Map, escape: Option<&Escape>) {
    let parts = [escape::draw(map, escape), distances::draw(map)];
    let _infallible = writeln!(out, "{}", paragraphs(parts));
}
