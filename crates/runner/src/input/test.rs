//! One of a user's tests, read whole.

use std::io::Cursor;

use anyhow::Result;
use jailbreak_core::Skipped;
use jailbreak_files::input;
use jailbreak_harness::TestFile;
use jailbreak_harness::table::Test;

use super::answers::AnswerErrors;
use super::find::TestPaths;
use crate::input::maps::MapFile;

/// The largest map fits.
const MOST_MEGABYTES: u64 = 320;
const MOST_CASES: usize = 1_000_000;

/// The test with its right answers, and what is wrong with its answer files.
pub fn read(
    paths: &TestPaths,
    skipped: impl FnMut(&str, &Skipped),
) -> Result<(Test, AnswerErrors)> {
    let bytes = read_input(paths)?;
    let mut file = MapFile::new(
        input::name(&paths.input),
        Box::new(Cursor::new(bytes.clone())),
    );
    let input = TestFile::new(file.collect(MOST_CASES, skipped)?);
    let mut errors = AnswerErrors::default();
    paths
        .answers
        .iter()
        .try_for_each(|path| errors.check(path, &input))?;
    Ok((
        Test {
            input,
            bytes: Some(bytes),
        },
        errors,
    ))
}

/// A pipe can be read only once, so what it gave is kept.
fn read_input(paths: &TestPaths) -> Result<Vec<u8>> {
    if let Some(bytes) = paths.piped.get() {
        return Ok(bytes.clone());
    }
    let bytes = input::read(&paths.input, MOST_MEGABYTES)?;
    if !input::can_reopen(&paths.input) {
        paths.piped.get_or_init(|| bytes.clone());
    }
    Ok(bytes)
}
