//! An input of a user's problem, and a test that is made of one.

use std::fmt;
use std::sync::Arc;

use jailbreak_harness::{Cancel, Content, Described, Legality, Mismatch, Result, Test};
use jailbreak_package::problem::TestSettings;
use jailbreak_spec::{Coverage, Scale, Span};

use crate::answer::Answer;
use crate::capacity::Bulk;
use crate::checker::OutputRules;
use crate::text_file::MOST_MEGABYTES;

#[derive(Clone, Debug)]
pub struct CustomInput {
    pub text: Content,
    pub origin: Origin,
    pub(crate) settings: Arc<TestSettings>,
}

/// Where an input is from. It displays as a noun phrase.
#[derive(Clone, Debug)]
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
    /// A spec has generated it, or has shrunk another input to it.
    Spec(Arc<SpecOrigin>),
    /// An input that was made, and failed, in an earlier command.
    Remembered,
}

/// What is known of an input that a spec has made.
#[derive(Debug)]
pub struct SpecOrigin {
    pub legality: Legality,
    pub coverage: Coverage,
    /// `None` for one that was shrunk or mutated.
    pub scale: Option<Scale>,
    pub(crate) bulk: Bulk,
}

impl CustomInput {
    /// `None` unless a spec made it.
    pub(crate) fn spec_origin(&self) -> Option<&SpecOrigin> {
        match &self.origin {
            Origin::Spec(made) => Some(made),
            _ => None,
        }
    }
}

impl SpecOrigin {
    pub fn is_maximum(&self) -> bool {
        self.scale >= Some(Scale::OneMaximum)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample(name) => write!(f, "the sample {name}"),
            Self::Stored(name) | Self::Given(name) => f.write_str(name),
            Self::Generated { generator, seed } => {
                write!(f, "the input from {generator} with seed {seed}")
            }
            Self::Spec(made) => {
                let sizes: Vec<String> = made.coverage.sizes().map(Span::to_string).collect();
                match &sizes[..] {
                    [] => f.write_str("a generated input"),
                    _ => write!(f, "a generated input with {}", sizes.join(", ")),
                }
            }
            Self::Remembered => f.write_str("an earlier counterexample"),
        }
    }
}

#[derive(Clone)]
pub struct CustomTest {
    pub input: CustomInput,
    /// `None` if the reference could not manage the input.
    pub(crate) answer: Option<Answer>,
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

    /// With an answer that has no space at the end of a line, and LF after the
    /// last, unless that could matter. A package's tools warn of both.
    pub(crate) fn tidied(mut self) -> Result<Self> {
        if !self.compares_tokens() || self.input.settings.token_rules.compares_space {
            return Ok(self);
        }
        let answer = self.answer().to_bytes()?;
        let mut tidy = Vec::with_capacity(answer.len());
        for line in answer
            .trim_ascii_end()
            .split_inclusive(|&byte| byte == b'\n')
        {
            tidy.extend(line.trim_ascii_end());
            tidy.push(b'\n');
        }
        self.answer = Some(Content::from(tidy).into());
        Ok(self)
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
        let answer = self.answer.as_ref().map(Answer::text);
        answer.cloned().unwrap_or_default()
    }

    fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    fn revise_answer(&self, cancel: Cancel<'_>) -> Result<bool> {
        match &self.answer {
            Some(answer) => answer.revise(&self.input.text, cancel),
            None => Ok(false),
        }
    }

    /// The input's layout may not be known, so its size is in bytes.
    fn case_sizes(&self) -> Vec<usize> {
        vec![self.input.text.len() as usize]
    }

    fn check(&self, output: &Content, cancel: Cancel<'_>) -> Result<Option<Mismatch>> {
        if !self.has_answer() {
            return Ok(None);
        }
        self.rules.check(self, output, cancel)
    }

    fn output_megabytes(&self) -> u64 {
        let answer = self.answer.as_ref().map(Answer::text);
        answer.map_or(MOST_MEGABYTES, |answer| self.rules.output_megabytes(answer))
    }
}
