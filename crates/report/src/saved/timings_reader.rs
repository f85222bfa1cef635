//! Reading `timings.csv`, also after it has been through a spreadsheet.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use jailbreak_harness::Limited;

use super::reopening::Reopening;
use super::row::{COLUMNS, REQUIRED};
use super::timings_writer::FORMULA_STARTS;
use super::{Name, Seed, TimingRow};
use crate::Error;

/// The header must start within this many bytes.
const PREAMBLE: u64 = 1 << 14;

// A case is held in memory, and so are statistics for each name.
const MOST_ROWS_IN_A_CASE: usize = 500_000;
const MOST_NAMES: usize = 2000;

/// The length of `file` up to its last line ending. What follows is a row that
/// a dying run left half written.
pub fn whole_lines(mut file: &File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(1 << 12);
        let mut block = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut block)?;
        if let Some(last) = block.iter().rposition(|&byte| byte == b'\n') {
            end = start + last as u64 + 1;
            break;
        }
        end = start;
    }
    file.rewind()?;
    Ok(end)
}

/// Streams rows, and insists that they come in case order.
pub struct TimingsReader {
    path: PathBuf,
    csv: csv::Reader<Limited<Box<dyn Read + Send>>>,
    record: ByteRecord,
    /// The field that holds each of [`COLUMNS`].
    fields: [Option<usize>; COLUMNS.len()],
    width: usize,
    /// Of solvers, families and checks.
    names: HashSet<Name>,
    source: Name,
    last_case: u64,
    /// The first row of the next case.
    ahead: Option<TimingRow>,
    pub rows: u64,
}

impl TimingsReader {
    /// Opens the file and finds its header. If the run `is_unfinished`, a
    /// half-written last row is left out.
    pub fn open(path: &Path, is_unfinished: bool) -> Result<Self, Error> {
        let unreadable = |error| Error::in_file(path, error);
        let file = File::open(path).map_err(unreadable)?;
        let input: Box<dyn Read + Send> = if is_unfinished {
            let length = whole_lines(&file).map_err(unreadable)?;
            Box::new(file.take(length))
        } else if path.is_file() {
            Box::new(Reopening::new(path))
        } else {
            Box::new(file)
        };
        let mut input = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let mut start = Vec::new();
        input
            .by_ref()
            .take(PREAMBLE)
            .read_to_end(&mut start)
            .map_err(unreadable)?;
        let delimiter = delimiter(&start);
        // With CR LF taken as one ending, the parser would number lines one too
        // low. Cells are trimmed anyway.
        let csv = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::Any(if start.contains(&b'\n') {
                b'\n'
            } else {
                b'\r'
            }))
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 14)
            .from_reader(Limited::new(
                Box::new(Cursor::new(start).chain(input)) as Box<dyn Read + Send>,
                1,
                "a row",
            ));
        let mut reader = Self {
            path: path.into(),
            csv,
            record: ByteRecord::new(),
            fields: [None; COLUMNS.len()],
            width: 0,
            names: HashSet::new(),
            source: Name::default(),
            last_case: 0,
            ahead: None,
            rows: 0,
        };
        reader.find_header()?;
        Ok(reader)
    }

    /// Replaces `rows` with those of the next case, and returns false if there
    /// is none.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        rows.clear();
        rows.extend(self.ahead.take());
        while let Some(row) = self.next_row()? {
            if rows.first().is_some_and(|first| first.case != row.case) {
                self.ahead = Some(row);
                break;
            }
            rows.push(row);
            if rows.len() > MOST_ROWS_IN_A_CASE {
                return Err(self.on_this_line(&format!(
                    "a case is over the limit of {MOST_ROWS_IN_A_CASE} rows"
                )));
            }
        }
        Ok(!rows.is_empty())
    }

    fn next_row(&mut self) -> Result<Option<TimingRow>, Error> {
        if !self.next_record()? {
            return Ok(None);
        }
        let row = self
            .parse_row()
            .map_err(|cause| self.on_this_line(&cause))?;
        if self.names.len() > MOST_NAMES {
            return Err(self.on_this_line(&format!(
                "the solvers and families are over the limit of {MOST_NAMES} names"
            )));
        } else if row.case < self.last_case {
            let cause = format!(
                "case {} comes after case {}; sort the rows by `case`",
                row.case, self.last_case
            );
            return Err(self.on_this_line(&cause));
        }
        self.last_case = row.case;
        self.rows += 1;
        Ok(Some(row))
    }

    fn next_record(&mut self) -> Result<bool, Error> {
        self.csv.get_mut().reset();
        while self
            .csv
            .read_byte_record(&mut self.record)
            .map_err(|error| self.on_this_line(&error.to_string()))?
        {
            if !self.record.as_slice().trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn find_header(&mut self) -> Result<(), Error> {
        while self.csv.position().byte() < PREAMBLE && self.next_record()? {
            let titles: Vec<String> = self
                .record
                .iter()
                .map(|title| String::from_utf8_lossy(title).trim().to_lowercase())
                .collect();
            self.fields = COLUMNS.map(|column| titles.iter().position(|title| title == column));
            // Anything with fewer of our columns is a title above the table.
            if self.fields.iter().flatten().count() < 4 {
                continue;
            }
            self.width = titles.len();
            if let Some(missing) = self.fields[..REQUIRED].iter().position(Option::is_none) {
                return Err(
                    self.on_this_line(&format!("the header has no column `{}`", COLUMNS[missing]))
                );
            }
            let is_duplicated =
                |column: &&&str| titles.iter().filter(|title| title == *column).count() > 1;
            return match COLUMNS.iter().find(is_duplicated) {
                Some(column) => {
                    Err(self.on_this_line(&format!("the header has two columns `{column}`")))
                }
                None => Ok(()),
            };
        }
        Err(Error::in_file(
            &self.path,
            "this is no table of timings: it has no header with `case`, `solver` and so on",
        ))
    }

    fn parse_row(&mut self) -> Result<TimingRow, String> {
        let (record, names) = (&self.record, &mut self.names);
        if record
            .iter()
            .skip(self.width)
            .any(|field| !field.trim_ascii().is_empty())
        {
            return Err(format!(
                "the row has {} fields, and the header only {}",
                record.len(),
                self.width
            ));
        }
        // One check of the whole row costs much less than one of each cell.
        let whole = str::from_utf8(record.as_slice()).unwrap_or_default();
        let mut fields = COLUMNS.map(|column| Field { column, text: "" });
        for (field, index) in fields.iter_mut().zip(self.fields) {
            let range = index
                .and_then(|index| record.range(index))
                .unwrap_or_default();
            let text = whole
                .get(range.clone())
                .or_else(|| str::from_utf8(&record.as_slice()[range]).ok());
            let not_utf8 = || format!("`{}` is not UTF-8; save the file as UTF-8", field.column);
            field.text = trimmed(text.ok_or_else(not_utf8)?);
        }
        let [
            case,
            source,
            family,
            seed,
            height,
            width,
            doors,
            solver,
            repeat,
            unit,
            answer,
            nanoseconds,
            status,
            expected,
            checks,
            maps,
            cells,
            note,
        ] = fields;
        let mut name = |field: &Field<'_>| {
            let text = field.unescaped();
            names.get(text).cloned().unwrap_or_else(|| {
                let name = Name::from(text);
                names.insert(name.clone());
                name
            })
        };
        let (height, width): (usize, usize) = (height.required()?, width.required()?);
        solver.present()?;
        if *self.source != *source.unescaped() {
            self.source = source.unescaped().into();
        }
        Ok(TimingRow {
            case: case.required()?,
            source: self.source.clone(),
            family: name(&family),
            seed: seed.optional_with(
                |text| Seed::from_hex(text).map(|seed| seed.0),
                "0x and 16 hex digits",
            )?,
            height,
            width,
            doors: doors.required()?,
            solver: name(&solver),
            repeat: repeat.required()?,
            unit: unit.word()?,
            answer: answer.optional()?,
            nanoseconds: nanoseconds.required()?,
            status: status.word()?,
            expected: expected.optional()?,
            checks: name(&checks),
            maps: maps.optional()?.unwrap_or(1).max(1),
            cells: cells
                .optional()?
                .unwrap_or((height as u64).saturating_mul(width as u64)),
            note: note.unescaped().into(),
        })
    }

    fn on_this_line(&self, cause: &str) -> Error {
        // A record's own position is from before any blank lines above it.
        let line = self
            .record
            .position()
            .map_or(1, csv::Position::line)
            .max(self.csv.position().line() - 1);
        Error::in_file(&self.path, format!("line {line}: {cause}"))
    }
}

