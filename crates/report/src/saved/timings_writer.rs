//! Writing `timings.csv`.

use std::borrow::Cow;
use std::io::{self, Write};

use jailbreak_harness::text::one_line;

use super::row::COLUMNS;
use super::{Seed, TimingRow};

/// Characters with which a spreadsheet starts a formula, and the one that tells
/// it not to.
pub(super) const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// Users' text as a cell that stays text in a spreadsheet, and that keeps its
/// row on one line.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let text: Cow<'_, str> = if text.contains(char::is_control) {
        one_line(text).into()
    } else {
        text.into()
    };
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text
    }
}

/// Streams rows. Each is one line, so a file cut off at any byte is whole up to
/// its last line ending.
pub struct TimingsWriter<W: Write>(csv::Writer<W>);

impl<W: Write> TimingsWriter<W> {
    pub fn appending(out: W) -> Self {
        Self(
            csv::WriterBuilder::new()
                .has_headers(false)
                .buffer_capacity(1 << 16)
                .from_writer(out),
        )
    }

    pub fn write_header(&mut self) -> io::Result<()> {
        Ok(self.0.write_record(COLUMNS)?)
    }

    pub fn write(&mut self, row: &TimingRow) -> io::Result<()> {
        let [source, family, solver, checks] =
            [&row.source, &row.family, &row.solver, &row.checks].map(|name| as_text(name));
        let map = (
            row.case,
            source,
            family,
            row.seed.map(Seed),
            row.height,
            row.width,
            row.doors,
        );
        let solve = (
            solver,
            row.repeat,
            <&str>::from(row.unit),
            row.answer,
            row.nanoseconds,
        );
        let result = (
            <&str>::from(row.status),
            row.expected,
            checks,
            row.maps,
            row.cells,
            as_text(&row.note),
        );
        Ok(self.0.serialize((map, solve, result))?)
    }

    pub fn get_ref(&self) -> &W {
        self.0.get_ref()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
