//! The manifest of `gen --out`, which says how the tests were made and lists
//! them with their digests.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use jailbreak_files::file::unedited_tests;
use jailbreak_files::seal::{self, Sealer};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::partition::Partition;

pub const MANIFEST: &str = "manifest.json";

/// The version of the manifest's format.
const FORMAT: u32 = 1;

/// One test, as the manifest lists it.
#[derive(Serialize, Deserialize)]
pub struct GeneratedTest {
    pub input: String,
    pub answer: String,
    pub first_case: u64,
    pub cases: u64,
    pub sha256: String,
    pub answer_sha256: String,
}

/// The part of a manifest that is read back.
#[derive(Deserialize)]
struct GeneratedTests {
    tests: Vec<GeneratedTest>,
}

/// Writes a manifest one test at a time, so that the list is never in memory.
pub struct ManifestWriter<W: Write> {
    out: Sealer<W>,
    has_tests: bool,
}

impl<W: Write> ManifestWriter<W> {
    /// Writes everything before the first test. `keys` say how the tests
    /// were made.
    pub fn start(out: W, keys: &Value, partition: Partition) -> io::Result<Self> {
        let mut head = json!({"format": FORMAT, "layout": partition});
        for (key, value) in keys.as_object().into_iter().flatten() {
            head[key] = value.clone();
        }
        let head = head.to_string();
        // The list of tests goes inside the same braces.
        let unclosed = head.strip_suffix('}').unwrap_or_default();
        let mut out = Sealer::new(out);
        write!(out, "{unclosed},\"tests\":[")?;
        Ok(Self {
            out,
            has_tests: false,
        })
    }

    pub fn add(&mut self, test: &GeneratedTest) -> Result<()> {
        let separator = if self.has_tests { "," } else { "" };
        write!(self.out, "{separator}\n{}", serde_json::to_string(test)?)?;
        self.has_tests = true;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        write!(self.out, "\n]")?;
        self.out.finish()
    }
}

/// The manifest in `folder` and the tests that it lists, less what the user has
/// edited.
pub fn own_files(folder: &Path) -> Vec<PathBuf> {
    let bytes = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    let Ok(GeneratedTests { tests }) = serde_json::from_slice(&bytes) else {
        return Vec::new();
    };
    let mut files = Vec::new();
    if !seal::is_broken(&bytes) {
        files.push(MANIFEST.into());
    }
    let digests = tests
        .into_iter()
        .map(|test| [(test.input, test.sha256), (test.answer, test.answer_sha256)]);
    files.extend(unedited_tests(folder, digests));
    files
}
