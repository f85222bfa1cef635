//! Writing `verdicts.csv`.

use std::io::{self, Write};

use jailbreak_harness::Run;
use jailbreak_report::saved::as_text;

use super::judged::{Judged, detail};
use super::table::VerdictTable;

const COLUMNS: [&str; 6] = [
    "program",
    "file",
    "verdict",
    "seconds",
    "peak_bytes",
    "detail",
];

impl VerdictTable {
    /// Writes a row for each program and file, or one with no file for a
    /// program that did not run.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        for program in &self.programs {
            if let Some(message) = program.message() {
                csv.write_record(record_without_run(program, message))?;
            }
            for (file, run) in self.files.iter().zip(program.runs()) {
                csv.write_record(record_for_run(program, file, run))?;
            }
        }
        csv.flush()
    }
}

fn record_for_run(program: &Judged, file: &str, run: &Run) -> [String; COLUMNS.len()] {
    [
        as_text(&program.name).into(),
        as_text(file).into(),
        run.verdict.word(),
        format!("{:.6}", run.time.as_secs_f64()),
        run.memory.to_string(),
        as_text(&detail(run)).into(),
    ]
}

fn record_without_run(program: &Judged, message: &str) -> [String; COLUMNS.len()] {
    [
        as_text(&program.name).into(),
        String::new(),
        program.word(),
        String::new(),
        String::new(),
        as_text(message).into(),
    ]
}
