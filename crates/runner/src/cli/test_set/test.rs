//! One of a user's tests, read whole.

use std::io::Cursor;

use anyhow::Result;
use jailbreak_batch::input::maps::MapFile;
use jailbreak_builtin::{Constraints, TestFile};
use jailbreak_core::Skipped;
use jailbreak_files::input;
use jailbreak_harness::table::SavedTest;
use jailbreak_package::read::TestPaths;

use super::answers::AnswerErrors;

/// The largest map fits in this.
const MOST_MEGABYTES: u64 = 320;
const MOST_CASES: usize = 1_000_000;

/// The test with its right answers, and what is wrong with its answer files.
/// `skipped` is given the file's name and each piece of text that is no map.
pub fn read(
    paths: &TestPaths<Constraints>,
    skipped: impl FnMut(&str, &Skipped),
) -> Result<(SavedTest<TestFile>, AnswerErrors)> {
    let bytes = paths.read_input(MOST_MEGABYTES)?;
    let reader = Box::new(Cursor::new(bytes.clone()));
    let mut file = MapFile::new(input::name(&paths.input), reader);
    let input = TestFile::new(file.collect(MOST_CASES, skipped)?);

    let mut errors = AnswerErrors::default();
    for path in &paths.answers {
        errors.check(path, &input)?;
    }
    let test = SavedTest {
        test: input,
        bytes: Some(bytes.into()),
    };
    Ok((test, errors))
}
