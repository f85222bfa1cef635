//! An input of a user's problem, and a test that is made of one.

use std::fmt;
use std::sync::Arc;

use jailbreak_harness::{Cancel, Content, Described, Mismatch, Result, Test};
use jailbreak_package::problem::TestSettings;

use crate::checker::OutputRules;

#[derive(Clone, Debug)]
pub struct CustomInput {
    pub text: Content,
    pub origin: Origin,
    pub(crate) settings: Arc<TestSettings>,
}

/// Where an input is from. It displays as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample(String),
    /// Any other of the problem's own tests.
    Stored(String),
    /// A file that the user asked to have tried.
    Given(String),
    Generated {
        generator: String,
        seed: u32,
    },
    /// A generated input that failed in an earlier command.
    Remembered,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample(name) => write!(f, "the sample {name}"),
            Self::Stored(name) | Self::Given(name) => f.write_str(name),
            Self::Generated { generator, seed } => {
                write!(f, "the input from {generator} with seed {seed}")
            }
            Self::Remembered => f.write_str("an earlier counterexample"),
        }
    }
}

#[derive(Clone)]
pub struct CustomTest {
    pub input: CustomInput,
    pub(crate) answer: Content,
    /// The name of the file that the answer is from, unless the reference gave
    /// it.
    pub(crate) answer_file: Option<String>,
    pub(crate) rules: Arc<OutputRules>,
}

impl CustomTest {
    /// It is described by its origin.
    pub fn described(self) -> Described<Self> {
        let description = self.input.origin.to_string();
        Described::new(self, description)
    }

    /// Whether an output is compared with the answer, with no checker.
    pub fn compares_tokens(&self) -> bool {
        self.rules.compares_tokens()
    }
}

impl PartialEq for CustomTest {
    fn eq(&self, other: &Self) -> bool {
        self.input.text == other.input.text
    }
}

impl Test for CustomTest {
    fn input(&self) -> Content {
        self.input.text.clone()
    }

    fn answer(&self) -> Content {
        self.answer.clone()
    }

    /// Nothing is known of the input's layout, so its size is in bytes.
    fn case_sizes(&self) -> Vec<usize> {
        vec![self.input.text.len() as usize]
    }

    fn check(&self, output: &Content, cancel: Cancel<'_>) -> Result<Option<Mismatch>> {
        self.rules.check(self, output, cancel)
    }

    fn output_megabytes(&self) -> u64 {
        self.rules.output_megabytes(&self.answer)
    }
}
