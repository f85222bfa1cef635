//! What a problem says of an output: its tests, their answers, and its limits.

use std::sync::Arc;

use jailbreak_files::input;
use jailbreak_harness::{
    Cancel, ChosenLimits, Content, Error, Program, Result, RunOptions, Test, Verdict,
};
use jailbreak_package::problem::{ProblemParts, ProgramFile, StoredInput, StoredTest};

use crate::answer::Answer;
use crate::builder::{Builder, Settings};
use crate::checker::OutputRules;
use crate::references::References;
use crate::test::{CustomInput, CustomTest, Origin};
use crate::{generator, messages, text_file};

/// A brute force may be too slow for a sample of more bytes than this.
const SMALL_SAMPLE: usize = 10_000;

/// No problem has this for a right output.
const NONSENSE: &str = "nonsense -7 @ nonsense\n";

pub struct Jury {
    pub(crate) parts: ProblemParts,
    pub(crate) builder: Builder,
    pub(crate) rules: Arc<OutputRules>,
    references: References,
}

impl Jury {
    /// Builds the checker. A reference is built only when one is needed.
    pub fn new(parts: ProblemParts, settings: Settings, cancel: Cancel<'_>) -> Result<Self> {
        let builder = Builder::new(&parts, settings);
        Ok(Self {
            rules: Arc::new(OutputRules::build(&parts, &builder, cancel)?),
            references: References::new(&parts.references),
            builder,
            parts,
        })
    }

    pub fn parts(&self) -> &ProblemParts {
        &self.parts
    }

    /// Builds one of the problem's own solutions.
    pub fn build_submission(&self, file: &ProgramFile, cancel: Cancel<'_>) -> Result<Program> {
        self.builder.program(file, cancel)
    }

    /// Whether a checker has given some test only part of its points.
    pub fn has_given_scores(&self) -> bool {
        self.rules.has_given_score()
    }

    /// A warning, if there is a checker and it seems to accept any output for
    /// `test`.
    pub fn doubt_about_checker(&self, test: &dyn Test, cancel: Cancel<'_>) -> Option<String> {
        let checker = self.rules.checker_name()?;
        let accepts = matches!(test.check(&NONSENSE.into(), cancel), Ok(None));
        accepts.then(|| {
            format!(
                "the checker {checker} accepts nonsense, so a pass may mean \
                 little; it must reject an output by its exit status"
            )
        })
    }

    /// The `stated` limits of the problem, as they apply to `program`.
    pub fn limits_for(&self, stated: ChosenLimits, program: &Program) -> ChosenLimits {
        self.parts
            .limits
            .for_language(stated, program.executable.language)
    }

    /// The reference answers a test that has no answer file.
    pub fn load(&self, stored: &StoredTest, cancel: Cancel<'_>) -> Result<CustomTest> {
        let input = self.read_input(stored, cancel)?;
        self.complete(input, stored, cancel)
    }

    pub fn read_input(&self, stored: &StoredTest, cancel: Cancel<'_>) -> Result<CustomInput> {
        let text = match &stored.input {
            StoredInput::File(path) => text_file::read(path)?,
            StoredInput::Printed(file) => {
                generator::print(&self.builder.tool(file, cancel)?, None, cancel)?
            }
            StoredInput::Empty => Content::default(),
        };
        let origin = if stored.is_sample {
            Origin::Sample(stored.name())
        } else {
            Origin::Stored(stored.name())
        };
        Ok(CustomInput {
            text,
            origin,
            settings: stored.settings.clone(),
        })
    }

    /// Gives `input`, which was read for `stored`, its answer.
    pub(crate) fn complete(
        &self,
        input: CustomInput,
        stored: &StoredTest,
        cancel: Cancel<'_>,
    ) -> Result<CustomTest> {
        let Some(path) = &stored.answer else {
            return self.answer(input, cancel);
        };
        Ok(CustomTest {
            input,
            answer: Some(text_file::read(path)?.into()),
            answer_file: Some(input::name(path)),
            rules: self.rules.clone(),
        })
    }

    /// Has the reference answer `input`, and the checker accept that.
    pub(crate) fn answer(&self, input: CustomInput, cancel: Cancel<'_>) -> Result<CustomTest> {
        let reference = self.reference_for(&input, cancel)?;
        let run = reference.call(&[], &input.text, RunOptions::warm_if_passing(cancel))?;
        if !run.passed() {
            return Err(blame_reference(
                &reference,
                &messages::failure(&run),
                &input,
            ));
        }
        let test = self.test_with(input, Some(Answer::from_run(reference, run)));
        self.rules.ensure_answer_is_accepted(&test, cancel)?;
        Ok(test)
    }

