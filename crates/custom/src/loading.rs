//! Building the programs of a problem, and reading its tests.

use std::sync::{Arc, OnceLock};

use jailbreak_harness::{
    Cancel, ChosenLimits, Content, Error, InputRequest, Problem, Result, Test, parallel,
};
use jailbreak_package::problem::{ProblemParts, StoredTest};

use crate::builder::{Builder, Settings};
use crate::capacity::Capacity;
use crate::generator::Generators;
use crate::inference::{Inference, Inferrer};
use crate::input_spec::{InputSpec, SpecSource};
use crate::jury::Jury;
use crate::problem::CustomProblem;
use crate::spec_generator::SpecGenerator;
use crate::test::{CustomTest, Origin};
use crate::validator::Validators;

/// What a problem is loaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Search,
    /// Only given files are tried, so a spec is needed only if one fails.
    GivenFiles,
    /// Its inputs are kept or counted, so each must be known to be legal. They
    /// can be made with no reference.
    Setting,
}

impl CustomProblem {
    /// Builds all its programs, picks a reference, and reads its tests.
    /// `replaced` and `note` are as for [`Jury::own_limits`].
    pub fn load(
        parts: &ProblemParts,
        settings: &Settings,
        purpose: Purpose,
        replaced: ChosenLimits,
        note: &dyn Fn(String),
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        // The programs take long to build, so a mistake in this is found first.
        parts.spec.as_deref().map(InputSpec::read).transpose()?;
        let builder = Builder::new(parts, settings.clone());
        let (jury, (generators, validators)) = rayon::join(
            || jury_with_reference(parts.clone(), settings.clone(), cancel),
            || {
                rayon::join(
                    || Generators::build(parts, &builder, cancel),
                    || Validators::build(parts, settings.clone(), cancel),
                )
            },
        );
        cancel.check()?;
        let mut problem = Self {
            jury: jury?,
            tests: Vec::new(),
            own_limits: ChosenLimits::default(),
            replaced_limits: replaced,
            generators: Arc::new(generators?),
            validators: validators.map(Arc::new),
            spec_generator: None,
            capacity: Capacity::default(),
            warnings: parts.warnings.clone(),
            inference_failure: OnceLock::new(),
            reference_failure: OnceLock::new(),
            suspect_input: OnceLock::new(),
        };
        problem.tests = parallel::try_map(&parts.tests, |stored| {
            problem.load_own(stored, purpose, cancel)
        })?;
        problem.try_spec_on_samples()?;
        problem.spec_generator = match purpose {
            Purpose::Search => problem.spec_generator(purpose, cancel)?,
            Purpose::GivenFiles => None,
            Purpose::Setting => problem.verified_spec_generator(cancel)?,
        };
        if purpose != Purpose::Setting || problem.has_reference() {
            problem.try_reference_and_checker(cancel)?;
        }
        // Times on the samples alone say nothing of the inputs that a spec makes.
        if problem.spec().is_some() && parts.tests.iter().all(|test| test.is_sample) {
            problem.jury.parts.limits.time_rule = None;
        }
        problem.own_limits = problem.jury.own_limits(replaced, note, cancel)?;
        Ok(problem)
    }

    fn try_reference_and_checker(&mut self, cancel: Cancel<'_>) -> Result<()> {
        self.ensure_reference_prints(cancel)?;
        if self.checker_name().is_some()
            && let Some(test) = self.example(cancel)?
        {
            self.warnings
                .extend(self.jury.doubt_about_checker(&test, cancel));
        }
        Ok(())
    }

