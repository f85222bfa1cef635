//! A problem under the constraints of one subtask, or of none.

use std::sync::Arc;

use jailbreak_harness::{
    BoxedShrinker, Cancel, Described, Error, InputRequest, Legality, Problem, Result, Terms,
    Verdict,
};
use jailbreak_package::Subtask;

use super::faults::Fault;
use super::subtasks::narrowed;
use crate::input_spec::{InputSpec, SpecSource};
use crate::problem::CustomProblem;
use crate::spec_generator::SpecGenerator;
use crate::test::{CustomInput, CustomTest};

#[derive(Clone)]
pub struct ProblemVersion {
    /// It was loaded for [`Purpose::Setting`](crate::Purpose::Setting).
    pub whole: Arc<CustomProblem>,
    pub subtask: Subtask,
    /// Its spec has the subtask's constraints.
    pub(super) spec_generator: Option<Arc<SpecGenerator>>,
    /// There are none until a [search](super::FaultSearch) has found them.
    pub(super) faults: Vec<Fault>,
}

impl ProblemVersion {
    pub fn new(whole: Arc<CustomProblem>, subtask: Subtask) -> Result<Self> {
        let mut spec_generator = whole.spec_generator.clone();
        if !subtask.constraints.is_empty() {
            let spec = narrowed(whole.written_spec(), &subtask).map_err(Error::broken)?;
            spec_generator = spec_generator
                .zip(spec)
                .map(|(wide, spec)| wide.with_spec(spec, &whole.own_inputs()).into());
        }
        Ok(Self {
            whole,
            subtask,
            spec_generator,
            faults: Vec::new(),
        })
    }

    /// A sentence on the inputs that could not be made into tests so far, if a
    /// set needs them.
    pub fn omission(&self) -> Option<String> {
        let whole = &self.whole;
        if let Some(failure) = whole.why_unanswered() {
            return Some(format!(
                "some inputs were left out, because {failure}; give a faster \
                 --reference, or narrow the spec"
            ));
        }
        let lacks_maximum = self.spec_generator.as_ref()?.lacks_maximum();
        (lacks_maximum && whole.generators.all.is_empty()).then(|| {
            "the largest inputs were left out, because the validators reject \
             them; add their rule to the spec, or give a --generator"
                .into()
        })
    }

    pub(super) fn spec(&self) -> Option<&InputSpec> {
        self.spec_generator
            .as_ref()
            .map(|generator| &generator.spec)
    }

    /// Only a written spec has bounds that the problem is known to have.
    pub(super) fn written_spec(&self) -> Option<&InputSpec> {
        self.spec()
            .filter(|spec| matches!(spec.source, SpecSource::Written(_)))
    }

    /// Whether `input`, which the whole problem allows, is in the subtask.
    pub(super) fn is_in_subtask(&self, input: &CustomInput) -> bool {
        let generator = self.spec_generator.as_ref();
        self.subtask.constraints.is_empty()
            || generator.is_some_and(|each| each.read(input).is_some())
    }
}

impl Problem for ProblemVersion {
    type Input = CustomInput;
    type Test = CustomTest;

    fn answer(&self, input: CustomInput, cancel: Cancel<'_>) -> Result<CustomTest> {
        self.whole.answer(input, cancel)
    }

    fn answer_proposed(
        &self,
        input: CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        if !self.is_in_subtask(&input) {
            return Ok(None);
        }
        self.whole.answer_proposed(input, cancel)
    }

    /// An input that the whole problem forbids never becomes a test.
    fn allows(&self, test: &CustomTest) -> bool {
        self.is_in_subtask(&test.input)
    }

    fn legality(&self, test: &CustomTest) -> Legality {
        self.whole.legality(test)
    }

    fn generate(
        &self,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<Described<CustomInput>>> {
        self.whole
            .generate_by(self.spec_generator.as_deref(), request, cancel)
    }

    fn shrinker(
        &self,
        test: &CustomTest,
        _failing_case: Option<usize>,
        cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        self.whole.shrinker_for(self.spec(), &test.input, cancel)
    }

    fn kinds_of_file(&self) -> usize {
        self.whole.kinds_of_file()
    }

    fn confirm(&self, test: &CustomTest, verdict: Verdict, cancel: Cancel<'_>) -> Result<()> {
        self.whole.confirm(test, verdict, cancel)
    }

    fn terms(&self) -> Terms {
        self.whole.terms()
    }
}
