//! Turning the records of `timings.csv` into rows. An error is a phrase, to
//! which the reader adds the file and the line.

use std::collections::HashSet;

use csv::ByteRecord;

use super::field::Field;
use super::header::{COLUMNS, Header};
use super::note::Note;
use super::row::{Name, TimingRow, Usage};

/// A summary keeps statistics in memory for each name, so their number is
/// limited.
const MOST_NAMES: usize = 2000;

/// Parses the records under one header. Its rows share their names.
pub(super) struct RowParser {
    header: Header,
    /// Every solver, family and list of checks so far.
    names: HashSet<Name>,
    /// The source of the previous row. Sources do not count as names, because a
    /// run may read any number of files.
    source: Name,
}

impl RowParser {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            names: HashSet::new(),
            source: Name::default(),
        }
    }

    pub fn parse(&mut self, record: &ByteRecord) -> Result<TimingRow, String> {
        self.check_width(record)?;
        let fields = self.fields(record)?;
        let row = self.parse_fields(&fields)?;
        if self.names.len() > MOST_NAMES {
            return Err(format!(
                "the solvers and families are over the limit of {MOST_NAMES} \
                 names"
            ));
        }
        Ok(row)
    }

    /// Fails if `record` has anything to the right of the header's last column.
    fn check_width(&self, record: &ByteRecord) -> Result<(), String> {
        let width = self.header.width();
        let mut surplus = record.iter().skip(width);
        if surplus.any(|field| !field.trim_ascii().is_empty()) {
            return Err(format!(
                "the row has {} fields, and the header only {width}",
                record.len()
            ));
        }
        Ok(())
    }

    /// The field in each of [`COLUMNS`], which is empty if `record` lacks it.
    fn fields<'a>(&self, record: &'a ByteRecord) -> Result<[Field<'a>; COLUMNS.len()], String> {
        let bytes = record.as_slice();
        // One check of the whole row costs much less than one of each field.
        // Fields are checked singly only if that fails, since the bad bytes may
        // be in a column that is not ours.
        let whole = str::from_utf8(bytes).unwrap_or_default();
        let mut fields = COLUMNS.map(Field::empty);
        for (index, column) in COLUMNS.iter().enumerate() {
            let position = self.header.positions[index];
            let Some(range) = position.and_then(|at| record.range(at)) else {
                continue;
            };
            let text = whole
                .get(range.clone())
                .or_else(|| str::from_utf8(&bytes[range]).ok())
                .ok_or_else(|| format!("`{column}` is not UTF-8; save the file as UTF-8"))?;
            fields[index] = Field::new(column, text);
        }
        Ok(fields)
    }

    fn parse_fields(&mut self, fields: &[Field<'_>; COLUMNS.len()]) -> Result<TimingRow, String> {
        #[rustfmt::skip]
        let [
            case, source, family, seed, height, width, doors,
            solver, repeat, unit, answer, nanoseconds,
            status, expected, checks, maps, cells, note,
            memory_bytes, instructions, control_nanoseconds,
        ] = fields;
        let height: usize = height.number()?;
        let width: usize = width.number()?;
        let area = (height as u64).saturating_mul(width as u64);
        let solver = solver.required_text()?;
        let mut row = TimingRow {
            case: case.number()?,
            source: self.shared_source(source.text()),
            family: self.shared_name(family.text()),
            seed: seed.optional_seed()?,
            height,
            width,
            doors: doors.number()?,
            solver: self.shared_name(solver),
            repeat: repeat.number()?,
            unit: unit.word()?,
            answer: answer.optional_number()?,
            nanoseconds: nanoseconds.number()?,
            status: status.word()?,
            expected: expected.optional_number()?,
            checks: self.shared_name(checks.text()),
            maps: maps.optional_number()?.unwrap_or(1).max(1),
            cells: cells.optional_number()?.unwrap_or(area),
            failing_case_index: None,
            detail: String::new(),
            usage: Usage {
                memory_bytes: memory_bytes.optional_number()?,
                instructions: instructions.optional_number()?,
                control_nanoseconds: control_nanoseconds.optional_number()?,
            },
        };
        let note = Note::parse(note.text(), row.unit, row.case);
        row.failing_case_index = note.failing_case_index;
        row.detail = note.detail.into();
        Ok(row)
    }

    fn shared_name(&mut self, text: &str) -> Name {
        if let Some(name) = self.names.get(text) {
            return name.clone();
        }
        let name = Name::from(text);
        self.names.insert(name.clone());
        name
    }

    fn shared_source(&mut self, text: &str) -> Name {
        if *self.source != *text {
            self.source = text.into();
        }
        self.source.clone()
    }
}
