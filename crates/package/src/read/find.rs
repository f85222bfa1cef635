//! Finding the tests in a folder, in the layouts that setters use.
//! `docs/datasets.md` lists them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jailbreak_files::input;
use jailbreak_harness::ChosenLimits;

use super::pairing::AnswerFinder;
use super::set::{self, Membership, Set, SetFinder};
use super::test_names::{self, NameStyle};
use super::test_paths::TestPaths;
use super::walk::{self, lower_name};
use crate::constraints::SetConstraints;

/// How much of a file is read to tell whether it is an input.
const SNIFFED_BYTES: u64 = 128;

/// The tests at the paths that a user gave.
#[derive(Default)]
pub struct Found<C> {
    pub tests: Vec<TestPaths<C>>,
    /// What looks like a test and was left out. A command that has any does not
    /// exit 0.
    pub doubts: Vec<String>,
}

/// `paths`, with each folder replaced by the inputs anywhere under it, in order
/// of name. Links are followed.
///
/// `note` is told of any files that look like inputs and are left out on
/// purpose, and of tests that a set has lost.
pub fn find_tests<C: SetConstraints>(
    paths: &[PathBuf],
    mut note: impl FnMut(String),
) -> Result<Found<C>> {
    let mut found = Found::default();
    let mut answers = AnswerFinder::default();
    for path in paths {
        // A command may have been killed while it replaced the set that holds
        // this path.
        for folder in set::absolute(path).ancestors() {
            jailbreak_files::recover(folder)?;
        }
        if path.is_dir() && !input::is_standard_input(path) {
            found.add_folder(path, &mut answers, &mut note)?;
        } else {
            found.tests.push(answers.pair(path.clone()));
        }
    }

    let mut sets = SetFinder::default();
    for test in &mut found.tests {
        test.membership = sets.find(&test.input)?;
    }
    for folder in paths.iter().filter(|path| path.is_dir()) {
        for loss in sets.found().filter_map(|set| set.missing_under(folder)) {
            note(loss);
        }
    }
    Ok(found)
}

/// The tests under a `folder` that holds other things too, such as programs and
/// notes. There may be none.
pub fn clearly_named_tests<C: SetConstraints>(folder: &Path) -> Result<Found<C>> {
    let walk = walk::files_in(folder, is_clearly_an_input::<C>)?;
    let mut tests = tests_among(&walk.files, &mut AnswerFinder::default());
    let is_clear = |test: &TestPaths<C>| !test.answers.is_empty() || is_dot_in(&test.input);
    if !tests.iter().any(is_clear) {
        tests.retain(|test| NameStyle::from_path(&test.input) == Some(NameStyle::InputTxt));
    }
    let mut doubts = walk.doubts;
    doubts.extend(doubts_about_unused(&walk.files, &tests));
    Ok(Found { tests, doubts })
}

impl<C: SetConstraints> Found<C> {
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.tests.iter().map(|test| test.input.clone()).collect()
    }

    /// The package whose limits hold for all the tests, if any of them is in
    /// one.
    pub fn package(&self) -> Result<Option<&Set<C>>> {
        let no_limits = Ok(ChosenLimits::default());
        let in_packages = self
            .memberships()
            .filter(|member| member.set.limits != no_limits);
        Set::common(in_packages)
    }

    /// The set whose rules hold for all the tests, if any of them is in one.
    pub fn set(&self) -> Result<Option<&Set<C>>> {
        Set::common(self.memberships())
    }

    fn memberships(&self) -> impl Iterator<Item = &Membership<C>> {
        self.tests.iter().flat_map(|test| &test.membership)
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        answers: &mut AnswerFinder,
        note: impl FnMut(String),
    ) -> Result<()> {
        let walk = walk::files_in(folder, is_clearly_an_input::<C>)?;
        walk.notes.into_iter().for_each(note);
        self.doubts.extend(walk.doubts);

        let tests = tests_among(&walk.files, answers);
        if tests.is_empty() {
            bail!(
                "{} holds no inputs such as 1.in, input1.txt or 01; name them \
                 one by one",
                input::name(folder)
            );
        }
        self.doubts.extend(doubts_about_unused(&walk.files, &tests));
        self.tests.extend(tests);
        Ok(())
    }
}

