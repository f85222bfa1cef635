//! Test sets for problem setters.

mod draft;
mod extra;
mod manifest;
mod minimize;
mod package;
mod recipe;
mod select;

use std::time::Duration;

use jailbreak_harness::table::{self, Runs};
use jailbreak_harness::{Cancel, Error, Limits, LineEndings, Result, Solution, TestFile};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use self::draft::Draft;
use self::manifest::Manifest;
pub use self::manifest::{Files, ListedTest, MANIFESTS, StoredSet};
use self::package::Package;
pub use self::package::{Format, Submission, default_limits};
use crate::constraints::Constraints;
use crate::coverage::Coverage;
use crate::faults::Fault;
use crate::groups::Group;

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The tests that `jailbreak dataset` writes if it is given no flags, each with
/// its name.
pub(crate) fn default_tests() -> Vec<(TestFile, String)> {
    let drafts = recipe::drafts(&Constraints::default(), 0, 1);
    drafts
        .into_par_iter()
        .map(|draft| {
            (
                draft.input(),
                format!("the default dataset's test {}", draft.name),
            )
        })
        .collect()
}

pub struct Dataset<'a> {
    pub seed: u64,
    /// Variants of each random test.
    pub rounds: u32,
    pub constraints: Constraints,
    pub groups: Vec<Group>,
    pub minimize: bool,
    pub format: Format,
    /// Those of a package.
    pub limits: Limits,
    /// Programs that some test must fail, and programs that must pass.
    pub wrong: Vec<&'a dyn Solution>,
    pub right: Vec<&'a dyn Solution>,
    /// For each of those, in that order, what a package should hold of it.
    pub submissions: Vec<Option<&'a Submission>>,
    /// How long to search for a test that fails a wrong program.
    pub search_time: Duration,
    pub status: &'a (dyn Fn(String) + Sync),
}

/// The result of [`Dataset::write`].
pub struct Written {
    pub files: Files,
    pub coverage: Coverage,
    /// For each group, or for the whole set, the faults that no file within its
    /// constraints was found to expose.
    pub unexposed: Vec<Vec<&'static Fault>>,
    /// Of the wrong programs and then the right ones, on the tests as they are
    /// listed.
    pub runs: Vec<Runs>,
    /// The names of the wrong programs that fail only some of the time.
    pub flaky: Vec<String>,
}

/// Takes a relative path and the bytes for it.
pub type Save<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<()> + Sync);

/// A test with its place in the dataset.
struct Placed<'a> {
    draft: Draft,
    group: Option<&'a Group>,
    paths: [String; 2],
}

