//! Legal inputs that depend on a seed alone, and not on the order in which they
//! are made.

use jailbreak_harness::{Cancel, Content, Error, InputRequest, Result, Test};
use jailbreak_spec::{Scale, Style, Theme};

use super::version::ProblemVersion;
use crate::answering::Crashes;
use crate::spec_generator::scale_of;
use crate::test::{CustomInput, CustomTest, Origin};

/// Where one input is to come from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// The spec, with exactly this theme.
    Theme(Theme),
    /// The same, or else any input that the validators accept.
    ThemeIfLegal(Theme),
    /// The generators, at this turn of theirs.
    Generators(usize),
}

/// The inputs of `gen`.
pub struct Series {
    pub problem: ProblemVersion,
    pub seed: u64,
    /// With none, the scales are mixed as in a search.
    pub scale: Option<Scale>,
    pub style: Option<Style>,
}

impl Series {
    /// Inputs are counted from 1.
    pub fn input(&self, number: u64, cancel: Cancel<'_>) -> Result<CustomInput> {
        let request = InputRequest {
            seed: self.seed,
            number: number as usize - 1,
            size_limit: usize::MAX,
        };
        let spec = self.problem.spec_generator.as_deref();
        let style = self.style.unwrap_or(Style::Varied);
        let (source, seed) = match self.problem.whole.turn(spec, request) {
            _ if self.scale.is_some() || self.style.is_some() => {
                spec.ok_or_else(|| Error::broken("--scale and --style need a spec"))?;
                let scale = self.scale.unwrap_or(scale_of(request.number));
                (Source::Theme(Theme::new(scale, style)), request.file_seed())
            }
            (Some(_), own) => (
                Source::ThemeIfLegal(scale_of(own.number).into()),
                own.file_seed(),
            ),
            (None, own) => (Source::Generators(own.number), self.seed),
        };
        self.problem
            .make_input(source, seed, cancel)?
            .ok_or_else(|| no_legal_input(number))
    }

    /// The same input with its answer. Fails if the reference cannot give one.
    pub fn test(&self, number: u64, cancel: Cancel<'_>) -> Result<CustomTest> {
        let input = self.input(number, cancel)?;
        self.problem.whole.jury.answer(input, cancel)?.tidied()
    }
}

pub(super) fn no_legal_input(case: u64) -> Error {
    Error::broken(format!(
        "no legal input was found for case {case}: too few meet the spec and the \
         validators"
    ))
}

impl ProblemVersion {
    /// `None` if it finds no legal one.
    pub(super) fn make_input(
        &self,
        source: Source,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        match (source, &self.spec_generator) {
            (Source::Generators(turn), _) => {
                let input = self.whole.generators.input(seed, turn, cancel)?;
                self.whole.ensure_legal(&input, cancel)?;
                Ok(self.is_in_subtask(&input).then_some(input))
            }
            (_, None) => Ok(None),
            (Source::Theme(theme), Some(spec)) => spec.themed(seed, theme, cancel),
            (Source::ThemeIfLegal(theme), Some(spec)) => match spec.themed(seed, theme, cancel)? {
                None => spec.variation(seed, cancel),
                themed => Ok(themed),
            },
        }
    }

    /// `None` unless there is also an answer. A large input is kept on disk.
    pub(super) fn make_test(
        &self,
        source: Source,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        let Some(mut input) = self.make_input(source, seed, cancel)? else {
            return Ok(None);
        };
        if !matches!(input.origin, Origin::Spec(_)) {
            return self.whole.jury.answer(input, cancel).map(Some);
        }
        let on_disk = Content::collect(input.text.open()?)?;
        input.text = on_disk;
        Ok(self
            .whole
            .try_to_answer(input, Crashes::Blamed, cancel)?
            .filter(Test::has_answer))
    }

    /// For each size, a theme in which only that one is at its maximum. There
    /// are none unless there are several sizes.
    pub(super) fn lopsided_themes(&self) -> Vec<Theme> {
        let sizes = self.spec().map_or(0, |spec| spec.spec.size_names().len());
        let themes = (0..sizes).filter(|_| sizes > 1).map(|index| Theme {
            only_size: Some(index),
            ..Scale::OneMaximum.into()
        });
        themes.collect()
    }
}
