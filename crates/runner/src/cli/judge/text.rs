//! The result of `judge`, as text.

use std::ops::Range;

use jailbreak_harness::Run;
use jailbreak_harness::layout::{BAD, GOOD, paragraphs, table};
use jailbreak_harness::text::one_line;
use jailbreak_report::verdicts::{Judged, ProgramResult, VerdictTable, cost};

use super::judging::Judging;

/// With more programs than this, a column for each would not fit a terminal.
const MOST_COLUMNS: usize = 4;

const ILLEGAL_TESTS_SHOWN: usize = 5;
const COMPILER_LINES_SHOWN: usize = 6;

/// The columns of [`VerdictTable::summary`] that hold numbers: the tests
/// passed, the time and the memory.
const NUMERIC_COLUMNS: Range<usize> = 2..5;

const LETTERS_TITLE: &str = "tests (. pass, W wrong, T time, M memory, O output, R crash)";

/// The warnings about the tests, and then those about the programs.
pub fn warnings(judging: &Judging) -> Vec<String> {
    let mut warnings = judging.illegal.clone();
    if warnings.len() > ILLEGAL_TESTS_SHOWN {
        let more = warnings.len() - ILLEGAL_TESTS_SHOWN;
        warnings.truncate(ILLEGAL_TESTS_SHOWN);
        warnings.push(format!("{more} more are not legal; `validate` lists them"));
    }
    for program in &judging.table.programs {
        for warning in &program.warnings {
            warnings.push(format!("{}: {warning}", program.name));
        }
    }
    warnings
}

pub fn describe(verdicts: &VerdictTable) -> String {
    let mut parts = vec![every_run(verdicts)];
    for program in &verdicts.programs {
        if let ProgramResult::CompileError(message) = &program.outcome {
            parts.push(first_lines(message));
        }
    }
    parts.push(table(&verdicts.summary(), |column| {
        !NUMERIC_COLUMNS.contains(&column)
    }));
    parts.push(conclusion(verdicts));
    paragraphs(parts)
}

/// A table of every program that ran on every test, or nothing if none ran.
fn every_run(verdicts: &VerdictTable) -> String {
    let ran: Vec<&Judged> = verdicts
        .programs
        .iter()
        .filter(|program| matches!(program.outcome, ProgramResult::Ran(_)))
        .collect();
    let rows = match ran.len() {
        0 => return String::new(),
        1..=MOST_COLUMNS => row_per_test(&verdicts.files, &ran),
        _ => row_per_program(&ran),
    };
    table(&rows, |_| true)
}

/// The full form, with the verdict, the time and the memory of each run.
fn row_per_test(files: &[String], programs: &[&Judged]) -> Vec<Vec<String>> {
    let mut titles = vec!["test".to_owned()];
    titles.extend(programs.iter().map(|program| program.name.clone()));
    let mut rows = vec![titles];
    for (index, file) in files.iter().enumerate() {
        let mut row = vec![file.clone()];
        for program in programs {
            row.push(verdict_and_cost(&program.runs()[index]));
        }
        rows.push(row);
    }
    rows
}

fn verdict_and_cost(run: &Run) -> String {
    let [time, memory] = cost(run.time, run.memory);
    format!("{:<3} {time:>7} {memory:>6}", run.verdict.abbreviation())
}

/// The compact form, with one letter for each run.
fn row_per_program(programs: &[&Judged]) -> Vec<Vec<String>> {
    let mut rows = vec![vec!["program".into(), LETTERS_TITLE.into()]];
    for program in programs {
        let letters = program.runs().iter().map(letter).collect();
        rows.push(vec![program.name.clone(), letters]);
    }
    rows
}

fn letter(run: &Run) -> &'static str {
    if run.passed() {
        "."
    } else {
        &run.verdict.abbreviation()[..1]
    }
}

fn first_lines(compiler_message: &str) -> String {
    let lines = compiler_message.lines().take(COMPILER_LINES_SHOWN);
    lines.map(|line| one_line(line) + "\n").collect()
}

fn conclusion(verdicts: &VerdictTable) -> String {
    let all_passed = verdicts.programs.iter().all(Judged::passed);
    let style = if all_passed { GOOD } else { BAD };
    let advice = verdicts.advice().join("\n");
    format!("{style}{}{style:#}\n{advice}\n", verdicts.verdict())
}
