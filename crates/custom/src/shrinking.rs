//! Shrinking a failing input by a spec, which is inferred for it if need be.

use std::sync::Arc;

use jailbreak_harness::{BoxedShrinker, Cancel, Content, Result, Shrinker};
use jailbreak_package::problem::TestSettings;
use jailbreak_spec::{Input, MOST_INPUT_BYTES, Shrinking, Step};

use crate::input_spec::{InputSpec, SpecSource};
use crate::problem::CustomProblem;
use crate::resampler::Resampler;
use crate::test::{CustomInput, CustomTest, Origin};
use crate::validator::Validators;

struct SpecShrinker {
    spec: InputSpec,
    shrinking: Shrinking,
    validators: Arc<Validators>,
    /// Those of the failing input, which its smaller versions keep.
    settings: Arc<TestSettings>,
}

impl CustomProblem {
    /// A spec is inferred if `known` does not fit the `failing` input.
    pub(crate) fn shrinker_for(
        &self,
        known: Option<&InputSpec>,
        failing: &CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<BoxedShrinker<Self>> {
        if let Ok(validators) = &self.validators
            && self.jury.reference(0, cancel)?.is_some()
            && let Some((spec, input)) =
                self.read_by_some_spec(known, &failing.text, validators, cancel)?
            && is_worth_shrinking(failing, &spec)
        {
            return Ok(Box::new(SpecShrinker {
                shrinking: Shrinking::new(spec.spec.clone(), input),
                spec,
                validators: validators.clone(),
                settings: failing.settings.clone(),
            }));
        }
        Ok(Box::new(Resampler::new(self.generators.clone(), failing)))
    }

    fn read_by_some_spec(
        &self,
        known: Option<&InputSpec>,
        failing: &Content,
        validators: &Validators,
        cancel: Cancel<'_>,
    ) -> Result<Option<(InputSpec, Input)>> {
        if failing.len() <= MOST_INPUT_BYTES as u64
            && let Some(spec) = known
            && let Ok(input) = spec.spec.read(&failing.to_bytes()?)
        {
            return Ok(Some((spec.clone(), input)));
        }
        let Some(spec) = self.infer(validators, Some(failing), cancel)? else {
            return Ok(None);
        };
        let input = spec.spec.read(&failing.to_bytes()?).ok();
        Ok(input.map(|input| (spec, input)))
    }
}

/// A sample is small, and is certainly legal. It is not given up for a smaller
/// input that may not be. An earlier counterexample has been shrunk already.
fn is_worth_shrinking(failing: &CustomInput, spec: &InputSpec) -> bool {
    let is_small = matches!(failing.origin, Origin::Sample(_) | Origin::Remembered);
    !is_small || spec.source != SpecSource::Examples
}

impl Shrinker<CustomInput, CustomTest> for SpecShrinker {
    fn propose(&mut self, cancel: Cancel<'_>) -> Result<Option<CustomInput>> {
        loop {
            cancel.check()?;
            let proposal = match self.shrinking.step() {
                Step::Proposal(input) => {
                    self.spec
                        .present(input, None, &self.validators, &self.settings)
                }
                Step::Skipped => continue,
                Step::Finished => return Ok(None),
            };
            if self.validators.allow(&proposal, cancel)? {
                return Ok(Some(proposal));
            }
        }
    }

    fn accept(&mut self, _test: &CustomTest, _failing_case: Option<usize>) {
        self.shrinking.accept();
    }
}
