//! Making a dataset: choose the tests, save them, run the programs on them, and
//! add the package's other files and the manifest.

use std::collections::HashSet;
use std::mem;

use jailbreak_files::digest::sha256;
use jailbreak_harness::table::{self, Runs};
use jailbreak_harness::{Cancel, Error, Lock, Result, Solution, parallel};
use jailbreak_package::Markup;
use jailbreak_package::manifest::{
    JAILBREAK_FORMAT, ListedFiles, ListedTest, NEWEST_FORMAT, SetManifest, seed_text,
};
use jailbreak_package::write::{Package, PackageFile, Place, ProblemFiles, Save};

use super::draft::{Draft, Purpose, unseen};
use super::flakiness::is_flaky;
use super::publishable::Publishable;
use super::select::{Part, Selection, Selector};
use super::settings::{Dataset, MINIMIZED_FILES};

/// The result of [`Dataset::write`].
pub struct Written<P: Publishable> {
    pub files: ListedFiles,
    /// One for each listed test.
    pub purposes: Vec<Purpose>,
    pub coverage: P::Coverage,
    /// For each group, or for the whole set, the faults that no file within its
    /// constraints was found to expose.
    pub unexposed: Vec<Vec<P::Fault>>,
    /// Of the wrong programs and then the right ones, on the listed tests.
    pub runs: Vec<Runs>,
    /// The names of the wrong programs that fail only some of the time.
    pub flaky: Vec<String>,
}

/// What a package has besides the tests that are chosen for it.
struct Frame<T> {
    markup: Markup,
    samples: Vec<Draft<T>>,
    problem_files: ProblemFiles,
}

struct PlacedTest<'a, T> {
    draft: &'a Draft<T>,
    place: Place<'a>,
}

