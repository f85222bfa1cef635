//! Reading a user's tests in order to grade them, and what they cover.

use jailbreak_fuzz::grade::Gradable;
use jailbreak_harness::{Cancel, Result, Test, Verdict, parallel};
use jailbreak_package::problem::StoredTest;
use jailbreak_spec::Coverage;

use super::faults::Fault;
use super::version::ProblemVersion;
use crate::messages;
use crate::test::{CustomTest, Origin};

#[derive(Default)]
pub struct SetCoverage {
    pub files: u64,
    /// Of the largest input.
    pub most_bytes: u64,
    /// It is empty if there is no spec.
    pub ranges: Coverage,
}

pub enum GivenTest {
    Legal(CustomTest, AnswerFile),
    /// It has the reason, as a clause.
    Unfair(String),
}

/// What the reference makes of a test's answer file.
pub enum AnswerFile {
    Absent,
    Right,
    /// It has how the reference's output departs from it.
    Contradicted(String),
    /// It has what the reference did in place of an answer.
    Unchecked(String),
}

impl ProblemVersion {
    pub fn load_given(&self, stored: &StoredTest, cancel: Cancel<'_>) -> Result<GivenTest> {
        let jury = &self.whole.jury;
        let mut input = jury.read_input(stored, cancel)?;
        input.origin = Origin::Given(stored.name());
        let by_spec = self.written_spec().map(|spec| spec.rejection(&input.text));
        let rejection = match by_spec.transpose()?.flatten() {
            None => self.whole.rejection(&input, cancel)?,
            rejection => rejection,
        };
        if let Some(reason) = rejection {
            return Ok(GivenTest::Unfair(reason));
        }

        let test = jury.complete(input, stored, cancel)?;
        if stored.answer.is_none() {
            return Ok(GivenTest::Legal(test, AnswerFile::Absent));
        }
        let reference = jury.reference_for(&test.input, cancel)?;
        let run = reference.run(&test, cancel.into())?;
        let answer_file = match run.verdict {
            Verdict::Pass => AnswerFile::Right,
            Verdict::WrongAnswer => AnswerFile::Contradicted(run.detail),
            _ => AnswerFile::Unchecked(messages::failure(&run)),
        };
        Ok(GivenTest::Legal(test, answer_file))
    }
}

impl Gradable for ProblemVersion {
    type Fault = Fault;
    type Coverage = SetCoverage;

    fn cover(&self, coverage: &mut SetCoverage, test: &CustomTest) -> Result<()> {
        coverage.files += 1;
        coverage.most_bytes = coverage.most_bytes.max(test.input().len());
        if let Some(made) = test.input.spec_origin() {
            coverage.ranges.add(&made.coverage);
        } else if let Some(spec) = self.spec()
            && let Ok(input) = spec.read_input(&test.input.text)?
        {
            coverage.ranges.add(&spec.spec.coverage(&input));
        }
        Ok(())
    }

    fn known_faults(&self) -> Vec<Fault> {
        self.faults.clone()
    }

    /// This is asked only of the faults that a set misses, so it can afford to
    /// make sure of each mutant.
    fn exposing_tests(
        &self,
        faults: &[Fault],
        cancel: Cancel<'_>,
    ) -> Result<Vec<Option<CustomTest>>> {
        parallel::try_map(faults, |fault| fault.confirmed_witness(cancel))
    }
}
