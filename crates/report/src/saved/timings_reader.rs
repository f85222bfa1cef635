//! Reading `timings.csv` a case at a time, also after it has been through a
//! spreadsheet.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::records::{Input, Records};
use super::reopening::Reopening;
use super::row::TimingRow;
use super::row_parser::RowParser;
use crate::Error;

/// A case is held in memory, so its size is limited.
const MOST_ROWS_IN_A_CASE: usize = 500_000;

/// How much of a file is read at a time in the search for its last line ending.
const SEARCH_BLOCK_BYTES: u64 = 1 << 12;

/// Streams rows, and insists that they come in case order.
pub struct TimingsReader {
    records: Records,
    parser: RowParser,
    last_case: u64,
    /// The first row of the next case, which was read to find the end of the
    /// previous one.
    lookahead: Option<TimingRow>,
    /// How many rows have been read.
    pub rows: u64,
}

impl TimingsReader {
    /// Opens a complete table and finds its header.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::in_file(path, error))?;
        if path.is_file() {
            Self::new(path, Box::new(Reopening::new(path)))
        } else {
            // A pipe cannot be opened again where it left off.
            Self::new(path, Box::new(file))
        }
    }

    /// Opens the table of a run that may have died while it was writing. A
    /// half-written last row is left out.
    pub fn open_unfinished(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::in_file(path, error))?;
        let length = whole_lines(&file).map_err(|error| Error::in_file(path, error))?;
        Self::new(path, Box::new(file.take(length)))
    }

    fn new(path: &Path, input: Input) -> Result<Self, Error> {
        let mut records = Records::new(path, input)?;
        let header = records.find_header()?;
        Ok(Self {
            records,
            parser: RowParser::new(header),
            last_case: 0,
            lookahead: None,
            rows: 0,
        })
    }

    /// Replaces `rows` with those of the next case, and returns false if there
    /// is none.
    pub fn next_case(&mut self, rows: &mut Vec<TimingRow>) -> Result<bool, Error> {
        rows.clear();
        rows.extend(self.lookahead.take());
        while let Some(row) = self.next_row()? {
            if rows.first().is_some_and(|first| first.case != row.case) {
                self.lookahead = Some(row);
                break;
            }
            rows.push(row);
            if rows.len() > MOST_ROWS_IN_A_CASE {
                return Err(self.records.error(format!(
                    "a case is over the limit of {MOST_ROWS_IN_A_CASE} rows"
                )));
            }
        }
        Ok(!rows.is_empty())
    }

    fn next_row(&mut self) -> Result<Option<TimingRow>, Error> {
        if !self.records.advance()? {
            return Ok(None);
        }
        let parsed = self.parser.parse(self.records.current());
        let row = parsed.map_err(|cause| self.records.error(cause))?;
        if row.case < self.last_case {
            return Err(self.records.error(format!(
                "case {} comes after case {}; sort the rows by `case`",
                row.case, self.last_case
            )));
        }
        self.last_case = row.case;
        self.rows += 1;
        Ok(Some(row))
    }
}

/// The length of `file` up to its last line ending. What follows is a row that
/// a dying run left half written. This rewinds the file.
pub fn whole_lines(mut file: &File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(SEARCH_BLOCK_BYTES);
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

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use jailbreak_harness::Verdict;

    use super::*;
    use crate::saved::format::Format;
    use crate::saved::timings_writer::TimingsWriter;
    use crate::saved::unit::Unit;

    #[test]
    fn a_row_keeps_its_failing_case_through_the_file() {
        let row = TimingRow {
            case: 101,
            solver: "my.cpp".into(),
            unit: Unit::File,
            status: Verdict::WrongAnswer,
            maps: 100,
            failing_case_index: Some(5),
            detail: "expected 0, got -3".into(),
            ..TimingRow::default()
        };
        let mut writer = TimingsWriter::appending(Vec::new(), Format::Basic);
        writer.write_header().unwrap();
        writer.write(&row).unwrap();
        writer.flush().unwrap();
        let bytes = writer.get_ref().clone();
        assert!(bytes.ends_with(b",\"case 106: expected 0, got -3\"\n"));

        let input = Box::new(Cursor::new(bytes));
        let mut reader = TimingsReader::new(Path::new("table"), input).unwrap();
        let mut rows = Vec::new();
        assert!(reader.next_case(&mut rows).unwrap());
        assert_eq!(rows, [row]);
    }
}
