//! The table of programs against tests, as CSV and as a page.

use std::io::{self, Write};
use std::time::Duration;

use jailbreak_harness::Run;
use jailbreak_harness::table::Runs;
use jailbreak_harness::text::{counted, duration, one_line};
use maud::{Markup, html};

use crate::html::document;
use crate::saved::as_text;

/// A too-slow program is safely over a limit if it takes this many times as
/// long. The ICPC format asks the same.
pub const SAFETY_FACTOR: f64 = 1.5;

pub struct VerdictTable {
    pub files: Vec<String>,
    pub programs: Vec<Judged>,
}

pub struct Judged {
    pub name: String,
    pub outcome: ProgramResult,
    /// For a program that is only too slow, whether it is safely over the
    /// suggested limit.
    pub is_safely_slow: Option<bool>,
    /// If it passes, a line for each thing on which another judge might fail
    /// it.
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub enum ProgramResult {
    Ran(Runs),
    CompileError(String),
    /// It could not be built or run, through no fault of its source.
    NotRun(String),
}

impl Judged {
    pub fn runs(&self) -> &[Run] {
        if let ProgramResult::Ran(runs) = &self.outcome {
            &runs.0
        } else {
            &[]
        }
    }

    /// Its verdict as JSON and CSV have it.
    pub fn word(&self) -> String {
        match &self.outcome {
            ProgramResult::Ran(runs) => runs.verdict().word(),
            ProgramResult::CompileError(_) => "compile-error".into(),
            ProgramResult::NotRun(_) => "inconclusive".into(),
        }
    }

    pub fn passed(&self) -> bool {
        matches!(&self.outcome, ProgramResult::Ran(runs) if runs.first_failure().is_none())
    }

    pub fn message(&self) -> Option<&str> {
        match &self.outcome {
            ProgramResult::Ran(_) => None,
            ProgramResult::CompileError(message) | ProgramResult::NotRun(message) => Some(message),
        }
    }
}

/// A run's time and memory.
pub fn cost(time: Duration, memory: u64) -> [String; 2] {
    [duration(time), format!("{} MB", memory.div_ceil(1 << 20))]
}

impl VerdictTable {
    fn slowest_right(&self) -> Option<(Duration, &str)> {
        let right = self.programs.iter().filter(|program| program.passed());
        right
            .flat_map(|program| {
                program
                    .runs()
                    .iter()
                    .map(|run| (run.time, &program.name[..]))
            })
            .max()
    }

    /// Twice the slowest right program's time, rounded up to half a second.
    pub fn suggested_time_limit(&self) -> Option<Duration> {
        self.slowest_right().map(|(time, _)| {
            Duration::from_secs_f64((4.0 * time.as_secs_f64()).ceil().max(1.0) / 2.0)
        })
    }

    /// Sentences on the time limit.
    pub fn advice(&self) -> Vec<String> {
        let Some(((time, name), limit)) = self.slowest_right().zip(self.suggested_time_limit())
        else {
            return vec!["No program is right, so no time limit is suggested.".into()];
        };
        let (limit, safe) = (limit.as_secs_f64(), SAFETY_FACTOR * limit.as_secs_f64());
        let first = format!(
            "Suggested time limit: {limit} s. The slowest right program, {name}, takes {}.",
            duration(time)
        );
        let slow = self.programs.iter().filter_map(
            |Judged {
                 name,
                 is_safely_slow,
                 ..
             }| {
                Some(if (*is_safely_slow)? {
                    format!("{name} is safely above it: it takes over {safe} s.")
                } else {
                    format!(
                        "{name} is not safely above it: it takes under {safe} s, so it may pass."
                    )
                })
            },
        );
        [first].into_iter().chain(slow).collect()
    }

    pub fn verdict(&self) -> String {
        let right = self
            .programs
            .iter()
            .filter(|program| program.passed())
            .count();
        format!(
            "{right} of {} passed all of {}.",
            counted(self.programs.len(), "program"),
            counted(self.files.len(), "test")
        )
    }

    /// A row of titles, and then a row for each program.
    pub fn summary(&self) -> Vec<Vec<String>> {
        let row = |program: &Judged| {
            let mut cells = vec![program.name.clone(), program.word().replace('-', " ")];
            if let ProgramResult::Ran(runs) = &program.outcome {
                cells.push(format!(
                    "{}/{}",
                    runs.0.iter().filter(|run| run.passed()).count(),
                    self.files.len()
                ));
                cells.extend(cost(runs.slowest(), runs.memory()));
                cells.extend(
                    runs.first_failure()
                        .map(|(file, run)| format!("{}: {}", self.files[file], detail(run))),
                );
            }
            cells
        };
        let titles = [
            "program",
            "verdict",
            "passed",
            "slowest",
            "memory",
            "first failure",
        ]
        .map(String::from)
        .to_vec();
        [titles]
            .into_iter()
            .chain(self.programs.iter().map(row))
            .collect()
    }

    /// A row for each program and file, or one with no file for a program that
    /// did not run.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record([
            "program",
            "file",
            "verdict",
            "seconds",
            "peak_bytes",
            "detail",
        ])?;
        for program in &self.programs {
            let name = as_text(&program.name);
            if let Some(message) = program.message() {
                csv.write_record([
                    &name,
                    "",
                    &program.word(),
                    "",
                    "",
                    &as_text(&one_line(message)),
                ])?;
            }
            for (file, run) in self.files.iter().zip(program.runs()) {
                let (seconds, bytes) = (
                    format!("{:.6}", run.time.as_secs_f64()),
                    run.memory.to_string(),
                );
                csv.write_record([
                    &*name,
                    &as_text(file),
                    &run.verdict.word(),
                    &seconds,
                    &bytes,
                    &as_text(&detail(run)),
                ])?;
            }
        }
        csv.flush()
    }

    pub fn page(&self) -> String {
        let summary = self.summary();
        let ran: Vec<&Judged> = self
            .programs
            .iter()
            .filter(|program| program.message().is_none())
            .collect();
        let body = html! {
            header class=(if self.programs.iter().all(Judged::passed) { "good" } else { "bad" }) {
                h1 { (self.verdict()) }
                @for sentence in self.advice() { p { (sentence) } }
            }
            h2 { "Programs" }
            .scroll { table.verdicts {
                thead { tr { @for title in &summary[0] { th scope="col" { (title) } } } }
                tbody { @for (cells, program) in summary[1..].iter().zip(&self.programs) {
                    tr.bad[!program.passed()] { @for cell in cells { td { (cell) } } }
                } }
            } }
            h2 { "Tests" }
            .scroll { table.verdicts {
                thead { tr { th scope="col" { "test" } @for program in &ran { th scope="col" { (program.name) } } } }
                tbody { @for (number, file) in self.files.iter().enumerate() {
                    tr { th scope="row" { (file) } @for program in &ran { (cell(&program.runs()[number])) } }
                } }
            } }
            @for program in &self.programs {
                @if let Some(message) = program.message() { h2 { (program.name) } pre.scroll { (message) } }
                @if !program.warnings.is_empty() {
                    h2 { (program.name) }
                    @for warning in &program.warnings { p { "It passes, but " (warning) "." } }
                }
            }
        };
        document(&self.verdict(), &body)
    }
}

fn cell(run: &Run) -> Markup {
    html! { td.failed[!run.passed()] title=(detail(run)) { (run.verdict.abbreviation()) " " (cost(run.time, run.memory).join(", ")) } }
}

pub fn detail(run: &Run) -> String {
    run.case
        .map(|case| format!("case {}: ", case + 1))
        .unwrap_or_default()
        + &run.detail
}
