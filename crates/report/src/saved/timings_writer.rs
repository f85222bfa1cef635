//! Writing `timings.csv`.

use std::io::{self, Write};

use super::format::Format;
use super::row::TimingRow;
use super::seed::Seed;
use super::spreadsheet::as_text;

const BUFFER_BYTES: usize = 1 << 16;

/// Streams rows. Each is one line, so a file cut off at any byte is whole up to
/// its last line ending.
pub struct TimingsWriter<W: Write> {
    csv: csv::Writer<W>,
    format: Format,
}

impl<W: Write> TimingsWriter<W> {
    /// A writer that adds no header unless it is asked to, so that it can
    /// continue a table.
    pub fn appending(out: W, format: Format) -> Self {
        let csv = csv::WriterBuilder::new()
            .has_headers(false)
            .buffer_capacity(BUFFER_BYTES)
            .from_writer(out);
        Self { csv, format }
    }

    pub fn write_header(&mut self) -> io::Result<()> {
        Ok(self.csv.write_record(self.format.columns())?)
    }

    pub fn write(&mut self, row: &TimingRow) -> io::Result<()> {
        let note = row.note();
        let record = WrittenRow {
            case: row.case,
            source: &as_text(&row.source),
            family: &as_text(&row.family),
            seed: row.seed.map(Seed),
            height: row.height,
            width: row.width,
            doors: row.doors,
            solver: &as_text(&row.solver),
            repeat: row.repeat,
            unit: row.unit.into(),
            answer: row.answer,
            nanoseconds: row.nanoseconds,
            status: row.status.into(),
            expected: row.expected,
            checks: &as_text(&row.checks),
            maps: row.maps,
            cells: row.cells,
            note: &as_text(&note),
        };
        match self.format {
            Format::Basic => self.csv.serialize(record)?,
            Format::WithUsage => self.csv.serialize((record, row.usage))?,
        }
        Ok(())
    }

    /// The underlying writer, which lacks any rows that are not yet flushed.
    pub fn get_ref(&self) -> &W {
        self.csv.get_ref()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

/// A row as it is written. The fields must be in the order of the columns.
#[derive(serde::Serialize)]
struct WrittenRow<'a> {
    case: u64,
    source: &'a str,
    family: &'a str,
    seed: Option<Seed>,
    height: usize,
    width: usize,
    doors: u64,
    solver: &'a str,
    repeat: u32,
    unit: &'a str,
    answer: Option<i64>,
    nanoseconds: u64,
    status: &'a str,
    expected: Option<i64>,
    checks: &'a str,
    maps: u64,
    cells: u64,
    note: &'a str,
}
