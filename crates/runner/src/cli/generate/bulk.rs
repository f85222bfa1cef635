//! The files of `gen --out`. Nothing is held but the maps in progress, however
//! many there are.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use jailbreak_core::write_map;
use jailbreak_harness::oracle::Oracle;
use jailbreak_report::saved::Shard;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::input::source::{CaseSource, PendingCase};
use crate::{interrupt, pipeline};
use jailbreak_files::file::unedited_tests;
use jailbreak_files::seal::{self, Sealer};
use jailbreak_files::{Contents, Destination, Folder, Ownership};

const MANIFEST: &str = "manifest.json";
const CONTENTS: Contents = Contents::new(
    "jailbreak-gen-",
    &[MANIFEST],
    Ownership::Manifest(own_files),
);

/// What decides the names of the files.
#[derive(Clone, Copy, Serialize)]
pub struct Layout {
    /// Maps in all shards.
    pub count: u64,
    pub cases_per_file: u64,
    pub shard: Option<Shard>,
}

impl Layout {
    /// In all shards.
    fn files(self) -> u64 {
        self.count.div_ceil(self.cases_per_file.max(1))
    }

    /// Whether file `number`, from 1, is in this shard. Files are assigned to
    /// the shards in turn.
    fn has(self, number: u64) -> bool {
        let Shard { index, of } = self.shard.unwrap_or(Shard::WHOLE);
        (1..=self.files()).contains(&number) && (number - 1) % u64::from(of) + 1 == u64::from(index)
    }

    fn names(self, number: u64) -> [String; 2] {
        let digits = self.files().to_string().len();
        ["in", "ans"].map(|ending| format!("{number:0digits$}.{ending}"))
    }
}

/// Returns the folder, and how many files and maps it got. `progress` is told
/// how many more maps are done.
pub fn write(
    source: &CaseSource,
    layout: Layout,
    threads: usize,
    destination: &Destination,
    progress: impl Fn(u64) + Sync,
) -> Result<(PathBuf, u64, u64)> {
    let (mut folder, mut files, mut maps) = (destination.claim(CONTENTS, &[])?, 0, 0);
    let settings = source.settings();
    let head = json!({
        "format": 1,
        "layout": layout,
        "family": settings.family,
        "from": settings.from,
        "size": settings.size,
        "seed": settings.seed,
    });
    let entries = |file: &mut (dyn Write + Send)| -> Result<()> {
        let mut list = Sealer::new(file);
        // The list of tests is written as they come, inside the braces of the
        // rest.
        write!(
            list,
            "{},\"tests\":[",
            head.to_string().strip_suffix('}').unwrap_or_default()
        )?;
        let worker = || {
            let (mut oracle, folder) = (Oracle::default(), &folder);
            move |number| write_test(folder, source, layout, number, &mut oracle)
        };
        pipeline::ordered(
            threads,
            (1..=layout.files()).filter(|&number| layout.has(number)),
            worker,
            |entry| {
                let entry = entry?;
                write!(
                    list,
                    "{}\n{}",
                    if files == 0 { "" } else { "," },
                    serde_json::to_string(&entry)?
                )?;
                (files, maps) = (files + 1, maps + entry.cases);
                progress(entry.cases);
                Ok(())
            },
        )?;
        write!(list, "\n]")?;
        Ok(list.finish()?)
    };
    folder.stream(MANIFEST, entries)?;
    folder.commit().map(|()| (folder.path.clone(), files, maps))
}

#[derive(Serialize, Deserialize)]
struct Entry {
    input: String,
    answer: String,
    first_case: u64,
    cases: u64,
    sha256: String,
    answer_sha256: String,
}

fn write_test(
    folder: &Folder,
    source: &CaseSource,
    layout: Layout,
    number: u64,
    oracle: &mut Oracle,
) -> Result<Entry> {
    let (first_case, [input, answer]) = (
        (number - 1) * layout.cases_per_file + 1,
        layout.names(number),
    );
    let cases = layout.cases_per_file.min(layout.count + 1 - first_case);
    let (mut hasher, mut answers) = (Sha256::new(), Vec::new());
    folder.stream(&input, |file| {
        let mut text = format!("{cases}\n").into_bytes();
        for case in first_case..first_case + cases {
            interrupt::CANCEL.check()?;
            let map = source.make(PendingCase::Number(case)).map;
            let answer = oracle.fast_answer(&map);
            oracle.confirm(&map, answer)?;
            writeln!(answers, "{answer}")?;
            write_map(&mut text, &map)?;
            hasher.update(&text);
            file.write_all(&text)?;
            text.clear();
        }
        Ok(())
    })?;
    folder.write(&answer, &answers)?;
    let [sha256, answer_sha256] = [hasher.finalize(), Sha256::digest(answers)].map(hex::encode);
    Ok(Entry {
        input,
        answer,
        first_case,
        cases,
        sha256,
        answer_sha256,
    })
}

/// The manifest and the tests that it lists, less what the user has edited.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    struct Listed {
        tests: Vec<Entry>,
    }
    let bytes = std::fs::read(folder.join(MANIFEST)).unwrap_or_default();
    let Ok(Listed { tests }) = serde_json::from_slice(&bytes) else {
        return Vec::new();
    };
    let tests = tests
        .into_iter()
        .map(|test| [(test.input, test.sha256), (test.answer, test.answer_sha256)]);
    let manifest = (!seal::is_broken(&bytes)).then(|| MANIFEST.into());
    manifest
        .into_iter()
        .chain(unedited_tests(folder, tests))
        .collect()
}
