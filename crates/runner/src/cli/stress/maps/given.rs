//! The maps that a user asks `stress` to try.
//!
//! A program may do anything with input that the contest rules out, so such
//! input can show no fault, and is refused.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use jailbreak_batch::input::maps::{MapFile, wrong_answers};
use jailbreak_builtin::TestFile;
use jailbreak_core::{Escape, Map, contest};
use jailbreak_files::input;
use jailbreak_gen::Size;

use crate::cli::terminal;

/// Far more than the largest legal file, which has about one megabyte.
const MOST_MEGABYTES: u64 = 16;

/// Fails if a map of `size` could be larger than the contest allows.
pub fn check_size(size: &Size) -> Result<()> {
    let (height, width) = size.largest();
    ensure!(
        height.max(width) <= *contest::SIDES.end(),
        "--size {size} is past the contest's limit of 100, and stress feeds \
         only legal input"
    );
    Ok(())
}

/// Reads a legal file, and warns if it ends with wrong expected answers.
pub fn read_legal(path: &Path) -> Result<TestFile> {
    let name = input::name(path);
    let (maps, pasted) = MapFile::read_all(
        path,
        MOST_MEGABYTES,
        contest::MAX_CASES,
        terminal::note_skipped,
    )?;
    ensure!(!maps.is_empty(), "{name} has no cases");
    for (case, map) in (1..).zip(&maps) {
        if !contest::is_legal(map) {
            let cause = why_illegal(map);
            bail!("{name}: case {case} is not legal in the contest: {cause}");
        }
    }
    let input = TestFile::new(maps);
    let right: Vec<Option<i64>> = input.answers.iter().copied().map(Some).collect();
    terminal::warn_each(wrong_answers(&name, &pasted, &right));
    Ok(input)
}

fn why_illegal(map: &Map) -> String {
    match Escape::find(map) {
        Err(trapped) => trapped.to_string(),
        Ok(_) => "each side must be 2 to 100".into(),
    }
}