    /// A test with an answer file is trusted until a program fails it.
    fn load_own(
        &self,
        stored: &StoredTest,
        purpose: Purpose,
        cancel: Cancel<'_>,
    ) -> Result<CustomTest> {
        let input = self.jury.read_input(stored, cancel)?;
        if stored.answer.is_none() && !stored.is_sample {
            self.ensure_legal(&input, cancel)?;
        }
        if stored.answer.is_none() && purpose == Purpose::Setting && !self.has_reference() {
            return Ok(self.jury.test_with(input, None));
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
        if given.answer.is_none() {
            let unanswered = self.jury.test_with(input.clone(), None);
            return Ok(self.answer_if_able(input, cancel)?.unwrap_or(unanswered));
        }
        let test = self.jury.complete(input, given, cancel)?;
        self.ensure_references_agree(&test, 1, cancel)?;
        Ok(test)
    }

    /// A spec may have narrower bounds than the samples, to suit a brute force.
    /// With another layout, all its inputs would be illegal.
    fn try_spec_on_samples(&mut self) -> Result<()> {
        let Some(written) = self.written_spec().cloned() else {
            return Ok(());
        };
        let name = written.name();
        let mut warning = None;
        for CustomTest { input, .. } in &self.tests {
            let Origin::Sample(sample) = &input.origin else {
                continue;
            };
            let text = input.text.to_bytes()?;
            if let Err(violation) = written.spec.check_layout(&text) {
                let message = format!("{name} does not fit the sample {sample}: {violation}");
                return Err(Error::broken(message));
            }
            if let Err(violation) = written.spec.read(&text) {
                warning.get_or_insert(format!(
                    "{name} is too narrow for the sample {sample}: {violation}"
                ));
            }
        }
        self.warnings.extend(warning);
        Ok(())
    }

    /// Fails unless there is some source of inputs that are known to be legal.
    fn verified_spec_generator(&self, cancel: Cancel<'_>) -> Result<Option<Arc<SpecGenerator>>> {
        self.validators.as_ref().map_err(Error::duplicate)?;
        let generator = self.spec_generator(Purpose::Setting, cancel)?;
        let generator = generator.filter(|each| each.spec.source != SpecSource::Examples);
        if generator.is_some() || !self.generators.all.is_empty() {
            return Ok(generator);
        }
        let cause = match self.inference_failure.get() {
            Some(reason) => format!("no spec could be inferred, because {reason}"),
            None => "nothing says which inputs are legal".into(),
        };
        Err(Error::broken(format!(
            "{cause}; give --spec or --generator. `jailbreak infer` drafts a \
             spec from samples"
        )))
    }

    fn spec_generator(
        &self,
        purpose: Purpose,
        cancel: Cancel<'_>,
    ) -> Result<Option<Arc<SpecGenerator>>> {
        let validators = match &self.validators {
            Ok(validators) => validators,
            Err(error) if self.jury.parts.spec.is_some() => return Err(error.duplicate()),
            Err(_) => return Ok(None),
        };
        let spec = match &validators.spec {
            Some(written) => written.clone(),
            None if !self.needs_inferred_spec(purpose, cancel)? => return Ok(None),
            None => match self.infer(validators, None, cancel)? {
                Some(inferred) => inferred,
                None => return Ok(None),
            },
        };
        let settings = self.generators.settings.clone();
        let generator = SpecGenerator::new(spec, validators.clone(), settings, &self.own_inputs());
        Ok(Some(generator.into()))
    }

    /// With a generator and no validator, the generator's own inputs are better
    /// than unverified ones that look like them.
    fn needs_inferred_spec(&self, purpose: Purpose, cancel: Cancel<'_>) -> Result<bool> {
        let has_validator = !self.validator_names().is_empty();
        let is_of_use = match purpose {
            Purpose::Setting => has_validator,
            _ => (self.generators.all.is_empty() || has_validator) && self.has_reference(),
        };
        Ok(is_of_use && !self.rejects_all_samples(cancel)?)
    }

    pub fn has_reference(&self) -> bool {
        self.reference_name().is_some()
    }

    /// `failing` is a further example. If no spec fits, that becomes a warning.
    pub(crate) fn infer(
        &self,
        validators: &Validators,
        failing: Option<&Content>,
        cancel: Cancel<'_>,
    ) -> Result<Option<InputSpec>> {
        let inferrer = Inferrer {
            validators,
            generators: &self.generators,
            cache: self.jury.builder.settings.cache.as_ref(),
        };
        match inferrer.infer(self.own_inputs(), failing, cancel)? {
            Inference::Found(spec) => Ok(Some(spec)),
            Inference::Failed(reason) => {
                self.inference_failure.get_or_init(|| reason);
                Ok(None)
            }
        }
    }

    pub(crate) fn own_inputs(&self) -> Vec<Content> {
        self.tests.iter().map(Test::input).collect()
    }

    /// A test such as a search would have at this `number`, if it gets an
    /// answer.
    pub(crate) fn generated_test(
        &self,
        number: usize,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        let input = match self.turn(
            self.spec_generator.as_deref(),
            InputRequest {
                seed: 0,
                number,
                size_limit: usize::MAX,
            },
        ) {
            (Some(spec), own) => spec.input(own, cancel)?,
            (None, own) => Some(self.generators.input(own.seed, own.number, cancel)?),
        };
        let test = input
            .map(|input| self.answer_proposed(input, cancel))
            .transpose()?;
        Ok(test.flatten().filter(Test::has_answer))
    }

    /// One answer may be empty. With no answer file to try the reference on,
    /// only many empty answers show that it prints nothing.
    fn ensure_reference_prints(&self, cancel: Cancel<'_>) -> Result<()> {
        const INPUTS: usize = 32;
        if !self.can_generate() || self.tests.iter().any(|test| test.answer_file.is_some()) {
            return Ok(());
        }
        let mut answered = 0;
        for number in 0..INPUTS {
            let Some(test) = self.generated_test(number, cancel)? else {
                continue;
            };
            if !test.answer().text().trim_ascii().is_empty() {
                return Ok(());
            }
            answered += 1;
        }
        if answered == 0 {
            return Ok(());
        }
        let name = self.reference_name().unwrap_or_default();
        Err(Error::broken(format!(
            "the reference {name} prints nothing on any of {answered} inputs; it \
             must print to standard output"
        )))
    }

    /// Some test of the problem.
    fn example(&self, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        if self.tests.is_empty() && self.can_generate() {
            return self.generated_test(0, cancel);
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