/// A file that has a name which an input could have.
struct PossibleInput<C> {
    style: NameStyle,
    test: TestPaths<C>,
}

impl<C: SetConstraints> PossibleInput<C> {
    /// Whether its name and its answer files show that it is a test.
    fn is_clearly_named(&self) -> bool {
        match self.style {
            NameStyle::DotIn => true,
            NameStyle::InputTxt | NameStyle::Number => !self.test.answers.is_empty(),
            NameStyle::OtherTxt => false,
        }
    }

    /// Whether it is a test, given that some file of its folder clearly is. A
    /// number could be a compiled program, and text could be notes, so those
    /// need some further sign.
    fn is_test_among_clear_names(&self, answers: &mut AnswerFinder) -> bool {
        let input = &self.test.input;
        match self.style {
            NameStyle::DotIn | NameStyle::InputTxt => true,
            NameStyle::Number => {
                starts_like_an_input::<C>(input)
                    || !self.test.answers.is_empty()
                    || answers.is_beside_polygon_answers(input)
            }
            NameStyle::OtherTxt => starts_like_an_input::<C>(input),
        }
    }
}

/// Those of `files` that are inputs, each with its answers. If none is clearly
/// named, then every file that could be an input is taken for one.
fn tests_among<C: SetConstraints>(
    files: &[PathBuf],
    answers: &mut AnswerFinder,
) -> Vec<TestPaths<C>> {
    let mut candidates = Vec::new();
    for path in files {
        if let Some(style) = NameStyle::from_path(path) {
            let test = answers.pair(path.clone());
            candidates.push(PossibleInput { style, test });
        }
    }
    if candidates.iter().any(PossibleInput::is_clearly_named) {
        candidates.retain(|candidate| candidate.is_test_among_clear_names(answers));
    }
    candidates
        .into_iter()
        .map(|candidate| candidate.test)
        .collect()
}

/// A reason for doubt for each of `files` that seems to be part of a test, but
/// is part of none of `tests`.
fn doubts_about_unused<C: SetConstraints>(
    files: &[PathBuf],
    tests: &[TestPaths<C>],
) -> Vec<String> {
    let mut used = HashSet::new();
    for test in tests {
        used.insert(&test.input);
        used.extend(&test.answers);
    }
    let mut doubts = Vec::new();
    for path in files.iter().filter(|path| !used.contains(path)) {
        let name = lower_name(path);
        let reason = if test_names::has_extension(&name, "ans") {
            "it has no input"
        } else if !test_names::is_copy(&name) && starts_like_an_input::<C>(path) {
            "it is not named like an input"
        } else {
            continue;
        };
        doubts.push(format!("skipped {}, because {reason}", input::name(path)));
    }
    doubts
}

/// Whether a file has the name of an input, and either the contents of one or
/// an answer file.
fn is_clearly_an_input<C: SetConstraints>(path: &Path) -> bool {
    is_dot_in(path) && (starts_like_an_input::<C>(path) || has_answer_file(path))
}

fn is_dot_in(path: &Path) -> bool {
    NameStyle::from_path(path) == Some(NameStyle::DotIn)
}

fn has_answer_file(input: &Path) -> bool {
    let names = test_names::answer_names(&lower_name(input));
    names
        .iter()
        .any(|name| input.with_file_name(name).is_file())
}

fn starts_like_an_input<C: SetConstraints>(path: &Path) -> bool {
    path.is_file() && read_start(path).is_ok_and(|text| C::starts_like_an_input(&text))
}

fn read_start(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(SNIFFED_BYTES)
        .read_to_end(&mut bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}
