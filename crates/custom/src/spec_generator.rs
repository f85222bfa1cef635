//! The inputs that a spec gives a search. The validators are a filter on them,
//! since they may have rules that the spec lacks.

use std::collections::HashMap;
use std::sync::Arc;

use jailbreak_harness::{Cancel, Content, InputRequest, Lock, Result};
use jailbreak_package::problem::TestSettings;
use jailbreak_spec::Scale::{self, AllMaximum, Large, Medium, OneMaximum, Small, Tiny};
use jailbreak_spec::{Input, Theme};

use crate::input_spec::InputSpec;
use crate::test::CustomInput;
use crate::validator::Validators;

/// Every search starts with these, however short it is. They rise, so that a
/// slow reference shows its limit on a small input.
const OPENING: [Scale; 12] = [
    Tiny, Tiny, Small, Tiny, Medium, Tiny, Small, Medium, Medium, Large, OneMaximum, AllMaximum,
];

/// Then these repeat. A medium input finds a given mistake three times as often
/// as a tiny one, but a brute force may not answer it.
const CYCLE: [Scale; 8] = [Tiny, Small, Medium, Tiny, Small, Tiny, Medium, Tiny];

/// One input in so many is instead the next of [`RARE`], which take far longer.
const RARE_INTERVAL: usize = 24;
const RARE: [Scale; 6] = [Large, OneMaximum, Large, AllMaximum, Large, OneMaximum];

/// When a fresh input is rejected, so many mutants are tried in its place.
const MUTANTS: u64 = 3;

// Mutants are made of the latest so many legal inputs of up to so many values.
const POOL_INPUTS: usize = 64;
const POOL_VALUES: usize = 2000;

/// How many changes are tried in a variation of an example.
const VARIATION_STEPS: u64 = 40;

pub(crate) struct SpecGenerator {
    pub spec: InputSpec,
    validators: Arc<Validators>,
    settings: Arc<TestSettings>,
    examples: Vec<Arc<Input>>,
    record: Lock<Record>,
}

#[derive(Default)]
struct Record {
    /// The first request that gave each digest.
    numbers: HashMap<u64, usize>,
    pool: Vec<Arc<Input>>,
    /// How many inputs have been put in the pool.
    pooled: usize,
    rejected: u64,
    /// The greatest scale of an input that the validators have accepted, and of
    /// one that they have rejected.
    most_accepted: Option<Scale>,
    most_rejected: Option<Scale>,
}

impl SpecGenerator {
    /// `examples` are legal inputs.
    pub fn new(
        spec: InputSpec,
        validators: Arc<Validators>,
        settings: Arc<TestSettings>,
        examples: &[Content],
    ) -> Self {
        let mut record = Record::default();
        for example in examples.iter().filter(|example| example.is_in_memory()) {
            if let Ok(input) = spec.spec.read(example.text().as_bytes()) {
                record.add_to_pool(input);
            }
        }
        Self {
            spec,
            validators,
            settings,
            examples: record.pool.clone(),
            record: Lock::new(record),
        }
    }

    /// One for a narrower `spec`, with the same validators.
    pub fn with_spec(&self, spec: InputSpec, examples: &[Content]) -> Self {
        Self::new(
            spec,
            self.validators.clone(),
            self.settings.clone(),
            examples,
        )
    }

    /// How many of its inputs the validators have rejected.
    pub fn rejected(&self) -> u64 {
        self.record.lock().rejected
    }

    /// Whether they have rejected every input with all sizes at their maximum.
    pub fn lacks_maximum(&self) -> bool {
        let record = self.record.lock();
        record.most_rejected == Some(AllMaximum) && record.most_accepted < Some(AllMaximum)
    }

