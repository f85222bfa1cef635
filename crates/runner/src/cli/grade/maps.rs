//! Grading tests of Jailbreak against its catalogue of known faults.

use anyhow::Result;
use jailbreak_batch::shell::runnable;
use jailbreak_builtin::faults::Fault;
use jailbreak_builtin::grading::command_to_catch;
use jailbreak_builtin::{Coverage, Jailbreak};
use jailbreak_core::{Skipped, contest};
use jailbreak_files::input;
use jailbreak_fuzz::grade::Target;
use jailbreak_gen::Size;
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::counted;
use serde_json::{Value, json};

use super::flags::Flags;
use super::grading::GradedSet;
use super::json::describe_target;
use super::scorecard::{Reportable, Scorecard};
use super::text::not_caught;
use super::verdict::score;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::terminal::{self, coverage, progress, unexposed};
use crate::cli::test_set::{self, Found, Rules, TestPaths, test};

pub fn grade(flags: &Flags, found: Found) -> Result<Exit> {
    anyhow::ensure!(
        flags.accepted.is_empty(),
        "--accepted is for another problem; Jailbreak has its known faults"
    );
    let groups = flags.constraints.read_groups()?;
    let tests: Vec<&TestPaths> = found.tests.iter().collect();
    let rules = flags
        .constraints
        .rules_for_tests(&tests, &flags.paths, groups.as_ref())?;
    ThreadArgs::default().start_pool()?;
    let programs = flags.limits.build_all(&flags.program, found.set()?)?;

    let spinner = progress::spinner("grading");
    let versions = test_set::versions(&rules);
    let mut graded = GradedSet::new(&tests, &versions, &programs);
    graded.doubts.extend(test_set::why_no_known_faults(&rules));
    for paths in tests {
        spinner.set_message(format!("grading {}", input::name(&paths.input)));
        add_file(&mut graded, &rules, paths, |file, skipped| {
            spinner.suspend(|| terminal::note_skipped(file, skipped));
        })?;
    }
    spinner.set_message("looking for files that expose the faults that were not caught");
    graded.find_misses()?;
    drop(spinner);
    super::report(flags, graded, &programs, found.doubts)
}

/// `skipped` is given any text that the reader skips in the file.
fn add_file(
    graded: &mut GradedSet<'_, Jailbreak>,
    rules: &Rules,
    paths: &TestPaths,
    skipped: impl Fn(&str, &Skipped),
) -> Result<()> {
    let (saved, answer_errors) = test::read(paths, skipped)?;
    graded.answer_files += paths.answers.len();
    graded.answer_errors.extend(answer_errors);

    let most_cases = rules.constraints_of(paths).cases;
    // Cases are often gathered in one long file, which can stand for several of
    // the contest's.
    if saved.test.maps.len() <= most_cases || most_cases == contest::MAX_CASES {
        return graded.add_test(paths, &saved);
    }
    graded.doubts.push(format!(
        "{}: skipped it, since it has more than {}",
        input::name(&paths.input),
        counted(most_cases, "case")
    ));
    Ok(())
}

impl Reportable for Jailbreak {
    const LISTS_CATCHES: bool = true;

    fn describe_constraints(&self) -> String {
        self.constraints().to_string()
    }

    fn describe_coverage(coverage: &Coverage) -> String {
        coverage::describe(coverage)
    }

    fn describe_misses(scorecard: &Scorecard<'_, Self>) -> String {
        let mut lines = Vec::new();
        for miss in &scorecard.misses {
            let Some(command) = command_to_catch(miss, scorecard.grade.problem.constraints())
            else {
                continue;
            };
            let fault = miss.fault;
            lines.extend([
                not_caught(fault.name()),
                format!("  it {}\n", fault.description),
                format!("  to catch it, add {}:\n", fault.needs),
                format!("    {}\n", runnable(command)),
            ]);
        }
        lines.concat()
    }

    fn describe_unexposed(faults: &[&'static Fault]) -> String {
        unexposed::describe(faults)
    }

    fn scores(scorecard: &Scorecard<'_, Self>) -> Vec<String> {
        let unexposed = scorecard.unexposed().len();
        let which = if unexposed > 0 {
            " that can be exposed"
        } else {
            ""
        };
        let score = score(&scorecard.grade.faults, unexposed, "known fault");
        Vec::from_iter(score.map(|score| score + which))
    }

    /// It keeps to the sizes that both the constraints and the contest allow.
    fn constrain_search(&self, search: Replay) -> Replay {
        let size = self.constraints().contest_sizes();
        let size = size.filter(|size| *size != Size::default());
        search.flag("size", size.map(|size| size.to_string()))
    }

    fn complete_json(scorecard: &Scorecard<'_, Self>, object: &mut Value) {
        let faults = scorecard.grade.faults.iter();
        object["faults"] = faults
            .map(|fault| describe_fault(scorecard, fault))
            .collect();
        object["coverage"] = json!(scorecard.coverage);
    }
}

fn describe_fault(scorecard: &Scorecard<'_, Jailbreak>, target: &Target<&'static Fault>) -> Value {
    let fault = target.solution;
    let miss = scorecard.miss_of(&fault);
    let example = match miss {
        Some(miss) => command_to_catch(miss, scorecard.grade.problem.constraints()),
        None => Some(fault.example_command()),
    };
    let mut object = describe_target(scorecard, fault.name(), target.caught.as_ref());
    object["exposable"] = json!(miss.is_none_or(|miss| miss.remedy.is_some()));
    object["description"] = json!(fault.description);
    object["needs"] = json!(fault.needs);
    object["example"] = json!(example);
    object
}
