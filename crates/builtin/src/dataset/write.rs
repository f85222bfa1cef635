//! Making a dataset: choose the tests, save them, run the programs on them, and
//! add the package's other files and the manifest.

use jailbreak_files::digest::sha256;
use jailbreak_fuzz::dataset::{Draft, Part, Purpose, Selection, Selector};
use jailbreak_gen::Dice;
use jailbreak_harness::table::{self, Runs};
use jailbreak_harness::{Cancel, Error, Result};
use jailbreak_package::manifest::{ListedFiles, MANIFEST_FORMAT, SetManifest, seed_text};
use jailbreak_package::write::{Place, Save};
use rayon::prelude::*;

use super::flakiness::is_flaky;
use super::package;
use super::recipe::package_sample;
use super::settings::Dataset;
use crate::coverage::Coverage;
use crate::faults::Fault;
use crate::problem::Jailbreak;
use crate::test_file::TestFile;

/// The result of [`Dataset::write`].
#[derive(Default)]
pub struct Written {
    pub files: ListedFiles,
    /// One for each listed test.
    pub purposes: Vec<Purpose>,
    pub coverage: Coverage,
    /// For each group, or for the whole set, the faults that no file within its
    /// constraints was found to expose.
    pub unexposed: Vec<Vec<&'static Fault>>,
    /// Of the wrong programs and then the right ones, on the listed tests.
    pub runs: Vec<Runs>,
    /// The names of the wrong programs that fail only some of the time.
    pub flaky: Vec<String>,
}

struct PlacedTest<'a> {
    draft: &'a Draft<TestFile>,
    place: Place<'a>,
}