    /// The themes that only some specs have a use for.
    pub fn own_themes(&self) -> &'static [Theme] {
        if self.spec.spec.has_weighted_graph() {
            &[Theme::FAN]
        } else {
            &[]
        }
    }

    /// How many inputs every search tries.
    pub fn opening_length(&self) -> usize {
        OPENING.len() + self.own_themes().len()
    }

    /// Its own themes come straight after the [`OPENING`].
    fn theme_of(&self, number: usize) -> Theme {
        let later = number.checked_sub(OPENING.len());
        let own = later.and_then(|index| self.own_themes().get(index));
        own.copied().unwrap_or(scale_of(number).into())
    }

    /// As [`Self::input`], unless another request has given the same input.
    pub fn fresh_input(
        &self,
        request: InputRequest,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let Some(input) = self.input(request, cancel)? else {
            return Ok(None);
        };
        let digest = input.text.digest()?;
        let mut record = self.record.lock();
        let first_request = *record.numbers.entry(digest).or_insert(request.number);
        Ok((first_request == request.number).then_some(input))
    }

    /// A legal input, if it finds one.
    pub fn input(&self, request: InputRequest, cancel: Cancel<'_>) -> Result<Option<CustomInput>> {
        let spec = &self.spec.spec;
        let seed = request.file_seed();
        let theme = self.theme_of(request.number);
        if let Some(input) = spec.generate(seed, theme)
            && let Some(legal) = self.filter(input, Some(theme.scale), cancel)?
        {
            return Ok(Some(legal));
        }
        for attempt in 0..MUTANTS {
            let seed = seed.wrapping_mul(MUTANTS).wrapping_add(attempt);
            let parent = self.record.lock().pick(seed);
            if let Some(mutant) = parent.and_then(|parent| spec.mutate(&parent, seed))
                && let Some(legal) = self.filter(mutant, None, cancel)?
            {
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// A legal input of this `theme`, if it finds one. Unlike [`Self::input`],
    /// this and the next two do not depend on what was made before.
    pub fn themed(
        &self,
        seed: u64,
        theme: Theme,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        self.first_legal(seed, theme, None, cancel)
    }

    /// The same, with about `most_values` at most if that is given. The input then
    /// counts as having no scale.
    pub fn first_legal(
        &self,
        seed: u64,
        theme: Theme,
        most_values: Option<usize>,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let scale = most_values.is_none().then_some(theme.scale);
        let most_values = most_values.unwrap_or(theme.scale.most_values());
        for attempt in 0..tries_at(theme.scale) {
            cancel.check()?;
            let seed = subseed(seed, attempt);
            if let Some(input) = self.spec.spec.generate_up_to(seed, theme, most_values)
                && let Some(legal) = self.filter(input, scale, cancel)?
            {
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// An example, or else a tiny input, after a series of small changes that the
    /// validators accept. It serves where they reject most fresh inputs.
    pub fn variation(&self, seed: u64, cancel: Cancel<'_>) -> Result<Option<CustomInput>> {
        let example = (seed as usize).checked_rem(self.examples.len());
        let start = match example {
            Some(index) => Some(Input::clone(&self.examples[index])),
            None => self
                .themed(seed, Tiny.into(), cancel)?
                .and_then(|tiny| self.read(&tiny)),
        };
        let Some(mut current) = start else {
            return Ok(None);
        };
        let mut varied = None;
        for step in 0..VARIATION_STEPS {
            let mutant = self.spec.spec.mutate(&current, subseed(seed, step));
            // Deletions are the changes that a strict validator accepts most.
            if let Some(mutant) = mutant.filter(|mutant| mutant.values() >= current.values())
                && let Some(legal) = self.filter(mutant.clone(), None, cancel)?
            {
                current = mutant;
                varied = Some(legal);
            }
        }
        Ok(varied)
    }

    /// `input` with a change that may alter the time that it takes.
    pub fn reshaped(
        &self,
        input: &CustomInput,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let reshaped = self
            .read(input)
            .and_then(|input| self.spec.spec.reshape(&input, seed));
        reshaped.map_or(Ok(None), |input| self.filter(input, None, cancel))
    }

    /// `None` unless `input` meets the spec.
    pub fn read(&self, input: &CustomInput) -> Option<Input> {
        self.spec.read_input(&input.text).ok()?.ok()
    }

    /// `None` unless the validators accept `input`.
    pub fn filter(
        &self,
        input: Input,
        scale: Option<Scale>,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let presented = self
            .spec
            .present(&input, scale, &self.validators, &self.settings);
        let is_legal = self.validators.allow(&presented, cancel)?;
        let mut record = self.record.lock();
        if is_legal {
            record.most_accepted = record.most_accepted.max(scale);
            record.add_to_pool(input);
        } else {
            record.most_rejected = record.most_rejected.max(scale);
            record.rejected += 1;
        }
        Ok(is_legal.then_some(presented))
    }
}

impl Record {
    fn add_to_pool(&mut self, input: Input) {
        if input.values() > POOL_VALUES {
            return;
        }
        match self.pool.get_mut(self.pooled % POOL_INPUTS) {
            Some(oldest) => *oldest = input.into(),
            None => self.pool.push(input.into()),
        }
        self.pooled += 1;
    }

    /// The larger of two, since the inputs that pass a strict validator tend to
    /// be the trivial ones.
    fn pick(&self, seed: u64) -> Option<Arc<Input>> {
        let first = (seed as usize).checked_rem(self.pool.len())?;
        let pair =
            [first, (first + self.pool.len() / 2) % self.pool.len()].map(|index| &self.pool[index]);
        pair.into_iter().max_by_key(|input| input.values()).cloned()
    }
}

/// How many fresh inputs can be offered to the validators in a moment.
fn tries_at(scale: Scale) -> u64 {
    match scale {
        Scale::Minimum | Tiny | Small => 24,
        Medium => 8,
        Large | OneMaximum | AllMaximum => 2,
    }
}

/// One of many seeds that are made from `seed`.
pub(crate) fn subseed(seed: u64, number: u64) -> u64 {
    /// It is odd, and spreads nearby numbers over the whole range.
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    seed.wrapping_mul(GOLDEN_RATIO).wrapping_add(number)
}

pub(crate) fn scale_of(number: usize) -> Scale {
    let Some(later) = number.checked_sub(OPENING.len()) else {
        return OPENING[number];
    };
    if later % RARE_INTERVAL == RARE_INTERVAL - 1 {
        RARE[later / RARE_INTERVAL % RARE.len()]
    } else {
        CYCLE[later % CYCLE.len()]
    }
}
