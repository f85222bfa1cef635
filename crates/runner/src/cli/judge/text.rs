//! The result of `judge`, as text.

use jailbreak_harness::Run;
use jailbreak_harness::layout::{BAD, GOOD, paragraphs, table};
use jailbreak_harness::text::one_line;
use jailbreak_pages::verdicts::{
    Judged, LETTERS_KEY, MOST_COLUMNS, ProgramResult, VerdictTable, cost, letter,
};

const ILLEGAL_TESTS_SHOWN: usize = 5;
const COMPILER_LINES_SHOWN: usize = 6;

/// The first of the warnings about `illegal` tests, and a count of the rest.
pub fn first_few(mut illegal: Vec<String>) -> Vec<String> {
    if illegal.len() > ILLEGAL_TESTS_SHOWN {
        let more = illegal.len() - ILLEGAL_TESTS_SHOWN;
        illegal.truncate(ILLEGAL_TESTS_SHOWN);
        illegal.push(format!("{more} more are not legal; `validate` lists them"));
    }
    illegal
}

/// The warnings about the programs.
pub fn warnings(verdicts: &VerdictTable) -> Vec<String> {
    let mut warnings = Vec::new();
    for program in &verdicts.programs {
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
    let numeric_columns = verdicts.numeric_columns();
    parts.push(table(&verdicts.summary(), |column| {
        !numeric_columns.contains(&column)
    }));
    if !verdicts.groups.is_empty() {
        parts.push(table(&verdicts.marks_table(), |column| column == 0));
    }
    parts.push(conclusion(verdicts));
    paragraphs(parts)
}

/// A table of every program that ran on every test, or nothing if none ran.
fn every_run(verdicts: &VerdictTable) -> String {
    let ran: Vec<&Judged> = verdicts
        .programs
        .iter()
        .filter(|program| program.has_run())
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
    let mut rows = vec![vec!["program".into(), format!("tests ({LETTERS_KEY})")]];
    for program in programs {
        let letters = program.runs().iter().map(letter).collect();
        rows.push(vec![program.name.clone(), letters]);
    }
    rows
}

fn first_lines(compiler_message: &str) -> String {
    let lines = compiler_message.lines().take(COMPILER_LINES_SHOWN);
    lines.map(|line| one_line(line) + "\n").collect()
}

fn conclusion(verdicts: &VerdictTable) -> String {
    let style = if verdicts.is_all_as_expected() {
        GOOD
    } else {
        BAD
    };
    let advice = verdicts.advice().join("\n");
    format!("{style}{}{style:#}\n{advice}\n", verdicts.verdict())
}
