//! The inputs that a hunt starts from, and how it changes them.

use jailbreak_fuzz::hunt::Huntable;
use jailbreak_harness::{Cancel, Result};
use jailbreak_spec::{Scale, Style, Theme};

use super::inputs::Source;
use super::version::ProblemVersion;
use crate::test::{CustomInput, CustomTest, Origin};

/// The styles that most often decide a running time. The climb reaches the
/// others.
const STYLES: [Style; 9] = [
    Style::Uniform,
    Style::Greatest,
    Style::Ascending,
    Style::Descending,
    Style::Crossed,
    Style::Ties,
    Style::Extremes,
    Style::Least,
    Style::Varied,
];

/// The family of a problem's own generators.
const GENERATORS: &str = "generators";

/// The largest of so many inputs from the generators is taken.
const GENERATED: usize = 8;

/// Validators may reject every input of the greatest size.
const SCALES: [Scale; 4] = [Scale::AllMaximum, Scale::Large, Scale::Medium, Scale::Small];

impl Huntable for ProblemVersion {
    fn families(&self) -> Vec<&'static str> {
        let styles = STYLES.iter().filter(|_| self.spec().is_some());
        let generators = self.whole.generators.all.first().map(|_| GENERATORS);
        styles.map(Into::into).chain(generators).collect()
    }

    fn baseline_family(&self) -> &'static str {
        self.spec().map_or(GENERATORS, |_| Style::Uniform.into())
    }

    fn largest_case(
        &self,
        family: &str,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        let input = match family.parse() {
            Ok(style) => self.largest_in_style(style, seed, cancel)?,
            Err(_) => self.largest_generated(seed, cancel)?,
        };
        self.to_time(input, cancel)
    }

    /// An input that no spec reads gives way to another from the generators.
    fn mutate(
        &self,
        case: &CustomTest,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        let mut input = match &self.spec_generator {
            Some(spec) => spec.reshaped(&case.input, seed, cancel)?,
            None => None,
        };
        if input.is_none() && matches!(case.input.origin, Origin::Generated { .. }) {
            input = self.largest_generated(seed, cancel)?;
        }
        self.to_time(input, cancel)
    }
}

impl ProblemVersion {
    fn largest_in_style(
        &self,
        style: Style,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        for scale in SCALES {
            let input = self.make_input(Source::Theme(Theme::new(scale, style)), seed, cancel)?;
            if input.is_some() {
                return Ok(input);
            }
        }
        self.make_input(
            Source::ThemeIfLegal(Theme::new(Scale::Tiny, style)),
            seed,
            cancel,
        )
    }

    fn largest_generated(&self, seed: u64, cancel: Cancel<'_>) -> Result<Option<CustomInput>> {
        let mut inputs = Vec::new();
        for turn in 0..GENERATED.max(self.whole.generators.all.len()) {
            inputs.extend(self.make_input(Source::Generators(turn), seed, cancel)?);
        }
        Ok(inputs.into_iter().max_by_key(|input| input.text.len()))
    }

    /// A hunt needs no answer, but it checks one if a reference can give it.
    fn to_time(
        &self,
        input: Option<CustomInput>,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomTest>> {
        match input {
            Some(input) if self.whole.has_reference() => self.whole.answer_if_able(input, cancel),
            other => Ok(other.map(|input| self.whole.jury.test_with(input, None))),
        }
    }
}
