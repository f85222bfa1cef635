//! What a package holds of a user's problem: its samples, a statement to
//! complete, its validators and its checker.

use jailbreak_files::digest::sha256;
use jailbreak_fuzz::dataset::{Dataset, Draft, DraftKind, Publishable, Purpose};
use jailbreak_harness::{Cancel, Error, Result, Test, Verdict};
use jailbreak_package::manifest::OtherProblem;
use jailbreak_package::problem::comparison;
use jailbreak_package::write::statement::{code, code_block, scoring_section};
use jailbreak_package::write::{ProblemFiles, ScoredGroup};
use jailbreak_package::{Group, Markup, Subtask};
use jailbreak_spec::{GROUP_FLAG, Scale, Spec, Style, Theme, validator_script};

use super::inputs::Source;
use super::version::ProblemVersion;
use crate::test::{CustomTest, Origin};

const NAME: &str = "Untitled";
const UNKNOWN: &str = "Unknown";
const SAMPLE: &str = "sample";

const TASK: &str = "Describe the task here.";
const INPUT: &str = "Describe the input here.";
const OUTPUT: &str = "Describe the output here.";
const SLIDES: &str =
    "\\begin{frame}\n  \\frametitle{\\problemtitle}\n  Describe the solution here.\n\\end{frame}\n";

impl Publishable for ProblemVersion {
    type Constraints = Subtask;

    fn recorded_constraints(&self) -> Subtask {
        self.subtask.clone()
    }

    fn other_problem(&self) -> Option<OtherProblem> {
        let jury = &self.whole.jury;
        Some(OtherProblem {
            has_checker: jury.rules.needs_checker(),
            comparison: comparison::to_flags(jury.parts.settings.token_rules),
        })
    }

    fn spec_text(&self) -> Option<String> {
        self.written_spec().map(|written| written.spec.to_string())
    }

    fn seed_for(set_seed: u64, name: &str) -> u64 {
        let digest = sha256(format!("{set_seed} {name}").as_bytes());
        u64::from_str_radix(&digest[..16], 16).expect("a digest is in hexadecimal")
    }

    /// The references must agree, each with the others and with itself.
    fn confirmed(&self, test: CustomTest, cancel: Cancel<'_>) -> Result<CustomTest> {
        self.whole
            .ensure_fair(&test, Verdict::WrongAnswer, cancel)?;
        test.tidied()
    }

    fn samples(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<CustomTest>>> {
        let own = self.own_samples()?;
        if !own.is_empty() {
            return Ok(own);
        }
        let source = match self.spec() {
            Some(_) => Source::ThemeIfLegal(Theme::new(Scale::Tiny, Style::Ties)),
            None => Source::Generators(0),
        };
        let seed = Self::seed_for(seed, SAMPLE);
        let test = self.make_test(source, seed, cancel)?;
        let test = test.ok_or_else(|| self.lack_of_tests())?;
        let purpose = Purpose::Recipe("a generated sample".into());
        Ok(vec![Draft::ready(SAMPLE.into(), purpose, seed, test)])
    }

    fn scored(group: &Group<Self>, markup: Markup) -> ScoredGroup<'_> {
        let lines = group.constraints.subtask.constraints.iter();
        let constraints: Vec<String> = lines.map(|line| code(line, markup)).collect();
        let description = match &constraints[..] {
            [] => "no further constraints.".into(),
            _ => constraints.join(", ") + ".",
        };
        ScoredGroup {
            name: &group.name,
            points: group.points,
            description,
            validator_flags: vec![format!("{GROUP_FLAG}{}", group.name)],
        }
    }

    fn problem_files(
        dataset: &Dataset<'_, Self>,
        samples: &[CustomTest],
        markup: Markup,
    ) -> Result<ProblemFiles> {
        let problem = dataset.problem();
        let jury = &problem.whole.jury;
        let settings = &jury.parts.settings;
        let validators = problem
            .whole
            .validators
            .as_ref()
            .map_err(Error::duplicate)?;
        if problem.written_spec().is_none() && !validators.has_programs() {
            return Err(Error::broken(
                "a package needs a validator; give --spec or --validator",
            ));
        }
        let statement = statement(dataset, samples, markup);
        let sample = &samples[0];
        Ok(ProblemFiles {
            name: NAME.into(),
            credits: UNKNOWN,
            source: UNKNOWN,
            identity: [
                &problem.spec_text().unwrap_or_default(),
                sample.input().text(),
                sample.answer().text(),
            ]
            .concat(),
            statement,
            solution_slides: SLIDES,
            input_validator: input_validator(dataset),
            answer_validator: None,
            validators: validators.packaged(settings)?,
            output_check: jury.rules.packaged(settings)?,
            accepted: None,
        })
    }
}

impl ProblemVersion {
    /// Those of the problem's samples that this version allows. With a written
    /// spec they get the spacing that its validator asks for.
    pub(super) fn own_samples(&self) -> Result<Vec<Draft<CustomTest>>> {
        let mut drafts = Vec::new();
        for test in &self.whole.tests {
            let Origin::Sample(_) = test.input.origin else {
                continue;
            };
            let mut test = test.clone();
            if let Some(written) = self.written_spec() {
                let Ok(input) = written.read_input(&test.input.text)? else {
                    continue;
                };
                let mut is_exact = true;
                written
                    .spec
                    .list_violations(&test.input.text.to_bytes()?, |_| is_exact = false);
                if !is_exact {
                    test.input.text = input.to_bytes().into();
                }
            }
            let purpose = Purpose::Recipe("a sample".into());
            drafts.push(Draft::ready(SAMPLE.into(), purpose, 0, test).with_kind(DraftKind::Sample));
        }
        Ok(drafts)
    }
}

fn input_validator(dataset: &Dataset<'_, ProblemVersion>) -> Option<String> {
    let groups = dataset.rules.groups.iter();
    let groups: Vec<(&str, &Spec)> = groups
        .filter_map(|group| {
            Some((
                group.name.as_str(),
                &*group.constraints.written_spec()?.spec,
            ))
        })
        .collect();
    Some(validator_script(
        &dataset.problem().written_spec()?.spec,
        &groups,
    ))
}

/// It has all that is known, and says what the setter has to add. The tools for
/// LaTeX add the samples themselves.
fn statement(
    dataset: &Dataset<'_, ProblemVersion>,
    samples: &[CustomTest],
    markup: Markup,
) -> String {
    let mut text = match markup {
        Markup::Latex => format!("\\problemname{{{NAME}}}\n\n{TASK}\n"),
        Markup::Markdown => format!("# {NAME}\n\n{TASK}\n"),
    };
    let input = match dataset.problem().spec_text() {
        Some(spec) => code_block(&spec, markup),
        None => format!("{INPUT}\n"),
    };
    text += &section("Input", &input, markup);
    text += &section("Output", &format!("{OUTPUT}\n"), markup);
    text += &scoring_section(&dataset.scored_groups(markup), markup);
    for sample in samples.iter().filter(|_| markup == Markup::Markdown) {
        text += &section(
            "Sample input",
            &code_block(sample.input().text(), markup),
            markup,
        );
        text += &section(
            "Sample output",
            &code_block(sample.answer().text(), markup),
            markup,
        );
    }
    text
}

fn section(title: &str, body: &str, markup: Markup) -> String {
    match markup {
        Markup::Latex => format!("\n\\section*{{{title}}}\n\n{body}"),
        Markup::Markdown => format!("\n## {title}\n\n{body}"),
    }
}
