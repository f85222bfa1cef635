//! The `note` column of `timings.csv`, which has the details of a failure.
//!
//! The failing case of a program's file has no column of its own, so it is
//! stored at the start of the note. Only this module knows that form:
//!
//! | Unit | Note | The number counts from 1 through |
//! |---|---|---|
//! | `file`, `extra` | `case 106: DETAIL` | The run |
//! | `part` | `map 6 of the file: DETAIL` | The file |
//!
//! A part's maps are not consecutive cases, so they are numbered by their
//! place in the file. A row for a single map has only the detail.

use std::borrow::Cow;

use super::unit::Unit;

/// What a `note` cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Note<'a> {
    /// The failing case's place in the file, from 0.
    pub failing_case_index: Option<usize>,
    pub detail: &'a str,
}

impl<'a> Note<'a> {
    /// Reads the cell of a row whose input starts at `first_case`.
    ///
    /// Text that [`Self::to_text`] would not have written for a failing case is
    /// all detail, so that reading a note and writing it again never changes
    /// it.
    pub fn parse(text: &'a str, unit: Unit, first_case: u64) -> Self {
        if let Some(labels) = CaseLabels::new(unit, first_case)
            && let Some((label, detail)) = text.split_once(SEPARATOR)
            && let Some(index) = labels.parse(label)
        {
            return Self {
                failing_case_index: Some(index),
                detail,
            };
        }
        Self {
            failing_case_index: None,
            detail: text,
        }
    }

    /// The cell of a row whose input starts at `first_case`.
    pub fn to_text(self, unit: Unit, first_case: u64) -> Cow<'a, str> {
        if let Some(index) = self.failing_case_index
            && let Some(labels) = CaseLabels::new(unit, first_case)
        {
            let label = labels.format(index);
            return format!("{label}{SEPARATOR}{}", self.detail).into();
        }
        self.detail.into()
    }
}

/// What comes between a case's label and the detail.
const SEPARATOR: &str = ": ";

/// How the cases of one file are labelled.
struct CaseLabels {
    prefix: &'static str,
    suffix: &'static str,
    /// The number in the label of the file's first case.
    first_number: u64,
}

impl CaseLabels {
    /// Returns `None` for a single map, which needs no label.
    fn new(unit: Unit, first_case: u64) -> Option<Self> {
        match unit {
            Unit::Map => None,
            Unit::File | Unit::Extra => Some(Self {
                prefix: "case ",
                suffix: "",
                first_number: first_case,
            }),
            Unit::Part => Some(Self {
                prefix: "map ",
                suffix: " of the file",
                first_number: 1,
            }),
        }
    }

    fn format(&self, index: usize) -> String {
        let number = self.first_number + index as u64;
        format!("{}{number}{}", self.prefix, self.suffix)
    }

    /// The index for which [`Self::format`] gives exactly `label`.
    fn parse(&self, label: &str) -> Option<usize> {
        let digits = label.strip_prefix(self.prefix)?;
        let digits = digits.strip_suffix(self.suffix)?;
        let number: u64 = digits.parse().ok()?;
        let index = number.checked_sub(self.first_number)? as usize;
        (self.format(index) == label).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_CASE: u64 = 101;

    #[test]
    fn a_failing_case_is_written_in_the_released_form_and_read_back() {
        let note = Note {
            failing_case_index: Some(5),
            detail: "expected 0, got a: b",
        };
        for (unit, text) in [
            (Unit::File, "case 106: expected 0, got a: b"),
            (Unit::Part, "map 6 of the file: expected 0, got a: b"),
        ] {
            assert_eq!(note.to_text(unit, FIRST_CASE), text);
            assert_eq!(Note::parse(text, unit, FIRST_CASE), note);
        }
    }

    #[test]
    fn any_other_note_is_all_detail_and_is_written_back_unchanged() {
        for (unit, text) in [
            (Unit::Map, "case 101: the message of a panic"),
            (Unit::File, ""),
            (Unit::File, "exit status: 3"),
            (Unit::File, "case 100: before the file"),
            (Unit::File, "case 0106: edited by hand"),
            (Unit::File, "map 6 of the file: the form for a part"),
            (Unit::Part, "map 0 of the file: before the file"),
        ] {
            let note = Note::parse(text, unit, FIRST_CASE);
            assert_eq!(note.failing_case_index, None, "{text}");
            assert_eq!(note.to_text(unit, FIRST_CASE), text);
        }
    }
}
