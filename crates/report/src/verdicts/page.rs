//! The table of verdicts as a page.

use jailbreak_harness::Run;
use maud::{Markup, html};

use super::judged::{Judged, cost, detail};
use super::table::VerdictTable;
use crate::html::{document, title_row};

impl VerdictTable {
    /// A whole HTML file.
    pub fn page(&self) -> String {
        let verdict = self.verdict();
        let all_passed = self.programs.iter().all(Judged::passed);
        let tone = if all_passed { "good" } else { "bad" };
        let body = html! {
            header class=(tone) {
                h1 { (verdict) }
                @for sentence in self.advice() {
                    p { (sentence) }
                }
            }
            h2 { "Programs" }
            .scroll { (programs_table(self)) }
            h2 { "Tests" }
            .scroll { (tests_table(self)) }
            @for program in &self.programs {
                (remarks(program))
            }
        };
        document(&verdict, &body)
    }
}

/// A row for each program.
fn programs_table(table: &VerdictTable) -> Markup {
    let mut rows = table.summary();
    let titles = rows.remove(0);
    html! {
        table.verdicts {
            (title_row(&titles))
            tbody {
                @for (cells, program) in rows.iter().zip(&table.programs) {
                    tr.bad[!program.passed()] {
                        @for cell in cells {
                            td { (cell) }
                        }
                    }
                }
            }
        }
    }
}

/// A row for each test, and a column for each program that ran.
fn tests_table(table: &VerdictTable) -> Markup {
    let programs: Vec<&Judged> = table
        .programs
        .iter()
        .filter(|program| program.has_run())
        .collect();
    let mut titles = vec!["test"];
    titles.extend(programs.iter().map(|program| program.name.as_str()));
    html! {
        table.verdicts {
            (title_row(&titles))
            tbody {
                @for (index, file) in table.files.iter().enumerate() {
                    tr {
                        th scope="row" { (file) }
                        @for program in &programs {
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

/// Why a program did not run, or the warnings about it.
fn remarks(program: &Judged) -> Markup {
    html! {
        @if let Some(message) = program.message() {
            h2 { (program.name) }
            pre.scroll { (message) }
        }
        @if !program.warnings.is_empty() {
            h2 { (program.name) }
            @for warning in &program.warnings {
                p { "It passes, but " (warning) "." }
            }
        }
    }
}
