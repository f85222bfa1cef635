//! A counterexample as text: the input, its answers, and the failing map with
//! a best escape.

use jailbreak_builtin::TestFile;
use jailbreak_builtin::diagnose::JailbreakCause;
use jailbreak_builtin::drawing::{distances, escape};
use jailbreak_core::{Escape, Map};
use jailbreak_fuzz::Trial;
use jailbreak_fuzz::diagnose::CauseKind;
use jailbreak_harness::layout::{BOLD, paragraphs, side_by_side};
use jailbreak_harness::text::excerpt;
use jailbreak_harness::{Run, Verdict};

use crate::cli::stress::fields::block;

/// An input or a map with more lines than this would push the verdict off the
/// screen.
const LINES_SHOWN: usize = 32;

/// The distance tables are shown for a map with sides up to this.
const LONGEST_TABLE_SIDE: usize = 12;

/// How many answers are listed before that of the failing case.
const EARLIER_ANSWERS_SHOWN: usize = 5;

/// `cause` is the one that accounts for it, if that is known.
pub fn describe(Trial { test, run }: &Trial<TestFile>, cause: Option<JailbreakCause>) -> String {
    let has_one_case = test.maps.len() == 1;
    let index = run.case.unwrap_or(test.maps.len() - 1);
    let mut blocks = vec![input_block(test)];
    let shows_answers = match run.verdict {
        Verdict::WrongAnswer => true,
        Verdict::UndefinedBehaviour => false,
        _ => has_one_case,
    };
    if shows_answers {
        blocks.push(answers_block(test, run, index));
    }

    let map = &test.maps[index];
    let is_case_known = run.case.is_some() || has_one_case;
    if !is_case_known || map.height() > LINES_SHOWN {
        return side_by_side(&blocks);
    }
    blocks.push(escape_block(test, index, cause));
    let drawn = format!("{}{}\n", side_by_side(&blocks), escape::legend());
    // The tables help only to find out why a number is wrong.
    if run.verdict != Verdict::WrongAnswer || cause.is_some_and(CauseKind::is_in_input_or_output) {
        return drawn;
    }
    paragraphs([drawn, distance_tables(map)])
}

/// The text of the file, or nothing if it is long.
fn input_block(test: &TestFile) -> String {
    let bytes = test.input_text();
    let input = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = input.lines().collect();
    if lines.len() > LINES_SHOWN {
        return String::new();
    }
    block("Input", &lines)
}

/// The last few expected and actual answers, up to those of the case at `last`.
fn answers_block(test: &TestFile, run: &Run, last: usize) -> String {
    let first = last.saturating_sub(EARLIER_ANSWERS_SHOWN);
    let expected: Vec<String> = test.answers[first..=last]
        .iter()
        .map(i64::to_string)
        .collect();
    // If no one case is wrong, a further token may be what is wrong.
    let tokens_shown = expected.len() + usize::from(run.case.is_none());
    let actual: Vec<String> = run
        .tokens()
        .skip(first)
        .take(tokens_shown)
        .map(excerpt)
        .collect();
    let ellipsis = if first > 0 { "... " } else { "" };
    let lines = [
        format!("expected  {ellipsis}{}", list(&expected)),
        format!("actual    {ellipsis}{}", list(&actual)),
    ];
    block("Answers", &lines)
}

fn list(answers: &[String]) -> String {
    if answers.is_empty() {
        "nothing".into()
    } else {
        answers.join(" ")
    }
}

/// A drawing of the map at `index`.
fn escape_block(test: &TestFile, index: usize, cause: Option<JailbreakCause>) -> String {
    let title = match test.maps.len() {
        1 => "A best escape".into(),
        _ => format!("A best escape from case {}", index + 1),
    };
    let map = &test.maps[index];
    let best = Escape::find(map).ok();
    let drawing = if cause.is_some_and(JailbreakCause::is_about_a_pocket) {
        escape::draw_with_pocket(map, best.as_ref())
    } else {
        escape::draw(map, best.as_ref())
    };
    format!("{BOLD}{title}{BOLD:#}\n{drawing}")
}

/// The distance tables of `map`, or nothing if it is large.
fn distance_tables(map: &Map) -> String {
    if map.height().max(map.width()) > LONGEST_TABLE_SIDE {
        return String::new();
    }
    distances::draw(map)
}