    pub(crate) fn test_with(&self, input: CustomInput, answer: Option<Answer>) -> CustomTest {
        CustomTest {
            input,
            answer,
            answer_file: None,
            rules: self.rules.clone(),
        }
    }

    pub(crate) fn reference_for(
        &self,
        input: &CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Arc<Program>> {
        self.reference(0, cancel)?
            .ok_or_else(|| self.lack_of_reference(input))
    }

    /// The reference with this `index` among those that build here and pass the
    /// samples.
    pub(crate) fn reference(
        &self,
        index: usize,
        cancel: Cancel<'_>,
    ) -> Result<Option<Arc<Program>>> {
        self.references.get(index, |file| {
            let program = self.builder.tool(file, cancel)?;
            self.try_on_samples(&program, cancel)?;
            Ok(program)
        })
    }

    /// All of those, each built when it is reached.
    pub(crate) fn references(
        &self,
        cancel: Cancel<'_>,
    ) -> impl Iterator<Item = Result<Arc<Program>>> {
        (0..).map_while(move |index| self.reference(index, cancel).transpose())
    }

    /// Up to `count` usable references, built as solutions are.
    pub fn right_solutions(&self, count: usize, cancel: Cancel<'_>) -> Result<Vec<Program>> {
        for reference in self.references(cancel).take(count) {
            reference?;
        }
        let files = self.references.usable_files().into_iter().take(count);
        files
            .map(|file| self.build_submission(&file, cancel))
            .collect()
    }

    /// The errors of the references that were tried and are at fault. One in a
    /// language that is not installed is not.
    pub(crate) fn faulty_references(&self) -> Vec<Arc<Error>> {
        let mut refused = self.references.refused();
        refused.retain(|error| !error.is_about_language());
        refused
    }

    fn lack_of_reference(&self, input: &CustomInput) -> Error {
        if let Some(error) = self.faulty_references().first() {
            return error.duplicate();
        }
        let cause = match self.references.refused().first() {
            Some(error) => format!(", since none can run here ({error})"),
            None => String::new(),
        };
        Error::broken(format!(
            "there is no reference to answer {}{cause}; name a right solution \
             with --reference",
            input.origin
        ))
    }

    fn try_on_samples(&self, reference: &Program, cancel: Cancel<'_>) -> Result<()> {
        let samples = self.parts.tests.iter();
        let mut samples: Vec<&StoredTest> = samples
            .filter(|test| test.is_sample && test.answer.is_some())
            .collect();
        samples.sort_by_cached_key(|sample| Some(sample.path()?.metadata().ok()?.len()));
        for sample in samples {
            let test = self.load(sample, cancel)?;
            let run = reference.run(&test, cancel.into())?;
            match run.verdict {
                Verdict::Pass => {}
                Verdict::TimeLimit if test.size() > SMALL_SAMPLE => break,
                Verdict::WrongAnswer => return Err(contradiction(reference, &test, &run.detail)),
                _ => {
                    return Err(blame_reference(
                        reference,
                        &messages::failure(&run),
                        &test.input,
                    ));
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn blame_reference(reference: &Program, action: &str, input: &CustomInput) -> Error {
    let name = reference.name();
    let message = format!("the reference {name} {action} on {}", input.origin);
    Error::broken_on(&input.text, message)
}

/// The error for a `reference` whose output for `test` does not go with the
/// answer file, as `detail` says.
pub(crate) fn contradiction(reference: &Program, test: &CustomTest, detail: &str) -> Error {
    let name = reference.name();
    let file = test.answer_file.as_deref().unwrap_or_default();
    let advice = advice_on_disagreement(test);
    let message = format!(
        "the reference {name} contradicts {file}, the answer to {}: {detail}. \
         {advice}",
        test.input.origin
    );
    Error::broken_on(&test.input.text, message)
}

/// A sentence on two outputs for `test` that should both be right, and do not
/// agree.
pub(crate) fn advice_on_disagreement(test: &CustomTest) -> &'static str {
    if test.compares_tokens() {
        "One of them is wrong, or the problem may need a checker or --tolerance"
    } else {
        "One of them is wrong, or the checker is"
    }
}
