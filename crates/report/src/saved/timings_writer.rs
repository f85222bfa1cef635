//! Writing `timings.csv`.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use jailbreak_harness::text::one_line;

use super::row::COLUMNS;
use super::{Row, Seed};

/// Characters with which a spreadsheet starts a formula, and the one that tells it not to.
pub(super) const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

/// Users' text as a cell that stays text in a spreadsheet, and that keeps its row on one line.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let text: Cow<'_, str> =
        if text.contains(char::is_control) { one_line(text).into() } else { text.into() };
    if text.trim_start().starts_with(GUARDED) { format!("'{text}").into() } else { text }
}

/// Streams rows. Each is one line, so a file cut off at any byte is whole up to its last line ending.
pub struct TimingsWriter<W: Write> {
    csv: csv::Writer<W>,
    seed: String,
}

impl<W: Write> TimingsWriter<W> {
    /// Writes at the end of `out`.
    pub fn appending(out: W) -> Self {
        Self { csv: csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out), seed: String::new() }
    }

    /// Starts an empty file.
    pub fn write_header(&mut self) -> io::Result<()> {
        Ok(self.csv.write_record(COLUMNS)?)
    }

    /// Adds a row.
    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        self.number(Some(row.case))?;
        self.text(&row.source)?;
        self.text(&row.family)?;
        self.seed(row.seed)?;
        self.number(Some(row.height))?;
        self.number(Some(row.width))?;
        self.number(Some(row.doors))?;
        self.text(&row.solver)?;
        self.number(Some(row.repeat))?;
        self.csv.write_field(<&str>::from(row.unit))?;
        self.number(row.answer)?;
        self.number(Some(row.nanoseconds))?;
        self.csv.write_field(<&str>::from(row.status))?;
        self.number(row.expected)?;
        self.text(&row.checks)?;
        self.number(Some(row.maps))?;
        self.number(Some(row.cells))?;
        self.text(&row.note)?;
        Ok(self.csv.write_record(None::<&[u8]>)?)
    }

    /// Hands every row so far to the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }

    fn number(&mut self, value: Option<impl itoa::Integer>) -> csv::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.csv.write_field(value.map_or("", |value| digits.format(value)))
    }

    fn seed(&mut self, seed: Option<u64>) -> csv::Result<()> {
        self.seed.clear();
        if let Some(seed) = seed {
            let _infallible = write!(self.seed, "{}", Seed(seed));
        }
        self.csv.write_field(&self.seed)
    }

    fn text(&mut self, text: &str) -> csv::Result<()> {
        self.csv.write_field(as_text(text).as_bytes())
    }
}
