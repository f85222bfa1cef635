//! A counterexample as text: the input, its answers, and the failing map with
//! a best escape.

use jailbreak_core::{Escape, Map};
use jailbreak_fuzz::stress::shrink::Counterexample;
use jailbreak_harness::text::excerpt;
use jailbreak_harness::{LineEndings, Run, TestFile, Verdict};

use crate::cli::stress::fields::block;
use crate::cli::terminal::layout::side_by_side;
use crate::cli::terminal::moving_layout::{BOLD, paragraphs};
use crate::cli::terminal::{drawing, tables};

/// An input or a map with more lines than this would push the verdict off the
/// screen.
const LINES_SHOWN: usize = 32;

/// The distance tables are shown for a map with sides up to this.
const LONGEST_TABLE_SIDE: usize = 12;

/// How many answers are listed before that of the failing case.
const EARLIER_ANSWERS_SHOWN: usize = 5;

pub fn describe(Counterexample { input, run, .. }: &Counterexample) -> String {
    let has_one_case = input.maps.len() == 1;
    let index = run.case.unwrap_or(input.maps.len() - 1);
    let mut blocks = vec![input_block(input)];
    let shows_answers = match run.verdict {
        Verdict::WrongAnswer => true,
        Verdict::UndefinedBehaviour => false,
        _ => has_one_case,
    };
    if shows_answers {
        blocks.push(answers_block(input, run, index));
    }

    let map = &input.maps[index];
    let is_case_known = run.case.is_some() || has_one_case;
    if !is_case_known || map.height() > LINES_SHOWN {
        return side_by_side(&blocks);
    }
    blocks.push(escape_block(input, index));
    let drawn = format!("{}{}\n", side_by_side(&blocks), drawing::legend());
    paragraphs([drawn, distance_tables(map)])
}

/// The text of the file, or nothing if it is long.
fn input_block(input: &TestFile) -> String {
    let bytes = input.text(LineEndings::Contest);
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().collect();
    if lines.len() > LINES_SHOWN {
        return String::new();
    }
    block("Input", &lines)
}

/// The last few expected and actual answers, up to those of the case at `last`.
fn answers_block(input: &TestFile, run: &Run, last: usize) -> String {
    let first = last.saturating_sub(EARLIER_ANSWERS_SHOWN);
    let expected: Vec<String> = input.answers[first..=last]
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
fn escape_block(input: &TestFile, index: usize) -> String {
    let title = match input.maps.len() {
        1 => "A best escape".into(),
        _ => format!("A best escape from case {}", index + 1),
    };
    let map = &input.maps[index];
    let escape = Escape::find(map).ok();
    let drawing = drawing::draw(map, escape.as_ref());
    format!("{BOLD}{title}{BOLD:#}\n{drawing}")
}

/// The distance tables of `map`, or nothing if it is large.
fn distance_tables(map: &Map) -> String {
    if map.height().max(map.width()) > LONGEST_TABLE_SIDE {
        return String::new();
    }
    tables::draw(map)
}
