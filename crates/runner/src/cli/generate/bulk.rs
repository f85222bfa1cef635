//! Writing the files of `gen --out`. However many cases there are, only those in
//! progress are in memory.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use jailbreak_batch::pipeline;
use jailbreak_files::{Contents, Destination, Folder, Ownership};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::manifest::{GeneratedTest, MANIFEST, ManifestWriter, own_files};
use super::partition::Partition;

const CONTENTS: Contents = Contents::new(
    "jailbreak-gen-",
    &[MANIFEST],
    Ownership::Manifest(own_files),
);

/// Takes the next bytes of an input.
pub type Emit<'a> = &'a mut dyn FnMut(&[u8]) -> io::Result<()>;

/// The numbered cases of some problem.
pub trait TestSource: Sync {
    /// What a message calls one case.
    const NOUN: &str;

    /// What each thread keeps from one file to the next.
    type State: Default + Send;

    /// An object with what decides the cases, for the manifest.
    fn manifest_keys(&self) -> Value;

    /// Emits the input that has these `cases`, and returns its answer.
    fn make_file(
        &self,
        cases: Range<u64>,
        state: &mut Self::State,
        emit: Emit<'_>,
    ) -> Result<Vec<u8>>;
}

pub struct BulkWriter<'a, S> {
    pub source: &'a S,
    pub partition: Partition,
    pub threads: usize,
}

/// Where the tests went, and how many there are.
pub struct WrittenTests {
    pub folder: PathBuf,
    pub files: u64,
    pub cases: u64,
}

impl<S: TestSource> BulkWriter<'_, S> {
    /// Writes this shard's tests and their manifest. `progress` is told how
    /// many more cases are done.
    pub fn write(
        &self,
        destination: &Destination,
        progress: impl Fn(u64) + Sync,
    ) -> Result<WrittenTests> {
        let mut folder = destination.claim(CONTENTS, &[])?;
        let mut files = 0;
        let mut cases = 0;
        folder.stream(MANIFEST, |out| {
            let mut manifest =
                ManifestWriter::start(out, &self.source.manifest_keys(), self.partition)?;
            self.write_tests(&folder, |test| {
                manifest.add(&test)?;
                files += 1;
                cases += test.cases;
                progress(test.cases);
                Ok(())
            })?;
            Ok(manifest.finish()?)
        })?;
        folder.commit()?;
        Ok(WrittenTests {
            folder: folder.path.clone(),
            files,
            cases,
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
                let mut state = S::State::default();
                move |file| self.write_test(folder, file, &mut state)
            },
            |test| sink(test?),
        )
    }

    /// Writes the input with the number `file`, and its answers.
    fn write_test(
        &self,
        folder: &Folder,
        file: u64,
        state: &mut S::State,
    ) -> Result<GeneratedTest> {
        let stem = self.partition.stem(file);
        let input = format!("{stem}.in");
        let answer = format!("{stem}.ans");
        let cases = self.partition.cases_in(file);
        let count = cases.end - cases.start;

        let mut hasher = Sha256::new();
        let answers = folder.stream(&input, |out| {
            let mut emit = |bytes: &[u8]| {
                hasher.update(bytes);
                out.write_all(bytes)
            };
            self.source.make_file(cases.clone(), state, &mut emit)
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