impl<P: Publishable> Dataset<'_, P> {
    /// Makes every file, in parallel, and hands it to `save`. The manifest
    /// comes last.
    pub fn write(&self, save: Save<'_>, cancel: Cancel<'_>) -> Result<Written<P>> {
        // This is quick and may fail, so it comes first.
        let frame = self.frame(cancel)?;
        let samples = frame.as_ref().map_or(&[][..], |frame| &frame.samples);
        let mut selections = self.select(samples.len(), cancel)?;
        if self.format.shares_tests() {
            drop_repeats(samples, &mut selections, cancel)?;
        }
        let tests = self.place(samples, &selections);

        (self.status)("writing".into());
        let (listed, coverage) = self.save_tests(&tests, save, cancel)?;
        (self.status)("running the programs on every test".into());
        let (runs, flaky) = self.run_programs(&tests, cancel)?;
        let purposes = tests
            .iter()
            .map(|test| test.draft.purpose.clone())
            .collect();

        let mut files = ListedFiles {
            tests: listed,
            ..ListedFiles::default()
        };
        for file in self.other_files(frame, &files.tests, &runs) {
            save(&file.path, &file.bytes)?;
            files.other_files.insert(file.path, sha256(&file.bytes));
        }
        let written = Written {
            files,
            purposes,
            coverage,
            unexposed: selections.into_iter().map(|each| each.unexposed).collect(),
            runs,
            flaky,
        };
        save(self.format.manifest(), self.manifest(&written)?.as_bytes())?;
        Ok(written)
    }

    /// `None` unless the format is a package.
    fn frame(&self, cancel: Cancel<'_>) -> Result<Option<Frame<P::Test>>> {
        let Some(markup) = self.format.markup() else {
            return Ok(None);
        };
        let samples = self.problem().samples(self.seed, cancel)?;
        let tests = samples.iter().map(|sample| sample.test(cancel));
        let problem_files = P::problem_files(self, &tests.collect::<Result<Vec<_>>>()?, markup)?;
        Ok(Some(Frame {
            markup,
            samples,
            problem_files,
        }))
    }

    /// How many of a package's `samples` count among its other files, as they
    /// do unless those are in groups.
    fn counted_samples(&self, samples: usize) -> usize {
        if self.rules.groups.is_empty() {
            samples
        } else {
            0
        }
    }

    /// A selection for each group, or one for the whole set.
    fn select(&self, samples: usize, cancel: Cancel<'_>) -> Result<Vec<Selection<P>>> {
        let most_files = MINIMIZED_FILES.saturating_sub(self.counted_samples(samples));
        let selector = Selector {
            rounds: self.rounds,
            keeps_sample: !self.format.has_statement(),
            wrong: &self.wrong,
            search_time: self.search_time,
            most_files: self.minimize.then_some(most_files.max(1)),
            status: self.status,
            cancel,
        };
        selector.select(self.parts())
    }

    fn parts(&self) -> Vec<Part<P>> {
        if self.rules.groups.is_empty() {
            return vec![Part {
                problem: self.problem().clone(),
                group: None,
                seed: self.seed,
            }];
        }
        let parts = self.rules.groups.iter().map(|group| Part {
            problem: group.constraints.clone(),
            group: Some(group.name.clone()),
            seed: P::seed_for(self.seed, &group.name),
        });
        parts.collect()
    }

    /// Numbers the tests, from 1 in each group. The samples come first, and are
    /// numbered with the others if there are no groups.
    fn place<'p>(
        &'p self,
        samples: &'p [Draft<P::Test>],
        selections: &'p [Selection<P>],
    ) -> Vec<PlacedTest<'p, P::Test>> {
        let before = self.counted_samples(samples.len());
        let mut tests = Vec::new();
        for (number, draft) in (1..).zip(samples) {
            let last = samples.len().max(before + selections[0].drafts.len());
            let place = Place {
                format: self.format,
                group: None,
                is_sample: true,
                name: numbered(&draft.name, number, last),
            };
            tests.push(PlacedTest { draft, place });
        }
        for (index, selection) in selections.iter().enumerate() {
            let last = before + selection.drafts.len();
            for (number, draft) in (before + 1..).zip(&selection.drafts) {
                let place = Place {
                    format: self.format,
                    group: self
                        .rules
                        .groups
                        .get(index)
                        .map(|group| group.name.as_str()),
                    is_sample: false,
                    name: numbered(&draft.name, number, last),
                };
                tests.push(PlacedTest { draft, place });
            }
        }
        tests
    }

    fn save_tests(
        &self,
        tests: &[PlacedTest<'_, P::Test>],
        save: Save<'_>,
        cancel: Cancel<'_>,
    ) -> Result<(Vec<ListedTest>, P::Coverage)> {
        let problem = self.problem();
        let coverage = Lock::new(P::Coverage::default());
        let listed = parallel::try_map(tests, |PlacedTest { draft, place }| {
            let test = problem.confirmed(draft.test(cancel)?, cancel)?;
            problem.cover(&mut coverage.lock(), &test)?;
            place.save(&test, draft.purpose.to_string(), draft.seed, save)
        })?;
        Ok((listed, coverage.into_inner()))
    }

    /// [`Written::runs`] and [`Written::flaky`].
    fn run_programs(
        &self,
        tests: &[PlacedTest<'_, P::Test>],
        cancel: Cancel<'_>,
    ) -> Result<(Vec<Runs>, Vec<String>)> {
        let programs = [&self.wrong[..], &self.right].concat();
        if programs.is_empty() {
            return Ok(Default::default());
        }
        let drafts: Vec<_> = tests.iter().map(|test| test.draft).collect();
        let runs = table::run_all(
            &programs,
            drafts.len(),
            |file| drafts[file].test(cancel).map(Into::into),
            cancel,
        )?;
        let runs: Vec<Runs> = runs.into_iter().collect::<Result<_>>()?;
        let mut flaky = Vec::new();
        for (&program, runs) in self.wrong.iter().zip(&runs) {
            if is_flaky(program, runs, &drafts, cancel)? {
                flaky.push(program.name().into());
            }
        }
        Ok((runs, flaky))
    }

    /// Everything but the tests and the manifest. `runs` are those of the
    /// programs on `tests`.
    fn other_files(
        &self,
        frame: Option<Frame<P::Test>>,
        tests: &[ListedTest],
        runs: &[Runs],
    ) -> Vec<PackageFile> {
        let spec = self.problem().spec_text();
        let mut files =
            Vec::from_iter(spec.map(|text| PackageFile::new(self.format.spec_file(), text)));
        if let Some(frame) = frame {
            let submissions = self.submissions.iter().zip(runs);
            let package = Package {
                format: self.format,
                limits: self.limits,
                problem: frame.problem_files,
                groups: self.scored_groups(frame.markup),
                tests,
                submissions: submissions
                    .filter_map(|(submission, runs)| Some(((*submission)?, runs)))
                    .collect(),
            };
            files.extend(package.files());
        }
        files
    }

    fn manifest(&self, written: &Written<P>) -> Result<String> {
        let rules = self.rules.map(P::recorded_constraints);
        let group_names = rules.groups.iter().map(|group| group.name.as_str());
        let fault_names = written
            .unexposed
            .iter()
            .map(|faults| faults.iter().map(Solution::name).collect());
        let problem = self.problem().other_problem();
        let manifest = SetManifest {
            format: problem.as_ref().map_or(JAILBREAK_FORMAT, |_| NEWEST_FORMAT),
            version: env!("CARGO_PKG_VERSION"),
            layout: self.format,
            seed: seed_text(self.seed),
            rounds: self.rounds,
            problem,
            constraints: &rules.constraints,
            groups: &rules.groups,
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

/// A repeated test stays with the fewest others, so that no group is emptied.
fn drop_repeats<P: Publishable>(
    samples: &[Draft<P::Test>],
    selections: &mut [Selection<P>],
    cancel: Cancel<'_>,
) -> Result<()> {
    let mut seen = HashSet::new();
    unseen(samples.to_vec(), &mut seen, cancel)?;
    let mut smallest_first = Vec::from_iter(selections);
    smallest_first.sort_by_key(|selection| selection.drafts.len());
    for selection in smallest_first {
        selection.drafts = unseen(mem::take(&mut selection.drafts), &mut seen, cancel)?;
    }
    Ok(())
}

/// `name` after `number`, which is padded to the width of `last`.
fn numbered(name: &str, number: usize, last: usize) -> String {
    let digits = last.to_string().len();
    format!("{number:0digits$}-{name}")
}
