//! Replacing one part of a problem with a user's own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jailbreak_harness::tokens::Tolerance;

use super::listing::header_folders;
use super::parts::{Checking, Convention, ProblemParts, ProgramFile};
use super::stored_test::{StoredTest, TestSettings};
use crate::read::{TestPaths, absolute};

impl ProblemParts {
    pub fn set_reference(&mut self, path: &Path) {
        self.references = vec![self.adopt(path)];
        self.are_references_accepted = false;
    }

    pub fn set_generators(&mut self, paths: &[PathBuf]) {
        self.generators = paths.iter().map(|path| self.adopt(path)).collect();
    }

    /// The arguments for the problem's own validators are dropped with them.
    pub fn set_validator(&mut self, path: &Path) {
        self.validators = vec![self.adopt(path)];
        self.validator_convention = Convention::Testlib;
        self.change_settings(|settings| {
            settings.validator_arguments.clear();
            settings.arguments_by_validator.clear();
        });
    }

    /// A checker that is in an ICPC package follows that convention.
    pub fn set_checker(&mut self, path: &Path) {
        let is_icpc = absolute(path)
            .iter()
            .any(|folder| folder == "output_validator" || folder == "output_validators");
        let convention = if is_icpc {
            Convention::Icpc
        } else {
            Convention::Testlib
        };
        self.checking = Checking::Checkers(vec![self.adopt(path)], convention);
    }

    /// This replaces any checker.
    pub fn set_tolerance(&mut self, error: f64) {
        self.checking = Checking::Tokens;
        self.change_settings(|settings| {
            settings.token_rules.tolerance = Some(Tolerance::for_reals(error));
        });
    }

    pub fn set_samples<C>(&mut self, samples: &[TestPaths<C>]) {
        self.tests.retain(|test| !test.is_sample);
        let samples = samples
            .iter()
            .map(|paths| StoredTest::from_paths(paths, self.settings.clone()).into_sample());
        self.tests = samples.chain(self.tests.drain(..)).collect();
    }

    /// A test for each of `files`. One of the problem's own keeps its settings.
    pub fn tests_for<C>(&self, files: &[TestPaths<C>]) -> Vec<StoredTest> {
        let own: HashMap<PathBuf, &StoredTest> = self
            .tests
            .iter()
            .filter_map(|test| Some((absolute(test.path()?), test)))
            .collect();
        let tests = files.iter().map(|paths| {
            let own = own.get(&absolute(&paths.input));
            let settings = own.map_or(&self.settings, |test| &test.settings);
            StoredTest::from_paths(paths, settings.clone())
        });
        tests.collect()
    }

    /// Every program of the problem but its submissions.
    pub fn tools(&self) -> impl Iterator<Item = &ProgramFile> {
        let checkers = match &self.checking {
            Checking::Checkers(files, _) => &files[..],
            Checking::Tokens | Checking::MissingChecker(_) => &[],
        };
        [
            &self.references[..],
            &self.generators,
            &self.validators,
            checkers,
        ]
        .into_iter()
        .flatten()
    }

    /// A program from elsewhere may have `testlib.h` near it.
    fn adopt(&mut self, path: &Path) -> ProgramFile {
        let folder = absolute(path).parent().map(header_folders);
        for each in folder.unwrap_or_default() {
            if !self.header_folders.contains(&each) {
                self.header_folders.push(each);
            }
        }
        path.to_owned().into()
    }

    fn change_settings(&mut self, change: impl Fn(&mut TestSettings)) {
        let of_tests = self.tests.iter_mut().map(|test| &mut test.settings);
        for settings in of_tests.chain([&mut self.settings]) {
            change(Arc::make_mut(settings));
        }
    }
}
