//! A user's problem as a problem of the engine.

use std::path::Path;
use std::sync::Arc;

use jailbreak_harness::{
    BoxedShrinker, Cancel, ChosenLimits, Content, Described, Error, Fingerprint, InputRequest,
    Legality, Problem, Program, Result, Terms, Verdict,
};

use crate::generator::{Generator, Generators};
use crate::jury::Jury;
use crate::shrinker::Resampler;
use crate::test::{CustomInput, CustomTest, Origin};
use crate::text_file;
use crate::validator::Validators;

pub struct CustomProblem {
    pub jury: Jury,
    /// The problem's own tests, with their answers.
    pub tests: Vec<CustomTest>,
    /// Those of its own limits that apply to the program under test.
    pub(crate) own_limits: ChosenLimits,
    pub(crate) generators: Arc<Generators>,
    /// All of them, or the error of one that cannot be used. That matters only
    /// once an input has to be validated.
    pub(crate) validators: Result<Validators>,
    pub(crate) warnings: Vec<String>,
}

impl CustomProblem {
    /// The limits that it puts on `program`.
    pub fn limits_for(&self, program: &Program) -> ChosenLimits {
        self.jury.limits_for(self.own_limits, program)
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
                "a reference is left out, because {}",
                first_line.trim_end_matches(':')
            ));
        }
        warnings.extend(self.validators.as_ref().err().map(Error::to_string));
        warnings
    }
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

    /// With no validator, only the generators vouch for an input. One that has
    /// been edited since may have been making illegal inputs.
    fn identity(&self) -> String {
        let parts = &self.jury.parts;
        let mut vouching: Vec<&Path> = parts
            .validators
            .iter()
            .map(|file| file.path.as_path())
            .collect();
        if vouching.is_empty() {
            vouching.extend(parts.generators.iter().map(|file| file.path.as_path()));
            vouching.extend(self.generators.all.iter().flat_map(Generator::dependencies));
        }
        let files: Vec<Fingerprint> = vouching.into_iter().flat_map(Fingerprint::all_at).collect();
        format!(" {files:?}")
    }

    fn terms(&self) -> Terms {
        Terms {
            case: "test",
            unit: "byte",
        }
    }
}
