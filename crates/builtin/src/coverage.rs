//! What a set of tests covers.

use jailbreak_core::{Cell, Map, contest};
use jailbreak_gen::edit;
use jailbreak_harness::Test;
use serde::Serialize;

use crate::test_file::TestFile;

/// The least and the greatest, if there are any.
pub type Span = Option<[u64; 2]>;

/// Counts and ranges over some files. The counts from `square` on are of cases.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    pub files: u64,
    pub cases: u64,
    pub cases_per_file: Span,
    pub heights: Span,
    pub widths: Span,
    pub answers: Span,
    /// Files of 100 cases that are all 100×100.
    pub full_files: u64,
    pub square: u64,
    pub tall: u64,
    pub wide: u64,
    /// With a side of 2.
    pub thin: u64,
    pub prisoner_on_border: u64,
    pub with_pocket: u64,
    pub with_door_in_pocket: u64,
}

impl Coverage {
    /// That of one file.
    pub fn measure(test: &TestFile) -> Self {
        let cases = test.maps.len() as u64;
        let full_size = contest::MAX_CASES * contest::SIDES.end().pow(2);
        let mut coverage = Self {
            files: 1,
            cases,
            cases_per_file: only(cases),
            full_files: (test.size() >= full_size).into(),
            ..Self::default()
        };
        for (map, answer) in test.answered_maps() {
            coverage.add(&Self::from_case(map, answer));
        }
        coverage
    }

    fn from_case(map: &Map, answer: i64) -> Self {
        let height = map.height() as u64;
        let width = map.width() as u64;
        let pockets = edit::pockets(map);
        let is_on_border = map.prisoners().iter().any(|&at| map.is_border(at));
        let has_door_in_pocket = pockets.iter().any(|&at| map.cell(at) == Cell::Door);
        Self {
            heights: only(height),
            widths: only(width),
            answers: u64::try_from(answer).ok().and_then(only),
            square: (height == width).into(),
            tall: (height > width).into(),
            wide: (height < width).into(),
            thin: (height.min(width) == 2).into(),
            prisoner_on_border: is_on_border.into(),
            with_pocket: (!pockets.is_empty()).into(),
            with_door_in_pocket: has_door_in_pocket.into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: &Self) {
        widen(&mut self.cases_per_file, other.cases_per_file);
        widen(&mut self.heights, other.heights);
        widen(&mut self.widths, other.widths);
        widen(&mut self.answers, other.answers);
        self.files += other.files;
        self.cases += other.cases;
        self.full_files += other.full_files;
        self.square += other.square;
        self.tall += other.tall;
        self.wide += other.wide;
        self.thin += other.thin;
        self.prisoner_on_border += other.prisoner_on_border;
        self.with_pocket += other.with_pocket;
        self.with_door_in_pocket += other.with_door_in_pocket;
    }
}

#[expect(clippy::unnecessary_wraps, reason = "a span may be empty")]
fn only(value: u64) -> Span {
    Some([value, value])
}

fn widen(span: &mut Span, other: Span) {
    if let Some([other_low, other_high]) = other {
        let [low, high] = span.get_or_insert([other_low, other_high]);
        *low = other_low.min(*low);
        *high = other_high.max(*high);
    }
}
