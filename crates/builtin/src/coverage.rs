//! What a set of tests covers.

use jailbreak_core::{Cell, contest};
use jailbreak_gen::edit;
use jailbreak_harness::TestFile;
use serde::Serialize;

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

fn widen(span: &mut Span, other: Span) {
    *span = span
        .iter()
        .chain(&other)
        .copied()
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
}

impl Coverage {
    pub fn of(input: &TestFile) -> Self {
        let cases = input.maps.len() as u64;
        let is_full = input.area() >= contest::MAX_CASES * contest::SIDES.end().pow(2);
        let mut coverage = Self {
            files: 1,
            cases,
            cases_per_file: Some([cases; 2]),
            full_files: is_full.into(),
            ..Self::default()
        };
        for (map, &answer) in input.maps.iter().zip(&input.answers) {
            let (height, width, pockets) =
                (map.height() as u64, map.width() as u64, edit::pockets(map));
            coverage.add(&Self {
                heights: Some([height; 2]),
                widths: Some([width; 2]),
                answers: u64::try_from(answer).ok().map(|answer| [answer; 2]),
                square: (height == width).into(),
                tall: (height > width).into(),
                wide: (height < width).into(),
                thin: (height.min(width) == 2).into(),
                prisoner_on_border: map.prisoners().iter().any(|&at| map.is_border(at)).into(),
                with_pocket: (!pockets.is_empty()).into(),
                with_door_in_pocket: pockets.iter().any(|&at| map.cell(at) == Cell::Door).into(),
                ..Self::default()
            });
        }
        coverage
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