impl Dataset<'_> {
    /// Makes every file, in parallel, and hands it to `save`. The manifest
    /// comes last.
    pub fn write(&self, save: Save<'_>, cancel: Cancel<'_>) -> Result<Written> {
        let selections = self.select(cancel)?;
        let sample = self
            .format
            .has_statement()
            .then(|| package_sample(&self.constraints, self.seed, cancel))
            .transpose()?;
        let tests = self.place(sample.as_ref(), &selections);

        (self.status)("writing".into());
        let mut written = save_tests(&tests, save, cancel)?;
        (self.status)("running the programs on every test".into());
        self.run_programs(&tests, &mut written, cancel)?;

        if let Some(sample) = &sample {
            let tests = &written.files.tests;
            for file in package::files(self, &sample.test(cancel)?, tests, &written.runs) {
                save(&file.path, &file.bytes)?;
                let digest = sha256(&file.bytes);
                written.files.other_files.insert(file.path, digest);
            }
        }
        written.unexposed = selections.into_iter().map(|each| each.unexposed).collect();
        save(self.format.manifest(), self.manifest(&written)?.as_bytes())?;
        Ok(written)
    }

    /// A selection for each group, or one for the whole set.
    fn select(&self, cancel: Cancel<'_>) -> Result<Vec<Selection<Jailbreak>>> {
        // A package's sample counts among the files, unless they are in groups.
        let counts_sample = self.format.has_statement() && self.groups.is_empty();
        let most_files = Self::MINIMIZED_FILES - usize::from(counts_sample);
        let selector = Selector {
            rounds: self.rounds,
            keeps_sample: !self.format.has_statement(),
            wrong: &self.wrong,
            search_time: self.search_time,
            most_files: self.minimize.then_some(most_files),
            status: self.status,
            cancel,
        };
        selector.select(self.parts())
    }

    fn parts(&self) -> Vec<Part<Jailbreak>> {
        let contest = Jailbreak::default();
        if self.groups.is_empty() {
            return vec![Part {
                problem: contest.constrained(self.constraints.clone()),
                group: None,
                seed: self.seed,
            }];
        }
        let parts = self.groups.iter().map(|group| Part {
            problem: contest.constrained(group.constraints.clone()),
            group: Some(group.name.clone()),
            seed: Dice::new(self.seed, &group.name).bits(),
        });
        parts.collect()
    }

    /// Numbers the tests, from 1 in each group. The sample comes first, and is
    /// numbered with the others if there are no groups.
    fn place<'p>(
        &'p self,
        sample: Option<&'p Draft<TestFile>>,
        selections: &'p [Selection<Jailbreak>],
    ) -> Vec<PlacedTest<'p>> {
        let before = usize::from(sample.is_some() && self.groups.is_empty());
        let mut tests = Vec::new();
        if let Some(draft) = sample {
            let last = before + selections[0].drafts.len();
            let place = Place {
                format: self.format,
                group: None,
                is_sample: true,
                name: numbered(&draft.name, 1, last),
            };
            tests.push(PlacedTest { draft, place });
        }
        for (index, selection) in selections.iter().enumerate() {
            let last = before + selection.drafts.len();
            for (number, draft) in (before + 1..).zip(&selection.drafts) {
                let place = Place {
                    format: self.format,
                    group: self.groups.get(index).map(|group| group.name.as_str()),
                    is_sample: false,
                    name: numbered(&draft.name, number, last),
                };
                tests.push(PlacedTest { draft, place });
            }
        }
        tests
    }

    /// Fills in [`Written::runs`] and [`Written::flaky`].
    fn run_programs(
        &self,
        tests: &[PlacedTest<'_>],
        written: &mut Written,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        let programs = [&self.wrong[..], &self.right].concat();
        if programs.is_empty() {
            return Ok(());
        }
        let drafts: Vec<_> = tests.iter().map(|test| test.draft).collect();
        let runs = table::run_all(
            &programs,
            drafts.len(),
            |file| drafts[file].test(cancel).map(Into::into),
            cancel,
        )?;
        written.runs = runs.into_iter().collect::<Result<_>>()?;
        for (&program, runs) in self.wrong.iter().zip(&written.runs) {
            if is_flaky(program, runs, &drafts, cancel)? {
                written.flaky.push(program.name().into());
            }
        }
        Ok(())
    }

    fn manifest(&self, written: &Written) -> Result<String> {
        let group_names = self.groups.iter().map(|group| group.name.as_str());
        let fault_names = written
            .unexposed
            .iter()
            .map(|faults| faults.iter().copied().map(Fault::name).collect());
        let manifest = SetManifest {
            format: MANIFEST_FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            layout: self.format,
            seed: seed_text(self.seed),
            rounds: self.rounds,
            constraints: &self.constraints,
            groups: &self.groups,
            minimized: self.minimize,
            unexposed_faults: group_names.chain(["all"]).zip(fault_names).collect(),
            files: &written.files,
        };
        match serde_json::to_string_pretty(&manifest) {
            Ok(json) => Ok(json + "\n"),
            Err(error) => Err(Error::System(error.to_string())),
        }
    }
}

/// `name` after `number`, which is padded to the width of `last`.
fn numbered(name: &str, number: usize, last: usize) -> String {
    let digits = last.to_string().len();
    format!("{number:0digits$}-{name}")
}

fn save_tests(tests: &[PlacedTest<'_>], save: Save<'_>, cancel: Cancel<'_>) -> Result<Written> {
    let saved: Vec<_> = tests
        .par_iter()
        .with_max_len(1)
        .map(|PlacedTest { draft, place }| {
            let test = draft.test(cancel)?;
            test.confirm()?;
            let listed = place.save(&test, draft.purpose.to_string(), draft.seed, save)?;
            Ok((listed, Coverage::measure(&test)))
        })
        .collect::<Result<_>>()?;

    let mut written = Written::default();
    for (test, (listed, coverage)) in tests.iter().zip(saved) {
        written.files.tests.push(listed);
        written.purposes.push(test.draft.purpose.clone());
        written.coverage.add(&coverage);
    }
    Ok(written)
}
