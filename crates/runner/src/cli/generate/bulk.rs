//! Writing the files of `gen --out`. However many maps there are, only those in
//! progress are in memory.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use jailbreak_builtin::oracle::Oracle;
use jailbreak_core::write_map;
use jailbreak_files::{Contents, Destination, Folder, Ownership};
use sha2::{Digest, Sha256};

use super::manifest::{GeneratedTest, MANIFEST, ManifestWriter, own_files};
use super::partition::Partition;
use crate::input::source::{CaseSource, PendingCase};
use crate::{interrupt, pipeline};

const CONTENTS: Contents = Contents::new(
    "jailbreak-gen-",
    &[MANIFEST],
    Ownership::Manifest(own_files),
);

pub struct BulkWriter<'a> {
    pub source: &'a CaseSource,
    pub partition: Partition,
    pub threads: usize,
}

/// Where the tests went, and how many there are.
pub struct WrittenTests {
    pub folder: PathBuf,
    pub files: u64,
    pub maps: u64,
}

impl BulkWriter<'_> {
    /// Writes this shard's tests and their manifest. `progress` is told how
    /// many more maps are done.
    pub fn write(
        &self,
        destination: &Destination,
        progress: impl Fn(u64) + Sync,
    ) -> Result<WrittenTests> {
        let mut folder = destination.claim(CONTENTS, &[])?;
        let mut files = 0;
        let mut maps = 0;
        folder.stream(MANIFEST, |out| {
            let mut manifest = ManifestWriter::start(out, self.source, self.partition)?;
            self.write_tests(&folder, |test| {
                manifest.add(&test)?;
                files += 1;
                maps += test.cases;
                progress(test.cases);
                Ok(())
            })?;
            Ok(manifest.finish()?)
        })?;
        folder.commit()?;
        Ok(WrittenTests {
            folder: folder.path.clone(),
            files,
            maps,
        })
    }

    /// Writes the tests in parallel, and gives them to `sink` in order.
    fn write_tests(
        &self,
        folder: &Folder,
        mut sink: impl FnMut(GeneratedTest) -> Result<()> + Send,
    ) -> Result<()> {
        pipeline::ordered(
            self.threads,
            self.partition.files(),
            || {
                let mut oracle = Oracle::default();
                move |file| self.write_test(folder, file, &mut oracle)
            },
            |test| sink(test?),
        )
    }

    /// Writes the input with the number `file`, and its answers.
    fn write_test(&self, folder: &Folder, file: u64, oracle: &mut Oracle) -> Result<GeneratedTest> {
        let stem = self.partition.stem(file);
        let input = format!("{stem}.in");
        let answer = format!("{stem}.ans");
        let cases = self.partition.cases_in(file);
        let count = cases.end - cases.start;

        let mut hasher = Sha256::new();
        let mut answers = Vec::new();
        folder.stream(&input, |out| {
            let mut text = format!("{count}\n").into_bytes();
            for case in cases.clone() {
                interrupt::CANCEL.check()?;
                let map = self.source.make(PendingCase::Number(case)).map;
                let doors = oracle.fast_answer(&map);
                oracle.confirm(&map, doors)?;
                writeln!(answers, "{doors}")?;
                write_map(&mut text, &map)?;
                hasher.update(&text);
                out.write_all(&text)?;
                text.clear();
            }
            Ok(())
        })?;
        folder.write(&answer, &answers)?;

        Ok(GeneratedTest {
            input,
            answer,
            first_case: cases.start,
            cases: count,
            sha256: hex::encode(hasher.finalize()),
            answer_sha256: hex::encode(Sha256::digest(answers)),
        })
    }
}