/// The separator that is most frequent on the first line that could be the
/// header.
fn delimiter(start: &[u8]) -> u8 {
    let mut lines = BufRead::split(start, b'\n')
        .flatten()
        .map(|line| String::from_utf8_lossy(&line).to_lowercase());
    let header = lines
        .find(|line| line.contains("solver") && line.contains("case"))
        .unwrap_or_default();
    let count = |separator: &u8| header.bytes().filter(|byte| byte == separator).count();
    [b'|', b'\t', b';', b',']
        .into_iter()
        .max_by_key(count)
        .unwrap_or(b',')
}

#[inline]
fn trimmed(text: &str) -> &str {
    let is_bare = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) {
        text
    } else {
        text.trim()
    }
}

struct Field<'a> {
    column: &'static str,
    text: &'a str,
}

impl Field<'_> {
    fn unescaped(&self) -> &str {
        self.text
            .strip_prefix('\'')
            .filter(|rest| rest.trim_start().starts_with(FORMULA_STARTS))
            .unwrap_or(self.text)
    }

    fn present(&self) -> Result<(), String> {
        if self.text.is_empty() {
            Err(self.missing())
        } else {
            Ok(())
        }
    }

    fn missing(&self) -> String {
        format!("`{}` is empty or missing", self.column)
    }

    fn optional_with<T>(
        &self,
        parse: impl Fn(&str) -> Option<T>,
        wanted: &str,
    ) -> Result<Option<T>, String> {
        if self.text.is_empty() {
            return Ok(None);
        }
        parse(self.text)
            .map(Some)
            .ok_or_else(|| format!("`{}` is {:?}, but must be {wanted}", self.column, self.text))
    }

    /// `12.0` and `12,00` lose nothing. `1.2E+8` has lost digits, and `5,000`
    /// could be five or five thousand.
    fn optional<T: FromStr>(&self) -> Result<Option<T>, String> {
        let whole = |text: &str| {
            let digits = || {
                [".0", ",0", ".00", ",00"]
                    .into_iter()
                    .find_map(|zeros| text.strip_suffix(zeros))
            };
            text.parse().ok().or_else(|| digits()?.parse().ok())
        };
        self.optional_with(
            whole,
            "a whole number, with no grouping of digits and no exponent",
        )
    }

    fn required<T: FromStr>(&self) -> Result<T, String> {
        self.optional()?.ok_or_else(|| self.missing())
    }

    fn word<T: FromStr>(&self) -> Result<T, String> {
        self.optional_with(|text| text.parse().ok(), "one of the documented words")?
            .ok_or_else(|| self.missing())
    }
}
