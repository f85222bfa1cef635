//! A first reading of the tests, to find those by which a program can fairly be
//! judged, and whether each is a test of Jailbreak.

use anyhow::{Result, bail, ensure};
use jailbreak_batch::interrupt;
use jailbreak_builtin::{Constraints, TestFile};
use jailbreak_core::Map;
use jailbreak_custom::{Jury, Validators};
use jailbreak_files::input;
use jailbreak_harness::table::SavedTest;
use jailbreak_harness::text::counted;
use jailbreak_harness::{Content, parallel};
use jailbreak_package::SetConstraints;
use jailbreak_package::problem::{Checking, Convention, ProblemParts, StoredTest};
use jailbreak_package::read::Misread;

use super::exam::FairTest;
use super::selection::Selection;
use crate::cli::test_set::{AnswerErrors, Rules, TestPaths, test};

const SAY_WHICH_PROBLEM: &str = "\
if the tests are of another problem, name their folder with --problem";

/// What the first reading of all the tests has shown.
#[derive(Default)]
pub struct Inspection<'a> {
    pub fair: Vec<FairTest<'a>>,
    /// Why a table in which all pass is not a pass.
    pub doubts: Vec<String>,
    /// A line for each fair test of Jailbreak that is not in the contest's
    /// format.
    pub illegal: Vec<String>,
}

/// What the first reading of one test has shown.
enum Reading {
    Jailbreak {
        /// An answer file that is right, but that a judge would misread.
        misread: Option<String>,
        /// The first place where it departs from the contest's format.
        violation: Option<String>,
    },
    /// It reads as Jailbreak, but this is the first of its answers that
    /// differs.
    OtherAnswers(String),
    /// It starts as Jailbreak's tests do, but then has this error.
    Unreadable(String),
    OtherProblem,
    /// The name of the test, and why it is skipped.
    Unfair(String),
}

pub struct Inspector<'a> {
    pub parts: &'a ProblemParts,
    /// Those of the tests' manifest, if they have one.
    pub rules: Option<&'a Rules>,
    /// Whether the user has said that the problem is not Jailbreak.
    pub is_other_problem: bool,
}

impl Inspector<'_> {
    /// Reads the tests in parallel.
    pub fn inspect<'a>(&self, selection: &'a Selection) -> Result<Inspection<'a>> {
        let tests = selection.tests_with_files();
        let readings: Vec<Reading> =
            parallel::try_map(&tests, |&(stored, paths)| self.read(stored, paths))?;

        let mut inspection = Inspection::default();
        inspection.doubts.extend(doubts_about_problem(&readings));
        for ((stored, paths), reading) in tests.into_iter().zip(readings) {
            let test = FairTest {
                stored,
                paths,
                is_jailbreak: matches!(reading, Reading::Jailbreak { .. }),
            };
            inspection.add(test, reading);
        }
        Ok(inspection)
    }

    fn read(&self, stored: &StoredTest, paths: Option<&TestPaths>) -> Result<Reading> {
        interrupt::CANCEL.check()?;
        let has_reference = !self.parts.references.is_empty();
        let can_answer = stored.answer.is_some() || has_reference;
        let may_be_jailbreak =
            !self.is_other_problem && (stored.answer.is_some() || !has_reference);
        if let Some(paths) = paths
            && may_be_jailbreak
            && let Some(reading) = self.read_as_jailbreak(paths, can_answer)?
        {
            return Ok(reading);
        }
        if let Some(path) = stored.path().filter(|path| !input::can_reopen(path)) {
            input::open(path)?;
            bail!(
                "{} can be read only once; save the test in a file",
                input::name(path)
            );
        }
        Ok(if can_answer {
            Reading::OtherProblem
        } else {
            let name = stored.name();
            Reading::Unfair(format!(
                "{name}, because it has no answer file and there is no \
                 --reference"
            ))
        })
    }

    /// `None` if it is plainly of another problem.
    fn read_as_jailbreak(&self, paths: &TestPaths, can_answer: bool) -> Result<Option<Reading>> {
        let is_certain = self.rules.is_some() || !input::can_reopen(&paths.input);
        let start = if is_certain {
            Content::default()
        } else {
            Content::of_file(&paths.input).unwrap_or_default()
        };
        let starts_as_one = is_certain || Constraints::starts_like_an_input(start.text());
        if !starts_as_one && !start.text().contains('$') {
            return Ok(None);
        }
        match test::read(paths, |_, _| {}) {
            Ok((saved, errors)) => self.assess(paths, &saved, &errors).map(Some),
            Err(_) if !starts_as_one => Ok(None),
            Err(error) if is_certain => Err(error),
            Err(error) if can_answer => Ok(Some(Reading::Unreadable(format!("{error:#}")))),
            Err(error) => Ok(Some(Reading::Unfair(format!(
                "{}, because it has no answer file and does not read as \
                 Jailbreak: {error:#}",
                input::name(&paths.input)
            )))),
        }
    }

    /// The reading of a test that does consist of maps.
    fn assess(
        &self,
        paths: &TestPaths,
        saved: &SavedTest<TestFile>,
        errors: &AnswerErrors,
    ) -> Result<Reading> {
        saved.test.confirm()?;
        let bytes = saved.bytes.clone().unwrap_or_default().to_bytes()?;
        if let Some(misread) = Misread::find(&paths.input, &bytes) {
            return Ok(Reading::Unfair(misread.to_string()));
        }
        if let Some(constraints) = self.rules.map(|rules| rules.constraints_of(paths))
            && !constraints.allows_file(&saved.test)
        {
            return Ok(Reading::Unfair(format!(
                "{}, because its set allows {constraints}; `validate` says \
                 more",
                input::name(&paths.input)
            )));
        }
        if let Some(mismatch) = errors.mismatches.first() {
            return Ok(Reading::OtherAnswers(mismatch.to_string()));
        }
        let has_own_checker =
            matches!(self.parts.checking, Checking::Checkers(_, Convention::Icpc));
        if has_own_checker && !paths.answers.is_empty() {
            return Ok(Reading::OtherProblem);
        }
        Ok(Reading::Jailbreak {
            misread: errors.lines().next(),
            violation: first_violation(&bytes)?,
        })
    }
}

