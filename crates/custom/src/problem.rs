//! A user's problem as a problem of the engine.

use std::sync::Arc;

use jailbreak_harness::{
    BoxedShrinker, Cancel, ChosenLimits, Content, Described, Error, Fingerprint, InputRequest,
    Legality, Problem, Result, Terms, Verdict,
};
use jailbreak_package::problem::{ProblemParts, StoredTest};
use rayon::prelude::*;

use crate::builder::{Builder, Settings};
use crate::generator::{Generator, Generators};
use crate::jury::Jury;
use crate::shrinker::Resampler;
use crate::test::{CustomInput, CustomTest, Origin};
use crate::text_file;
use crate::validator::Validators;

/// No problem has this for a right output.
const NONSENSE: &str = "nonsense -7 @ nonsense\n";

pub struct CustomProblem {
    pub jury: Jury,
    /// The problem's own tests, with their answers.
    pub tests: Vec<CustomTest>,
    /// Those of its own limits that apply to the program under test.
    pub own_limits: ChosenLimits,
    pub(crate) generators: Arc<Generators>,
    /// All of them, or the error of one that cannot be used. That matters only
    /// once an input has to be validated.
    pub(crate) validators: Result<Validators>,
    warnings: Vec<String>,
}

impl CustomProblem {
    /// Builds all its programs, picks a reference, and reads its tests.
    pub fn load(parts: ProblemParts, settings: &Settings, cancel: Cancel<'_>) -> Result<Self> {
        let builder = Builder::new(&parts, settings.clone());
        let (jury, (generators, validators)) = rayon::join(
            || jury_with_reference(parts.clone(), settings.clone(), cancel),
            || {
                rayon::join(
                    || build_generators(&parts, &builder, cancel),
                    || Validators::build(&parts, settings.clone(), cancel),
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
        problem.warnings.extend(problem.doubt_about_checker(cancel));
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

    /// A test for a file that the user has asked to try. If that is a copy of one of
    /// the problem's own tests, it is that test.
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

    /// Whether it can make inputs of its own.
    pub fn can_generate(&self) -> bool {
        !self.generators.all.is_empty()
    }

    /// The name of the reference that gives the answers, if there is one.
    pub fn reference_name(&self) -> Option<String> {
        // It was chosen when the problem was loaded, so this does no work.
        let reference = self.jury.reference(0, Cancel::NEVER).ok()??;
        Some(reference.name().into())
    }

    pub fn checker_name(&self) -> Option<&str> {
        self.jury.rules.checker_name()
    }

    pub fn generator_names(&self) -> Vec<&str> {
        self.generators.all.iter().map(Generator::name).collect()
    }

    pub fn validator_names(&self) -> Vec<&str> {
        self.validators
            .as_ref()
            .map(Validators::names)
            .unwrap_or_default()
    }

    /// A line for each part that could not be used, or that may be wrong.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        for error in self.jury.faulty_references() {
            let message = error.to_string();
            let first_line = message.lines().next().unwrap_or_default();
            warnings.push(format!(
                "another reference is used, because {}",
                first_line.trim_end_matches(':')
            ));
        }
        warnings.extend(self.validators.as_ref().err().map(Error::to_string));
        warnings
    }

    fn doubt_about_checker(&self, cancel: Cancel<'_>) -> Option<String> {
        let checker = self.checker_name()?;
        let test = self.example(cancel).ok().flatten()?;
        let accepts = matches!(
            self.jury.rules.check(&test, &NONSENSE.into(), cancel),
            Ok(None)
        );
        accepts.then(|| {
            format!(
                "the checker {checker} accepts nonsense, so a pass may mean little; it must exit \
                 with a status other than 0 to reject an output"
            )
        })
    }

    /// Some test of the problem.
    fn example(&self, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        if self.tests.is_empty() && self.can_generate() {
            let input = self.generators.input(0, 0, cancel)?;
            return self.answer(input, cancel).map(Some);
        }
        Ok(self.tests.first().cloned())
    }

    fn rejection(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<Option<String>> {
        let validators = self.validators.as_ref().map_err(Error::duplicate)?;
        validators.rejection(input, cancel)
    }

    /// Whether there are samples, and the validators reject each. The samples are
    /// legal, so the validators are then at fault.
    pub(crate) fn rejects_all_samples(&self, cancel: Cancel<'_>) -> Result<bool> {
        let mut has_sample = false;
        for test in &self.tests {
            if let Origin::Sample(_) = test.input.origin {
                if self.rejection(&test.input, cancel)?.is_none() {
                    return Ok(false);
                }
                has_sample = true;
            }
        }
        Ok(has_sample)
    }

    pub(crate) fn ensure_legal(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<()> {
        let Some(reason) = self.rejection(input, cancel)? else {
            return Ok(());
        };
        let origin = &input.origin;
        let message = if self.rejects_all_samples(cancel)? {
            format!(
                "the validator seems to be wrong, since it accepts no sample, nor {origin}: {reason}"
            )
        } else {
            format!("{origin} is not legal: {reason}")
        };
        Err(Error::broken_on(&input.text, message))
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

impl Problem for CustomProblem {
    type Input = CustomInput;
    type Test = CustomTest;

    fn answer(&self, input: CustomInput, cancel: Cancel<'_>) -> Result<CustomTest> {
        self.ensure_legal(&input, cancel)?;
        self.jury.answer(input, cancel)
    }

    /// An illegal input never becomes a test.
    fn allows(&self, _test: &CustomTest) -> bool {
        true
    }

    fn legality(&self, test: &CustomTest) -> Legality {
        match test.input.origin {
            Origin::Sample(_) | Origin::Stored(_) => Legality::Given,
            _ if !self.validator_names().is_empty() => Legality::Validator,
            Origin::Given(_) => Legality::Given,
            Origin::Generated { .. } | Origin::Remembered => Legality::Generator,
        }
    }

    fn generate(
        &self,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<CustomInput>>> {
        let input = self
            .generators
            .fresh_input(request.seed, request.number, cancel)?;
        Ok(input.map(|input| {
            let description = input.origin.to_string();
            Described::new(input, description)
        }))
    }

    fn shrinker(&self, test: &CustomTest, _failing_case: Option<usize>) -> BoxedShrinker<Self> {
        Box::new(Resampler::new(self.generators.clone(), &test.input))
    }

    fn kinds_of_file(&self) -> usize {
        self.generators.all.len()
    }

    fn confirm(&self, test: &CustomTest, verdict: Verdict, cancel: Cancel<'_>) -> Result<()> {
        self.ensure_fair(test, verdict, cancel)
    }

    /// An input that the validators no longer accept is forgotten.
    fn parse(&self, text: &[u8]) -> Option<CustomInput> {
        let input = CustomInput {
            text: text_file::clean(Content::from(text.to_vec())).ok()?,
            origin: Origin::Remembered,
            settings: self.generators.settings.clone(),
        };
        let is_legal = matches!(self.rejection(&input, Cancel::NEVER), Ok(None));
        is_legal.then_some(input)
    }

    /// With no validator, only the generators vouch for an input. One that has been
    /// edited since may have been making illegal inputs.
    fn identity(&self) -> String {
        let parts = &self.jury.parts;
        let vouching = if parts.validators.is_empty() {
            &parts.generators
        } else {
            &parts.validators
        };
        let files: Vec<Fingerprint> = vouching
            .iter()
            .map(|file| Fingerprint::anywhere(&file.path))
            .collect();
        format!(" {files:?}")
    }

    fn terms(&self) -> Terms {
        Terms {
            case: "test",
            unit: "byte",
        }
    }
}
