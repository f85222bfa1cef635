//! Inferring a spec from a problem's inputs, with its validators to probe.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use jailbreak_harness::{Budget, Cache, Cancel, Content, Result, parallel};
use jailbreak_package::problem::{Checking, ProblemParts, TestSettings};
use jailbreak_spec::{Inferred, NoSpec, Spec, Validator};

use crate::builder::Settings;
use crate::generator::Generators;
use crate::input_spec::{InputSpec, SpecSource};
use crate::jury::Jury;
use crate::test::{CustomInput, Origin};
use crate::validator::Validators;

/// The smallest examples are used, up to so many bytes in all.
const EXAMPLE_BYTES: u64 = 16 << 20;

/// So many inputs from the generators are examples.
const GENERATED_EXAMPLES: usize = 48;

/// After this long, the spec has what probing has found so far.
const PROBING_TIME: Duration = Duration::from_secs(30);

/// The files in an entry of the cache, of which it has one.
const CACHED: [(&str, SpecSource); 3] = [
    ("partly-probed.spec", SpecSource::PartlyProbed),
    ("probed.spec", SpecSource::Probed),
    ("examples.spec", SpecSource::Examples),
];

pub enum Inference {
    Found(InputSpec),
    Failed(NoSpec),
}

pub(crate) struct Inferrer<'a> {
    pub validators: &'a Validators,
    pub generators: &'a Generators,
    pub cache: Option<&'a Cache>,
}

/// The spec that fits the tests of `parts` and what its generators print. It
/// needs no reference.
pub fn infer_spec(
    parts: &ProblemParts,
    settings: &Settings,
    cancel: Cancel<'_>,
) -> Result<Inference> {
    let parts = ProblemParts {
        checking: Checking::Tokens,
        spec: None,
        ..parts.clone()
    };
    let jury = Jury::new(parts, settings.clone(), cancel)?;
    let validators = Validators::build(&jury.parts, settings.clone(), cancel)?;
    let inputs: Vec<CustomInput> =
        parallel::try_map(&jury.parts.tests, |test| jury.read_input(test, cancel))?;
    let samples = inputs
        .iter()
        .filter(|input| matches!(input.origin, Origin::Sample(_)));
    for sample in samples {
        validators.ensure_accepted(sample, cancel)?;
    }
    let inferrer = Inferrer {
        validators: &validators,
        generators: &Generators::build(&jury.parts, &jury.builder, cancel)?,
        cache: settings.cache.as_ref(),
    };
    inferrer.infer(
        inputs.into_iter().map(|input| input.text).collect(),
        None,
        cancel,
    )
}

impl Inferrer<'_> {
    /// `required` is an example however large it is.
    pub fn infer(
        &self,
        mut examples: Vec<Content>,
        required: Option<&Content>,
        cancel: Cancel<'_>,
    ) -> Result<Inference> {
        examples.extend(self.generated_examples(cancel)?);
        examples.sort_by_key(Content::len);
        let mut bytes = 0;
        let within_limit = examples.iter().take_while(|example| {
            bytes += example.len();
            bytes <= EXAMPLE_BYTES
        });
        examples.truncate(within_limit.count().max(1));
        examples.extend(required.cloned());
        if examples.iter().map(Content::len).sum::<u64>()
            > jailbreak_spec::MOST_EXAMPLE_BYTES as u64
        {
            return Ok(Inference::Failed(NoSpec::TooLarge));
        }

        let key = self.cache_key(&examples)?;
        if let Some(spec) = self.cached(&key) {
            return Ok(Inference::Found(spec));
        }
        let inference = self.infer_afresh(&examples, cancel)?;
        if let (Inference::Found(found), Some(cache)) = (&inference, self.cache) {
            cache.put(&key, |folder| {
                let mut own = CACHED.iter().filter(|(_, source)| *source == found.source);
                own.try_for_each(|(name, _)| fs::write(folder.join(name), found.spec.to_string()))
            });
        }
        Ok(inference)
    }

    /// One that the validators reject is left for the search to report.
    fn generated_examples(&self, cancel: Cancel<'_>) -> Result<Vec<Content>> {
        let count = if self.generators.all.is_empty() {
            0
        } else {
            GENERATED_EXAMPLES
        };
        parallel::try_filter_map(0..count, |number| {
            let input = self.generators.input(0, number, cancel)?;
            Ok(self.validators.allow(&input, cancel)?.then_some(input.text))
        })
    }

    fn infer_afresh(&self, examples: &[Content], cancel: Cancel<'_>) -> Result<Inference> {
        let texts: Vec<Vec<u8>> = examples
            .iter()
            .map(Content::to_bytes)
            .collect::<Result<_, _>>()?;
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
        let mut probing = Probing {
            validators: self.validators,
            settings: &self.generators.settings,
            budget: Budget::new(PROBING_TIME),
            cancel,
            outcome: Ok(()),
        };
        let inferred = if self.validators.names().is_empty() {
            jailbreak_spec::infer(&texts, None)
        } else {
            jailbreak_spec::infer(&texts, Some(&mut probing))
        };
        let ran_out = probing.budget.is_spent();
        probing.outcome?;
        cancel.check()?;
        Ok(match inferred {
            Ok(Inferred { spec, is_probed }) => Inference::Found(InputSpec {
                spec: spec.into(),
                source: match (is_probed, ran_out) {
                    (false, _) => SpecSource::Examples,
                    (true, false) => SpecSource::Probed,
                    (true, true) => SpecSource::PartlyProbed,
                },
            }),
            Err(reason) => Inference::Failed(reason),
        })
    }

    fn cache_key(&self, examples: &[Content]) -> Result<String> {
        let digests: Vec<u64> = examples
            .iter()
            .map(|example| Ok(example.digest()?))
            .collect::<Result<_>>()?;
        let validators = self.validators.identity(&self.generators.settings);
        Ok(format!(
            "spec {} {digests:?} {validators}",
            env!("CARGO_PKG_VERSION")
        ))
    }

    fn cached(&self, key: &str) -> Option<InputSpec> {
        let folder = self.cache?.get(key)?;
        CACHED.into_iter().find_map(|(name, source)| {
            let text = fs::read_to_string(folder.join(name)).ok()?;
            Some(InputSpec {
                spec: Spec::parse_unproven(&text).ok()?.into(),
                source,
            })
        })
    }
}

struct Probing<'a> {
    validators: &'a Validators,
    settings: &'a Arc<TestSettings>,
    budget: Budget<'a>,
    cancel: Cancel<'a>,
    /// The error that stopped it, if one did.
    outcome: Result<()>,
}

impl Validator for Probing<'_> {
    fn accepts(&mut self, text: &[u8]) -> bool {
        let probe = CustomInput {
            text: text.to_vec().into(),
            origin: Origin::Given("a probe".into()),
            settings: self.settings.clone(),
        };
        let answer = self.cancel.until(
            || self.budget.is_spent(),
            |cancel| self.validators.allow(&probe, cancel),
        );
        let is_legal = matches!(answer, Ok(Some(true)));
        self.outcome = answer.map(drop);
        is_legal
    }

    fn must_stop(&self) -> bool {
        self.outcome.is_err() || self.budget.is_spent() || self.cancel.0()
    }
}