/// Why it is not clear whether the tests are of Jailbreak.
fn doubts_about_problem(readings: &[Reading]) -> Vec<String> {
    let has_jailbreak = readings
        .iter()
        .any(|reading| matches!(reading, Reading::Jailbreak { .. }));
    let mut differences = Vec::new();
    let mut doubts = Vec::new();
    for reading in readings {
        match reading {
            Reading::OtherAnswers(difference) => differences.push(difference),
            Reading::Unreadable(error) if has_jailbreak => doubts.push(format!(
                "{error}; the programs were judged by its answer file, \
                 although other tests read as Jailbreak; {SAY_WHICH_PROBLEM}"
            )),
            _ => {}
        }
    }
    if let Some(first) = differences.first() {
        doubts.push(format!(
            "the programs were judged by the answer files, but in {} those are \
             not the answers to Jailbreak ({first}); {SAY_WHICH_PROBLEM}",
            counted(differences.len(), "test")
        ));
    }
    doubts
}

impl<'a> Inspection<'a> {
    fn add(&mut self, test: FairTest<'a>, reading: Reading) {
        match reading {
            Reading::Unfair(reason) => return self.doubts.push(format!("skipped {reason}")),
            Reading::Jailbreak { misread, violation } => {
                self.doubts.extend(misread);
                if let Some(violation) = violation {
                    self.illegal.push(format!(
                        "{}: the programs get it as it is, although it is not \
                         legal: {violation}",
                        test.stored.name()
                    ));
                }
            }
            Reading::OtherAnswers(_) | Reading::Unreadable(_) | Reading::OtherProblem => {}
        }
        self.fair.push(test);
    }

    /// Skips the tests that the `validators` reject.
    pub fn validate(&mut self, jury: &Jury, validators: &Validators) -> Result<()> {
        let rejections: Vec<Option<String>> = parallel::try_map(&self.fair, |test| {
            validators.rejection(
                &jury.read_input(test.stored, interrupt::CANCEL)?,
                interrupt::CANCEL,
            )
        })?;
        for (test, rejection) in std::mem::take(&mut self.fair).into_iter().zip(rejections) {
            match rejection {
                Some(reason) => self
                    .doubts
                    .push(format!("skipped {}, because {reason}", test.stored.name())),
                None => self.fair.push(test),
            }
        }
        Ok(())
    }

    pub fn ensure_some_are_fair(&self) -> Result<()> {
        ensure!(
            !self.fair.is_empty(),
            "no test is left to run: {}",
            self.doubts[0]
        );
        Ok(())
    }
}

/// A right program may fail a file that is not in the contest's format. The
/// contest's limits on size and cases do not matter here.
fn first_violation(bytes: &[u8]) -> Result<Option<String>> {
    let format_only = Constraints {
        size: format!("2-{}", Map::MAX_SIDE).parse()?,
        cases: usize::MAX,
        pockets: true,
    };
    let mut first = None;
    format_only.validate(bytes, |violation| {
        first.get_or_insert(violation.message);
    })?;
    Ok(first)
}
