//! One of a user's tests, read whole.

use std::io::Cursor;

use anyhow::{Context, Result};
use jailbreak_core::Skipped;
use jailbreak_harness::table::Test;
use jailbreak_harness::{Limited, TestFile};

use super::answers::{self, Mismatch};
use super::files::{self, MapFile};
use super::find::TestPaths;

/// The largest map fits.
const MOST_MEGABYTES: u64 = 320;
const MOST_CASES: usize = 1_000_000;

/// The test with its right answers, and where its answer files differ from those.
pub fn read(paths: &TestPaths, skipped: impl FnMut(&str, &Skipped)) -> Result<(Test, Vec<Mismatch>)> {
    let name = files::name(&paths.input);
    let bytes = Limited::read_all(files::open(&paths.input)?, MOST_MEGABYTES)
        .with_context(|| format!("cannot read {name}"))?;
    let input =
        TestFile::new(MapFile::new(name, Box::new(Cursor::new(bytes.clone()))).collect(MOST_CASES, skipped)?);
    let mismatches =
        paths.answers.iter().map(|path| answers::check(path, &input)).collect::<Result<Vec<_>>>()?;
    Ok((Test { input, bytes: Some(bytes) }, mismatches.into_iter().flatten().collect()))
}
