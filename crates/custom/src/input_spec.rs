//! A problem's spec, and how far it can be trusted.

use std::io;
use std::path::Path;
use std::sync::Arc;

use jailbreak_files::input;
use jailbreak_harness::layout::display_width;
use jailbreak_harness::text::visible;
use jailbreak_harness::{Content, Error, Legality, Result};
use jailbreak_package::problem::TestSettings;
use jailbreak_spec::{Input, MOST_INPUT_BYTES, Scale, Spec, SpecError, Violation};

use crate::capacity::Bulk;
use crate::test::{CustomInput, Origin, SpecOrigin};
use crate::text_file;
use crate::validator::Validators;

#[derive(Clone)]
pub struct InputSpec {
    pub spec: Arc<Spec>,
    pub source: SpecSource,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpecSource {
    /// The file that has this name.
    Written(String),
    /// It was inferred from examples, and widened by probing the validators.
    Probed,
    /// The same, but probing ran out of time.
    PartlyProbed,
    /// It was inferred from examples alone.
    Examples,
}

impl InputSpec {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = input::read(path, 1).map_err(|error| Error::broken(format!("{error:#}")))?;
        let bytes = text_file::clean(bytes.into())?.to_bytes()?;
        let name = input::name(path);
        match Spec::parse(&String::from_utf8_lossy(&bytes)) {
            Ok(spec) => Ok(Self {
                spec: spec.into(),
                source: SpecSource::Written(name),
            }),
            Err(error) => Err(Error::broken(format!("{name}:{error}{}", excerpt(&error)))),
        }
    }

    /// `text` as the spec reads it, or its first violation.
    pub(crate) fn read_input(&self, text: &Content) -> io::Result<Result<Input, Violation>> {
        Ok(self.spec.read(&text.slice(0, MOST_INPUT_BYTES as u64 + 1)?))
    }

    /// A phrase that names it and its reason, if it rejects `text`.
    pub(crate) fn rejection(&self, text: &Content) -> io::Result<Option<String>> {
        let violation = self.read_input(text)?.err();
        Ok(violation.map(|violation| format!("{} rejects it: {violation}", self.name())))
    }

    /// As a noun phrase.
    pub fn name(&self) -> &str {
        match &self.source {
            SpecSource::Written(name) => name,
            _ => "an inferred spec",
        }
    }

    pub fn warning(&self) -> Option<String> {
        (self.source == SpecSource::PartlyProbed).then(|| {
            "probing the validator ran out of time, so the inferred bounds may \
             be too narrow; --no-cache tries again"
                .into()
        })
    }

    /// `input`, which this spec has made, as an input of the problem. If the
    /// problem has validators, it must pass them before it is used.
    pub(crate) fn present(
        &self,
        input: &Input,
        scale: Option<Scale>,
        validators: &Validators,
        settings: &Arc<TestSettings>,
    ) -> CustomInput {
        let legality = match self.source {
            SpecSource::Examples => Legality::Inferred,
            SpecSource::Written(_) if validators.names().is_empty() => Legality::Spec,
            _ => Legality::Validator,
        };
        let bulk = Bulk {
            values: input.values() as u64,
            magnitude: input.magnitude(),
        };
        let made = SpecOrigin {
            legality,
            coverage: self.spec.coverage(input),
            scale,
            bulk,
        };
        CustomInput {
            text: input.to_bytes().into(),
            origin: Origin::Spec(made.into()),
            settings: settings.clone(),
        }
    }
}

/// The line of `error`, with a mark under its column. A long line is left out.
fn excerpt(error: &SpecError) -> String {
    const MOST_CHARACTERS: usize = 200;
    let line = error.line_text.replace('\t', " ");
    if line.trim().is_empty() || line.chars().count() > MOST_CHARACTERS {
        return String::new();
    }
    let before: String = line.chars().take(error.column - 1).collect();
    let indent = display_width(&visible(&before));
    format!("\n  {}\n  {:indent$}^", visible(&line), "")
}
