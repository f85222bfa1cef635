//! Splitting a table of timings into records, in whatever encoding and with
//! whatever separators a spreadsheet saved it.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use jailbreak_harness::Limited;

use super::header::Header;
use crate::Error;

/// The header must start within this many bytes.
const PREAMBLE_BYTES: u64 = 1 << 14;

const BUFFER_BYTES: usize = 1 << 14;

/// A record is held in memory, so its size is limited.
const MOST_MEGABYTES_IN_A_RECORD: u64 = 1;

/// The delimiters that a table may use. On a tie, the later one is chosen.
const DELIMITERS: [u8; 4] = [b'|', b'\t', b';', b','];

pub(super) type Input = Box<dyn Read + Send>;

/// Streams the records of a table that are not blank.
pub(super) struct Records {
    path: PathBuf,
    csv: csv::Reader<Limited<Input>>,
    current: ByteRecord,
}

impl Records {
    /// `input` has the bytes of the file at `path`.
    pub fn new(path: &Path, input: Input) -> Result<Self, Error> {
        let mut decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let mut preamble = Vec::new();
        decoded
            .by_ref()
            .take(PREAMBLE_BYTES)
            .read_to_end(&mut preamble)
            .map_err(|error| Error::in_file(path, error))?;

        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(detect_delimiter(&preamble))
            .terminator(detect_terminator(&preamble))
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(BUFFER_BYTES);
        let whole: Input = Box::new(Cursor::new(preamble).chain(decoded));
        let limited = Limited::new(whole, MOST_MEGABYTES_IN_A_RECORD, "a row");
        Ok(Self {
            path: path.into(),
            csv: builder.from_reader(limited),
            current: ByteRecord::new(),
        })
    }

    /// Reads up to and including the header.
    pub fn find_header(&mut self) -> Result<Header, Error> {
        while self.csv.position().byte() < PREAMBLE_BYTES && self.advance()? {
            if let Some(header) = Header::recognize(&self.current) {
                header.validate().map_err(|cause| self.error(cause))?;
                return Ok(header);
            }
        }
        let cause = "this is no table of timings: it has no header with \
                     `case`, `solver` and so on";
        Err(Error::in_file(&self.path, cause))
    }

    /// Moves to the next record, and returns false if there is none.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.csv.get_mut().reset();
        loop {
            let result = self.csv.read_byte_record(&mut self.current);
            let has_record = result.map_err(|error| self.error(error))?;
            if !has_record {
                return Ok(false);
            }
            if !self.current.as_slice().trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    pub fn current(&self) -> &ByteRecord {
        &self.current
    }

    /// An error on the line of the current record.
    pub fn error(&self, cause: impl Display) -> Error {
        // A record's own position is from before any blank lines above it.
        let start = self.current.position().map_or(1, csv::Position::line);
        let last_line_read = self.csv.position().line() - 1;
        let line = start.max(last_line_read);
        Error::in_file(&self.path, format!("line {line}: {cause}"))
    }
}

/// The delimiter that is most frequent on the first line that could be the
/// header.
fn detect_delimiter(preamble: &[u8]) -> u8 {
    let text = String::from_utf8_lossy(preamble).to_lowercase();
    let header = text
        .lines()
        .find(|line| line.contains("solver") && line.contains("case"))
        .unwrap_or_default();
    DELIMITERS
        .into_iter()
        .max_by_key(|&delimiter| header.matches(char::from(delimiter)).count())
        .unwrap_or(b',')
}

/// A single byte ends each line, because the parser would number lines one too
/// low if it took CR LF as one ending. The CR is trimmed from the last field.
fn detect_terminator(preamble: &[u8]) -> csv::Terminator {
    if preamble.contains(&b'\n') {
        csv::Terminator::Any(b'\n')
    } else {
        csv::Terminator::Any(b'\r')
    }
}
