//! Running a user's generators, and noticing one that repeats itself.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use jailbreak_harness::{Cancel, Content, Error, Lock, Program, Result, RunOptions, parallel};
use jailbreak_package::problem::{ProblemParts, TestSettings};

use crate::builder::Builder;
use crate::test::{CustomInput, Origin};
use crate::{messages, text_file};

/// A generator is constant if it prints the same input for this many seeds.
const SEEDS_FOR_CONSTANT: u32 = 32;

/// Each time that so many more inputs have equalled the one before, the
/// generator is tested for taking its seed from the clock.
const ECHOES_FOR_A_TEST: u32 = 16;

const ADVICE: &str = "seed its random numbers from its first argument";

/// The generators of a problem, which take turns.
pub(crate) struct Generators {
    pub all: Vec<Generator>,
    pub settings: Arc<TestSettings>,
}

impl Generators {
    pub fn build(parts: &ProblemParts, builder: &Builder, cancel: Cancel<'_>) -> Result<Self> {
        let all = parallel::try_map(&parts.generators, |file| {
            Generator::new(builder.tool(file, cancel)?, cancel)
        })?;
        Ok(Self {
            all,
            settings: parts.settings.clone(),
        })
    }

    /// Input `number` of the search that has `seed`, unless another number has
    /// given the same input. There must be a generator.
    pub fn fresh_input(
        &self,
        seed: u64,
        number: usize,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let (generator, seed) = self.turn(seed, number);
        let input = generator.input(seed, &self.settings, cancel)?;
        let is_fresh = generator.record(seed, &input.text, cancel)?;
        Ok(is_fresh.then_some(input))
    }

    /// As [`Self::fresh_input`], whether or not the input is a repeat.
    pub fn input(&self, seed: u64, number: usize, cancel: Cancel<'_>) -> Result<CustomInput> {
        let (generator, seed) = self.turn(seed, number);
        generator.input(seed, &self.settings, cancel)
    }

    /// The search with seed 0 gives each generator 1, 2, 3 and so on, as a
    /// shell loop would. Every seed fits a 32-bit `int`.
    fn turn(&self, search_seed: u64, number: usize) -> (&Generator, u32) {
        /// Spreads nearby seeds over the whole range.
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        const RANGE: u32 = 1 << 30;
        let offset = (search_seed.wrapping_mul(GOLDEN_RATIO) >> 32) as u32 % RANGE;
        let round = (number / self.all.len()) as u32 % RANGE;
        (&self.all[number % self.all.len()], offset + round + 1)
    }
}

pub(crate) struct Generator {
    program: Program,
    /// The digest of its input for seed 1.
    first: u64,
    made: Lock<Made>,
}

/// What a generator has printed in searches.
#[derive(Default)]
struct Made {
    /// The first seed that gave each digest.
    seeds: HashMap<u64, u32>,
    count: u32,
    latest: u64,
    /// How many inputs equalled the one before.
    echoes: u32,
}

impl Generator {
    /// Fails if `program` always prints the same input.
    pub fn new(program: Program, cancel: Cancel<'_>) -> Result<Self> {
        let first = print(&program, Some(1), cancel)?;
        for seed in 2..=SEEDS_FOR_CONSTANT {
            if print(&program, Some(seed), cancel)? != first {
                return Ok(Self {
                    program,
                    first: first.digest()?,
                    made: Lock::default(),
                });
            }
        }
        let name = program.name();
        if first.is_empty() {
            let message =
                format!("the generator {name} prints nothing; it must print to standard output");
            return Err(Error::broken(message));
        }
        let message = format!(
            "the generator {name} repeats itself: it prints the same input for \
             every seed from 1 to {SEEDS_FOR_CONSTANT}; {ADVICE}"
        );
        Err(Error::broken_on(&first, message))
    }

    pub fn name(&self) -> &str {
        self.program.name()
    }

    /// The user's headers and modules that it is built from.
    pub fn dependencies(&self) -> impl Iterator<Item = &Path> {
        self.program
            .executable
            .dependencies
            .iter()
            .map(AsRef::as_ref)
    }

    fn input(
        &self,
        seed: u32,
        settings: &Arc<TestSettings>,
        cancel: Cancel<'_>,
    ) -> Result<CustomInput> {
        Ok(CustomInput {
            text: print(&self.program, Some(seed), cancel)?,
            origin: Origin::Generated {
                generator: self.name().into(),
                seed,
            },
            settings: settings.clone(),
        })
    }

    /// Whether no other seed has given `input`.
    ///
    /// Repeats are natural where there are few legal inputs. They are an error
    /// if they come in runs and the same seed gives different inputs, as with
    /// `srand(time(0))`.
    fn record(&self, seed: u32, input: &Content, cancel: Cancel<'_>) -> Result<bool> {
        let own = input.digest()?;
        let mut made = self.made.lock();
        let is_echo = made.latest == own;
        made.latest = own;
        made.count += 1;
        made.echoes += u32::from(is_echo);
        let is_fresh = *made.seeds.entry(own).or_insert(seed) == seed;
        let is_suspect = is_echo
            && made.echoes.is_multiple_of(ECHOES_FOR_A_TEST)
            && made.echoes > made.count / 2;
        drop(made);

        if is_suspect && print(&self.program, Some(1), cancel)?.digest()? != self.first {
            let message = format!(
                "the generator {} repeats itself: it prints the same input \
                 many times in a row, as if it were seeded from the clock; \
                 {ADVICE}",
                self.name()
            );
            return Err(Error::broken_on(input, message));
        }
        Ok(is_fresh)
    }
}

/// What the generator `program` prints, given `seed` if it takes one.
pub(crate) fn print(program: &Program, seed: Option<u32>, cancel: Cancel<'_>) -> Result<Content> {
    let argument = seed.map(|seed| seed.to_string().into());
    let run = program.call(
        argument.as_slice(),
        &Content::default(),
        RunOptions::warm_if_passing(cancel),
    )?;
    if !run.passed() {
        let name = program.name();
        let failure = messages::failure(&run);
        let with_seed = seed
            .map(|seed| format!(" with seed {seed}"))
            .unwrap_or_default();
        return Err(Error::broken(format!(
            "the generator {name} {failure}{with_seed}"
        )));
    }
    Ok(text_file::clean(run.output)?)
}
