//! The table of verdicts as a page.

use jailbreak_harness::Run;
use maud::{Markup, html};

use super::judged::{Judged, cost, detail, letter};
use super::table::{LETTERS_KEY, MOST_COLUMNS, VerdictTable};
use crate::html::{document, title_row};

impl VerdictTable {
    /// A whole HTML file.
    pub fn page(&self) -> String {
        let verdict = self.verdict();
        let tone = if self.is_all_as_expected() {
            "good"
        } else {
            "bad"
        };
        let ran: Vec<&Judged> = self
            .programs
            .iter()
            .filter(|program| program.has_run())
            .collect();
        let body = html! {
            header class=(tone) {
                h1 { (verdict) }
                @for sentence in self.advice() {
                    p { (sentence) }
                }
            }
            @if !self.groups.is_empty() {
                h2 { "Marks" }
                .scroll { table.marks { (row_per_program(self, self.marks_table())) } }
            }
            h2 { "Programs" }
            .scroll { table.verdicts { (row_per_program(self, self.summary())) } }
            h2 { "Tests" }
            @if ran.len() <= MOST_COLUMNS {
                .scroll { (tests_table(&self.files, &ran)) }
            } @else {
                p { "Point at a cell for its test and its details: " (LETTERS_KEY) "." }
                .scroll { (letters_table(&self.files, &ran)) }
            }
            (remarks(&self.programs))
        };
        document(&verdict, &body)
    }
}

/// `rows` has the titles, and then a row for each program of `table`.
fn row_per_program(table: &VerdictTable, mut rows: Vec<Vec<String>>) -> Markup {
    let titles = rows.remove(0);
    html! {
        (title_row(&titles))
        tbody {
            @for (cells, program) in rows.iter().zip(&table.programs) {
                tr.bad[!program.is_as_expected()] {
                    @for cell in cells {
                        td { (cell) }
                    }
                }
            }
        }
    }
}

/// A row for each program, and a narrow column for each test.
fn letters_table(files: &[String], programs: &[&Judged]) -> Markup {
    html! {
        table.verdicts.letters {
            thead {
                tr {
                    th scope="col" { "program" }
                    @for (number, file) in (1..).zip(files) {
                        th scope="col" title=(file) { (number) }
                    }
                }
            }
            tbody {
                @for program in programs {
                    tr {
                        th scope="row" { (program.name) }
                        @for (file, run) in files.iter().zip(program.runs()) {
                            td.failed[!run.passed()] title=(tooltip(file, run)) { (letter(run)) }
                        }
                    }
                }
            }
        }
    }
}

fn tooltip(file: &str, run: &Run) -> String {
    let [time, memory] = cost(run.time, run.memory);
    format!("{file}: {}, {time}, {memory}\n{}", run.verdict, detail(run))
}

/// A row for each test, and a column for each program that ran.
fn tests_table(files: &[String], programs: &[&Judged]) -> Markup {
    let mut titles = vec!["test"];
    titles.extend(programs.iter().map(|program| program.name.as_str()));
    html! {
        table.verdicts {
            (title_row(&titles))
            tbody {
                @for (index, file) in files.iter().enumerate() {
                    tr {
                        th scope="row" { (file) }
                        @for program in programs {
                            (run_cell(&program.runs()[index]))
                        }
                    }
                }
            }
        }
    }
}

fn run_cell(run: &Run) -> Markup {
    let [time, memory] = cost(run.time, run.memory);
    html! {
        td.failed[!run.passed()] title=(detail(run)) {
            (run.verdict.abbreviation()) " " (time) ", " (memory)
        }
    }
}

/// Why each program did not run, or the warnings about it.
fn remarks(programs: &[Judged]) -> Markup {
    let remarked: Vec<&Judged> = programs
        .iter()
        .filter(|program| program.message().is_some() || !program.warnings.is_empty())
        .collect();
    html! {
        @if !remarked.is_empty() {
            h2 { "Remarks" }
        }
        @for program in &remarked {
            details open[remarked.len() <= MOST_COLUMNS] {
                summary { (program.name) }
                @if let Some(message) = program.message() {
                    pre.scroll { (message) }
                }
                @for warning in &program.warnings {
                    p { "Warning: " (warning) "." }
                }
            }
        }
    }
}
