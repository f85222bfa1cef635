//! Cutting short files from a long one, for a problem that allows few cases.

use std::ops::Range;

use jailbreak_fuzz::dataset::{Draft, DraftKind, Purpose};
use jailbreak_harness::{Cancel, Result};

use crate::test_file::TestFile;

/// A file of at most so many cases is a list in which each one matters, as the
/// corner cases do. All of it is kept.
const SHORT_LIST: usize = 18;

/// Of a longer file, a few pieces are kept: one more if each has few cases.
const PIECES: usize = 2;
const FEW_CASES: usize = 10;

/// Most mistakes give the right answer when that is 0, so a case is worth its
/// answer. This is the most that one case counts for.
const MOST_WORTH: i64 = 5;

/// Files of at most `cases` cases from `whole`.
pub(super) fn cut(
    whole: &Draft<TestFile>,
    cases: usize,
    cancel: Cancel<'_>,
) -> Result<Vec<Draft<TestFile>>> {
    let test = whole.test(cancel)?;
    let length = test.answers.len();
    let mut ranges: Vec<Range<usize>> = (0..length)
        .step_by(cases)
        .map(|start| start..length.min(start + cases))
        .collect();
    if whole.kind == DraftKind::Sample {
        ranges.truncate(1);
    } else if length > SHORT_LIST.max(cases) {
        ranges.retain(|range| range.len() == cases);
        ranges = best_ranges(&ranges, &test.answers, cases);
    }

    let mut pieces = Vec::new();
    for (number, range) in (1..).zip(ranges) {
        let name = match number {
            1 => whole.name.clone(),
            _ => format!("{}-part{number}", whole.name),
        };
        let purpose = format!("{} (at most {cases} of its cases)", whole.purpose);
        let purpose = Purpose::Recipe(purpose);
        let piece = slice(&test, range.clone());
        let draft = if Draft::is_worth_keeping(&piece) {
            Draft::ready(name, purpose, whole.seed, piece)
        } else {
            let source = whole.clone();
            Draft::lazy(name, purpose, whole.seed, move |cancel| {
                Ok(slice(&source.test(cancel)?, range.clone()))
            })
        };
        pieces.push(draft.with_kind(whole.kind));
    }
    Ok(pieces)
}

/// Divides `ranges` into a few stretches, and takes the best of each.
fn best_ranges(ranges: &[Range<usize>], answers: &[i64], cases: usize) -> Vec<Range<usize>> {
    let pieces = PIECES + usize::from(cases < FEW_CASES);
    ranges
        .chunks(ranges.len().div_ceil(pieces))
        .filter_map(|stretch| {
            let best = stretch
                .iter()
                .max_by_key(|&range| worth(&answers[range.clone()]));
            best.cloned()
        })
        .collect()
}

fn worth(answers: &[i64]) -> i64 {
    answers.iter().map(|&answer| answer.min(MOST_WORTH)).sum()
}

fn slice(test: &TestFile, cases: Range<usize>) -> TestFile {
    TestFile {
        maps: test.maps[cases.clone()].to_vec(),
        answers: test.answers[cases].to_vec(),
    }
}
