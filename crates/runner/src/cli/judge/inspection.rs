//! A first reading of the tests, to find those by which a program can fairly be
//! judged.

use anyhow::Result;
use jailbreak_builtin::Constraints;
use jailbreak_core::Map;
use jailbreak_files::input;
use jailbreak_package::read::Misread;
use rayon::prelude::*;

use crate::cli::test_set::{Rules, TestPaths, test};
use crate::interrupt;

/// What the first reading of all the tests has shown.
#[derive(Default)]
pub struct Inspection<'a> {
    /// The tests that a right program can be expected to pass.
    pub fair: Vec<&'a TestPaths>,
    /// A line for each other test, and for each test with a wrong answer file.
    pub doubts: Vec<String>,
    /// A line for each fair test that is not in the contest's format.
    pub illegal: Vec<String>,
}

/// What the first reading of one test has shown.
enum Fairness {
    Fair {
        /// The first error in its answer files.
        answer_error: Option<String>,
        /// The first place where it departs from the contest's format.
        violation: Option<String>,
    },
    Unfair {
        /// The name of the test, and why it is skipped.
        reason: String,
    },
}

/// Reads `tests` in parallel. `rules` are those of their manifest, if they have
/// one.
pub fn inspect<'a>(tests: &'a [TestPaths], rules: Option<&Rules>) -> Result<Inspection<'a>> {
    let results: Vec<Fairness> = tests
        .par_iter()
        .map(|paths| inspect_one(paths, rules))
        .collect::<Result<_>>()?;
    let mut inspection = Inspection::default();
    for (paths, fairness) in tests.iter().zip(results) {
        inspection.add(paths, fairness);
    }
    Ok(inspection)
}

impl<'a> Inspection<'a> {
    fn add(&mut self, paths: &'a TestPaths, fairness: Fairness) {
        match fairness {
            Fairness::Unfair { reason } => self.doubts.push(format!("skipped {reason}")),
            Fairness::Fair {
                answer_error,
                violation,
            } => {
                self.fair.push(paths);
                if let Some(error) = answer_error {
                    self.doubts.push(format!(
                        "{error}; the programs were judged by the right answers"
                    ));
                }
                if let Some(violation) = violation {
                    self.illegal.push(format!(
                        "{}: the programs get it as it is, although it is not \
                         legal: {violation}",
                        input::name(&paths.input)
                    ));
                }
            }
        }
    }
}

fn inspect_one(paths: &TestPaths, rules: Option<&Rules>) -> Result<Fairness> {
    interrupt::CANCEL.check()?;
    let (saved, answer_errors) = test::read(paths, |_, _| {})?;
    saved.test.confirm()?;
    let bytes = saved.bytes.as_deref().unwrap_or_default();
    if let Some(misread) = Misread::find(&paths.input, bytes) {
        let reason = misread.to_string();
        return Ok(Fairness::Unfair { reason });
    }
    if let Some(constraints) = rules.map(|rules| rules.constraints_of(paths))
        && !constraints.allows_file(&saved.test)
    {
        let reason = format!(
            "{}, because its set allows {constraints}; `validate` says more",
            input::name(&paths.input)
        );
        return Ok(Fairness::Unfair { reason });
    }
    let answer_error = answer_errors.lines().next();
    let violation = first_violation(bytes)?;
    Ok(Fairness::Fair {
        answer_error,
        violation,
    })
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
