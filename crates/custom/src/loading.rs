//! Building the programs of a problem, and reading its tests.

use std::sync::Arc;

use jailbreak_harness::{Cancel, ChosenLimits, Error, Problem, Result};
use jailbreak_package::problem::{ProblemParts, StoredTest};
use rayon::prelude::*;

use crate::builder::{Builder, Settings};
use crate::generator::{Generator, Generators};
use crate::jury::Jury;
use crate::problem::CustomProblem;
use crate::test::{CustomTest, Origin};
use crate::validator::Validators;

impl CustomProblem {
    /// Builds all its programs, picks a reference, and reads its tests.
    /// `replaced` and `note` are as for [`Jury::own_limits`].
    pub fn load(
        parts: &ProblemParts,
        settings: &Settings,
        replaced: ChosenLimits,
        note: &dyn Fn(String),
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let builder = Builder::new(parts, settings.clone());
        let (jury, (generators, validators)) = rayon::join(
            || jury_with_reference(parts.clone(), settings.clone(), cancel),
            || {
                rayon::join(
                    || build_generators(parts, &builder, cancel),
                    || Validators::build(parts, settings.clone(), cancel),
                )
            },
        );
        cancel.check()?;
        let mut problem = Self {
            jury: jury?,
            tests: Vec::new(),
            own_limits: ChosenLimits::default(),
            generators: Arc::new(generators?),
            validators,
            warnings: parts.warnings.clone(),
        };
        problem.tests = parts
            .tests
            .par_iter()
            .map(|stored| problem.load_own(stored, cancel))
            .collect::<Result<_>>()?;
        problem.ensure_reference_prints(cancel)?;
        if problem.checker_name().is_some()
            && let Some(test) = problem.example(cancel)?
        {
            problem
                .warnings
                .extend(problem.jury.doubt_about_checker(&test, cancel));
        }
        problem.own_limits = problem.jury.own_limits(replaced, note, cancel)?;
        Ok(problem)
    }

    /// A test with an answer file is trusted until a program fails it.
    fn load_own(&self, stored: &StoredTest, cancel: Cancel<'_>) -> Result<CustomTest> {
        let input = self.jury.read_input(stored, cancel)?;
        if stored.answer.is_none() && !stored.is_sample {
            self.ensure_legal(&input, cancel)?;
        }
        self.jury.complete(input, stored, cancel)
    }

    /// A test for a file that the user has asked to try. If that is a copy of
    /// one of the problem's own tests, it is that test.
    pub fn load_given(&self, given: &StoredTest, cancel: Cancel<'_>) -> Result<CustomTest> {
        let mut input = self.jury.read_input(given, cancel)?;
        input.origin = Origin::Given(given.name());
        if let Some(own) = self.tests.iter().find(|own| own.input.text == input.text) {
            return Ok(own.clone());
        }
        self.ensure_legal(&input, cancel)?;
        let test = self.jury.complete(input, given, cancel)?;
        if test.answer_file.is_some() {
            self.ensure_references_agree(&test, 1, cancel)?;
        }
        Ok(test)
    }

    /// One answer may be empty. With no answer file to try the reference on,
    /// only many empty answers show that it prints nothing.
    fn ensure_reference_prints(&self, cancel: Cancel<'_>) -> Result<()> {
        const INPUTS: usize = 32;
        if !self.can_generate() || self.tests.iter().any(|test| test.answer_file.is_some()) {
            return Ok(());
        }
        for number in 0..INPUTS {
            let test = self.answer(self.generators.input(0, number, cancel)?, cancel)?;
            if !test.answer.text().trim_ascii().is_empty() {
                return Ok(());
            }
        }
        let name = self.reference_name().unwrap_or_default();
        Err(Error::broken(format!(
            "the reference {name} prints nothing on any of {INPUTS} inputs; it \
             must print to standard output"
        )))
    }

    /// Some test of the problem.
    fn example(&self, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        if self.tests.is_empty() && self.can_generate() {
            let input = self.generators.input(0, 0, cancel)?;
            return self.answer(input, cancel).map(Some);
        }
        Ok(self.tests.first().cloned())
    }
}

/// Fails if no reference can be used, and one of them is at fault for that.
fn jury_with_reference(
    parts: ProblemParts,
    settings: Settings,
    cancel: Cancel<'_>,
) -> Result<Jury> {
    let jury = Jury::new(parts, settings, cancel)?;
    if jury.reference(0, cancel)?.is_none()
        && let Some(error) = jury.faulty_references().first()
    {
        return Err(error.duplicate());
    }
    Ok(jury)
}

fn build_generators(
    parts: &ProblemParts,
    builder: &Builder,
    cancel: Cancel<'_>,
) -> Result<Generators> {
    let files = parts.generators.par_iter().with_max_len(1);
    let all = files.map(|file| Generator::new(builder.tool(file, cancel)?, cancel));
    Ok(Generators {
        all: all.collect::<Result<_>>()?,
        settings: parts.settings.clone(),
    })
}
