//! A user's problem as a problem of the engine.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jailbreak_harness::{
    BoxedShrinker, Cancel, ChosenLimits, Content, Described, Error, Fingerprint, InputRequest,
    Legality, Problem, Program, Result, Terms, Verdict,
};
use jailbreak_package::problem::StoredTest;
use jailbreak_spec::NoSpec;

use crate::capacity::Capacity;
use crate::generator::{Generator, Generators};
use crate::input_spec::InputSpec;
use crate::jury::Jury;
use crate::spec_generator::SpecGenerator;
use crate::test::{CustomInput, CustomTest, Origin};
use crate::text_file;
use crate::validator::Validators;

// A spec makes inputs of the maximum size, on which a right program may need
// all that its statement allows. Where that is not known, it gets at least what
// a generous statement would.
const UNSTATED_TIME: Duration = Duration::from_secs(5);
const UNSTATED_MEGABYTES: u64 = 1024;

pub struct CustomProblem {
    pub jury: Jury,
    /// The problem's own tests, with their answers.
    pub tests: Vec<CustomTest>,
    /// Those of its own limits that apply to the program under test.
    pub(crate) own_limits: ChosenLimits,
    /// Those that the user has given in their place.
    pub(crate) replaced_limits: ChosenLimits,
    pub(crate) generators: Arc<Generators>,
    /// All of them, or the error of one that cannot be used. That matters only
    /// once an input has to be validated.
    pub(crate) validators: Result<Arc<Validators>>,
    /// It has one if a search draws on a spec.
    pub(crate) spec_generator: Option<Arc<SpecGenerator>>,
    pub(crate) capacity: Capacity,
    pub(crate) warnings: Vec<String>,
    pub(crate) inference_failure: OnceLock<NoSpec>,
    /// What the reference did on the first input that was too much for it.
    pub(crate) reference_failure: OnceLock<String>,
    /// What it did on the first that was left out as perhaps illegal.
    pub(crate) suspect_input: OnceLock<String>,
}

impl CustomProblem {
    /// The limits that it puts on `program`.
    pub fn limits_for(&self, program: &Program) -> ChosenLimits {
        let stated = self.jury.limits_for(self.own_limits, program);
        if self.spec_generator.is_none() {
            return stated;
        }
        let default = program.executable.default_limits().limits();
        let replaced = self.replaced_limits;
        stated.or(ChosenLimits {
            time: replaced
                .time
                .is_none()
                .then_some(default.time.max(UNSTATED_TIME)),
            megabytes: replaced
                .megabytes
                .is_none()
                .then_some(default.megabytes.max(UNSTATED_MEGABYTES)),
        })
    }

    /// The same, with those that the user has given.
    pub fn all_limits_for(&self, program: &Program) -> ChosenLimits {
        self.replaced_limits.or(self.limits_for(program))
    }

    /// Whether it, or the user, says how long a program may take.
    pub fn has_time_limit(&self) -> bool {
        self.replaced_limits.or(self.own_limits).time.is_some()
    }

    /// Whether it can make inputs of its own.
    pub fn can_generate(&self) -> bool {
        !self.generators.all.is_empty() || self.spec_generator.is_some()
    }

    /// The spec that a search draws on.
    pub fn spec(&self) -> Option<&InputSpec> {
        self.spec_generator
            .as_ref()
            .map(|generator| &generator.spec)
    }

    pub fn written_spec(&self) -> Option<&InputSpec> {
        self.validators.as_ref().ok()?.spec.as_ref()
    }

    /// How many of the spec's inputs the validators have rejected.
    pub fn rejected_inputs(&self) -> u64 {
        self.spec_generator
            .as_ref()
            .map_or(0, |generator| generator.rejected())
    }

    /// Why some tests have no answer, as a clause.
    pub fn reference_failure(&self) -> Option<&str> {
        self.reference_failure.get().map(String::as_str)
    }

    /// Why some inputs were left out, as a clause.
    pub fn suspect_input(&self) -> Option<&str> {
        self.suspect_input.get().map(String::as_str)
    }

    /// Why some inputs got no answer, whether they were kept or left out.
    pub fn why_unanswered(&self) -> Option<&str> {
        self.reference_failure().or(self.suspect_input())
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
            .map(|validators| validators.names())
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
        warnings.extend(self.inference_failure.get().map(|reason| {
            format!(
                "no spec could be inferred, because {reason}. So inputs are \
                 used only as they are; write a spec, and give it with --spec"
            )
        }));
        warnings.extend(self.spec().and_then(InputSpec::warning));
        warnings
    }

    /// Which source `request` is for, and its place among the requests to that
    /// source. The generators and any `spec` take turns.
    pub(crate) fn turn<'a>(
        &self,
        spec: Option<&'a SpecGenerator>,
        request: InputRequest,
    ) -> (Option<&'a SpecGenerator>, InputRequest) {
        if spec.is_none() || self.generators.all.is_empty() {
            return (spec, request);
        }
        let own = InputRequest {
            number: request.number / 2,
            ..request
        };
        (spec.filter(|_| request.number % 2 == 1), own)
    }

    /// As [`Problem::generate`], with this `spec` in place of its own.
    pub(crate) fn generate_by(
        &self,
        spec: Option<&SpecGenerator>,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<CustomInput>>> {
        let input = match self.turn(spec, request) {
            (Some(spec), own) => spec.fresh_input(own, cancel)?,
            (None, own) => self.generators.fresh_input(own.seed, own.number, cancel)?,
        };
        Ok(input.map(|input| {
            let description = input.origin.to_string();
            Described::new(input, description)
        }))
    }
}

impl Problem for CustomProblem {
    type Input = CustomInput;
    type Test = CustomTest;

    fn answer(&self, input: CustomInput, cancel: Cancel<'_>) -> Result<CustomTest> {
        self.ensure_legal(&input, cancel)?;
        self.jury.answer(input, cancel)
    }

    fn answer_proposed(
        &self,
        input: CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        match input.origin {
            // These have been validated already.
            Origin::Spec(_) | Origin::Remembered => self.answer_if_able(input, cancel),
            _ => self.answer(input, cancel).map(Some),
        }
    }

    /// An illegal input never becomes a test.
    fn allows(&self, _test: &CustomTest) -> bool {
        true
    }

    fn legality(&self, test: &CustomTest) -> Legality {
        self.legality_of(&test.input)
    }

    fn generate(
        &self,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<CustomInput>>> {
        self.generate_by(self.spec_generator.as_deref(), request, cancel)
    }

    fn shrinker(
        &self,
        test: &CustomTest,
        _failing_case: Option<usize>,
        cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        self.shrinker_for(self.written_spec().or(self.spec()), &test.input, cancel)
    }

    /// A step also runs the reference and the validators.
    fn shrink_time_factor(&self) -> u32 {
        3
    }

    fn kinds_of_file(&self) -> usize {
        match (self.generators.all.len(), &self.spec_generator) {
            (generators, None) => generators,
            (0, Some(spec)) => spec.opening_length(),
            (generators, Some(spec)) => 2 * generators.max(spec.opening_length()),
        }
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

    /// With no validator or spec, only the generators and the tests vouch for an
    /// input. One that has been edited since may have been illegal.
    fn identity(&self) -> String {
        let parts = &self.jury.parts;
        let mut vouching: Vec<&Path> = parts
            .validators
            .iter()
            .map(|file| file.path.as_path())
            .collect();
        vouching.extend(parts.spec.as_deref());
        if vouching.is_empty() {
            vouching.extend(parts.tests.iter().filter_map(StoredTest::path));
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
