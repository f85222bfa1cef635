//! Jailbreak's own files in a problem package: its statement, its validators
//! and a right solution.

mod statement;

use std::ops::RangeInclusive;

use jailbreak_fuzz::dataset::{Dataset, Draft, Publishable};
use jailbreak_gen::Dice;
use jailbreak_harness::{Cancel, Result};
use jailbreak_package::write::{OutputCheck, PackageFile, ProblemFiles, ScoredGroup, fill};
use jailbreak_package::{Group, Markup};

use super::recipe::package_sample;
use crate::constraints::Constraints;
use crate::problem::Jailbreak;
use crate::test_file::TestFile;

impl Publishable for Jailbreak {
    type Constraints = Constraints;

    fn recorded_constraints(&self) -> Constraints {
        self.constraints.clone()
    }

    fn seed_for(set_seed: u64, name: &str) -> u64 {
        Dice::new(set_seed, name).bits()
    }

    fn confirmed(&self, test: TestFile, _: Cancel<'_>) -> Result<TestFile> {
        test.confirm()?;
        Ok(test)
    }

    fn samples(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<TestFile>>> {
        Ok(vec![package_sample(&self.constraints, seed, cancel)?])
    }

    fn scored(group: &Group<Self>, markup: Markup) -> ScoredGroup<'_> {
        let constraints = &group.constraints.constraints;
        ScoredGroup {
            name: &group.name,
            points: group.points,
            description: statement::describe_group(constraints, markup),
            validator_flags: validator_flags(constraints),
        }
    }

    fn problem_files(
        dataset: &Dataset<'_, Self>,
        samples: &[TestFile],
        markup: Markup,
    ) -> Result<ProblemFiles> {
        let constraints = &dataset.problem().constraints;
        Ok(ProblemFiles {
            name: "Jailbreak".into(),
            credits: "The jury of BAPC 2013",
            source: "Benelux Algorithm Programming Contest 2013, problem J",
            identity: format!("jailbreak{}", constraints.flags()),
            statement: statement::text(dataset, &samples[0], markup),
            solution_slides: include_str!("solution.tex"),
            input_validator: Some(input_validator(constraints)),
            answer_validator: Some(include_str!("validate_answer.py")),
            validators: Vec::new(),
            output_check: OutputCheck::Tokens(Vec::new()),
            accepted: Some(PackageFile::new(
                "textbook.cpp",
                include_str!("textbook.cpp"),
            )),
        })
    }
}

/// The validator, with `constraints` as the defaults of its flags.
fn input_validator(constraints: &Constraints) -> String {
    let pockets = if constraints.pockets { "True" } else { "False" };
    let values = [
        ("CASES_VALUE", constraints.cases.to_string()),
        ("HEIGHTS_VALUE", span(&constraints.heights())),
        ("WIDTHS_VALUE", span(&constraints.widths())),
        ("POCKETS_ALLOWED_VALUE", pockets.into()),
    ];
    fill(include_str!("validate_input.py"), &values)
}

fn validator_flags(constraints: &Constraints) -> Vec<String> {
    let mut flags = vec![
        format!("--heights={}", span(&constraints.heights())),
        format!("--widths={}", span(&constraints.widths())),
        format!("--cases={}", constraints.cases),
    ];
    if !constraints.pockets {
        flags.push("--no-pockets".into());
    }
    flags
}

fn span(range: &RangeInclusive<usize>) -> String {
    format!("{}-{}", range.start(), range.end())
}