impl Dataset<'_> {
    /// Makes every file, in parallel, and hands it to `save`. The manifest
    /// comes last.
    pub fn write(&self, save: Save<'_>, cancel: Cancel<'_>) -> Result<Written> {
        let (selections, sample) = (self.select(cancel)?, self.sample());
        let mut placed = Vec::new();
        for selection in &selections {
            // The sample is numbered with the tests, unless they are in groups.
            let before = usize::from(sample.is_some() && selection.group.is_none());
            let digits = (before + selection.drafts.len()).to_string().len();
            let name = |number: usize, draft: &Draft| format!("{number:0digits$}-{}", draft.name);
            if let Some(draft) = sample.clone().filter(|_| placed.is_empty()) {
                placed.push(Placed {
                    paths: self.format.paths(None, &name(1, &draft), true),
                    draft,
                    group: None,
                });
            }
            placed.extend(
                (before + 1..)
                    .zip(selection.drafts.clone())
                    .map(|(number, draft)| Placed {
                        paths: self
                            .format
                            .paths(selection.group, &name(number, &draft), false),
                        draft,
                        group: selection.group,
                    }),
            );
        }
        (self.status)("writing".into());
        let (mut files, mut coverage) = (Files::default(), Coverage::default());
        for (test, covered) in placed
            .par_iter()
            .with_max_len(1)
            .map(|test| test.save(save))
            .collect::<Result<Vec<_>>>()?
        {
            files.tests.push(test);
            coverage.add(&covered);
        }

        (self.status)("running the programs on every test".into());
        let programs = [&self.wrong[..], &self.right].concat();
        let count = if programs.is_empty() { 0 } else { placed.len() };
        let runs = table::run_all(
            &programs,
            count,
            |test| Result::<_>::Ok(placed[test].draft.input().into()),
            cancel,
        )?;
        let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
        let mut flaky = Vec::new();
        for (&program, runs) in self.wrong.iter().zip(&runs) {
            flaky.extend(is_flaky(program, runs, &placed, cancel)?.then(|| program.name().into()));
        }
        let sample = sample.map(|draft| draft.input()).unwrap_or_default();
        for (path, bytes) in (Package {
            dataset: self,
            tests: &files.tests,
            sample: &sample,
            runs: &runs,
        })
        .files()
        {
            save(&path, &bytes)?;
            files.other_files.insert(path, sha256(&bytes));
        }
        let unexposed: Vec<_> = selections
            .into_iter()
            .map(|selection| selection.unexposed)
            .collect();
        save(
            self.format.manifest(),
            self.manifest(&files, &unexposed)?.as_bytes(),
        )?;
        Ok(Written {
            files,
            coverage,
            unexposed,
            runs,
            flaky,
        })
    }

    fn manifest(&self, files: &Files, unexposed: &[Vec<&'static Fault>]) -> Result<String> {
        let names = self
            .groups
            .iter()
            .map(|group| group.name.as_str())
            .chain(["all"]);
        let faults = unexposed
            .iter()
            .map(|faults| faults.iter().map(|&fault| fault.name()).collect());
        let manifest = Manifest {
            format: manifest::FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            layout: self.format,
            seed: format!("{:#018x}", self.seed),
            rounds: self.rounds,
            constraints: &self.constraints,
            groups: &self.groups,
            minimized: self.minimize,
            unexposed_faults: names.zip(faults).collect(),
            files,
        };
        serde_json::to_string_pretty(&manifest)
            .map(|json| json + "\n")
            .map_err(|error| Error::System(error.to_string()))
    }
}

/// Whether `program` failed some test, but can pass each of the first few such
/// tests when it is run again.
fn is_flaky(
    program: &dyn Solution,
    runs: &Runs,
    tests: &[Placed<'_>],
    cancel: Cancel<'_>,
) -> Result<bool> {
    const TESTS: usize = 3;
    const RERUNS: usize = 4;
    for (test, _) in tests
        .iter()
        .zip(&runs.0)
        .filter(|(_, run)| !run.passed())
        .take(TESTS)
    {
        let input = test.draft.input();
        let reruns = (0..RERUNS)
            .into_par_iter()
            .map(|_| Ok(program.run(&input, cancel.into())?.passed()));
        if !reruns.collect::<Result<Vec<_>>>()?.contains(&true) {
            return Ok(false);
        }
    }
    Ok(runs.first_failure().is_some())
}

impl Placed<'_> {
    fn save(&self, save: Save<'_>) -> Result<(ListedTest, Coverage)> {
        let (input, [input_path, answer_path]): (TestFile, _) =
            (self.draft.input(), self.paths.clone());
        input.confirm()?;
        let (cases, answers) = (input.text(LineEndings::Contest), input.answer_text());
        save(&input_path, &cases)?;
        save(&answer_path, answers.as_bytes())?;
        let test = ListedTest {
            input: input_path,
            answer: answer_path,
            group: self.group.map(|group| group.name.clone()),
            purpose: self.draft.purpose.clone(),
            seed: format!("{:#018x}", self.draft.seed),
            cases: input.maps.len(),
            bytes: cases.len() + answers.len(),
            sha256: sha256(&cases),
            answer_sha256: sha256(answers.as_bytes()),
        };
        Ok((test, Coverage::of(&input)))
    }
}
