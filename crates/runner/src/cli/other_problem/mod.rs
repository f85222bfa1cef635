//! The steps that `gen`, `validate`, `dataset`, `grade` and `hunt` share when the
//! problem is not Jailbreak.

mod faults;
pub mod text;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use jailbreak_batch::interrupt;
use jailbreak_custom::setting::{ProblemVersion, narrowed};
use jailbreak_custom::{CustomProblem, InputSpec, Purpose, Settings};
use jailbreak_files::input;
use jailbreak_harness::{ChosenLimits, Error, Program};
use jailbreak_package::problem::{ProblemParts, enclosing_package};
use jailbreak_package::{Format, Rules, Subtask};
use jailbreak_spec::Coverage;
use serde_json::{Value, json};

pub use self::faults::{RightSolutions, doubt_about_inputs, doubt_about_mutants};
use crate::cli::flags::{ConstraintArgs, LimitArgs, SourceArgs};
use crate::cli::terminal::{self, excerpt, progress};
use crate::cli::test_set::{Found, TestPaths};

/// The parts of the problem that the tests `found` are for, unless that is
/// Jailbreak. They need no flag if they are in a set that `dataset` wrote, or in
/// a package with a spec.
pub fn parts_for(
    found: &Found,
    source: &SourceArgs,
    constraints: &ConstraintArgs,
) -> Result<Option<ProblemParts>> {
    let folder = own_folder(found)?;
    if let Some(folder) = &folder {
        ensure!(
            !constraints.is_about_maps(),
            "--size, --cases and --no-pockets are for Jailbreak, and {} is for another problem",
            input::name(folder)
        );
    }
    let is_other = folder.is_some() || source.is_given();
    is_other
        .then(|| source.parts(folder.as_deref()))
        .transpose()
}

fn own_folder(found: &Found) -> Result<Option<PathBuf>> {
    let mut memberships = found.tests.iter().flat_map(|test| &test.membership);
    if memberships.any(|membership| membership.set.subtasks.is_some()) {
        return Ok(found.set()?.map(|set| set.folder.clone()));
    }
    let package = found
        .tests
        .first()
        .and_then(|test| enclosing_package(&test.input));
    Ok(package.filter(|folder| folder.join(Format::SPEC_FILE).is_file()))
}

/// The groups of `--groups`, or else those of the set that the tests `found`
/// are in, which are under the paths `given`.
pub fn subtasks(
    parts: &ProblemParts,
    constraints: &ConstraintArgs,
    found: Option<(&Found, &[PathBuf])>,
) -> Result<Rules<Subtask>> {
    let mut rules = Rules {
        constraints: Subtask::default(),
        groups: Vec::new(),
    };
    if let Some(file) = constraints.read_groups()? {
        let spec = parts.spec.as_deref().map(InputSpec::read).transpose()?;
        rules.groups = file.parse_subtasks(|subtask| narrowed(spec.as_ref(), subtask).map(drop))?;
    } else if let Some((found, given)) = found
        && let Some(set) = found.set()?
    {
        rules.groups = set.subtasks.clone().unwrap_or_default();
        let tests: Vec<&TestPaths> = found.tests.iter().collect();
        rules.narrow(set, given, &tests);
    }
    Ok(rules)
}

/// Builds the problem's programs, and shows a spinner meanwhile.
pub fn load(
    parts: &ProblemParts,
    settings: &Settings,
    replaced: ChosenLimits,
) -> Result<ProblemVersion> {
    let spinner = progress::spinner("preparing the problem");
    let note = |note| spinner.suspend(|| terminal::note(note));
    let problem = CustomProblem::load(
        parts,
        settings,
        Purpose::Setting,
        replaced,
        &note,
        interrupt::CANCEL,
    )?;
    Ok(ProblemVersion::new(Arc::new(problem), Subtask::default())?)
}

/// A version of `problem` for each of `subtasks`.
pub fn versions(
    problem: ProblemVersion,
    subtasks: &Rules<Subtask>,
) -> Result<Rules<ProblemVersion>> {
    let mut groups = Vec::new();
    for group in &subtasks.groups {
        let version = ProblemVersion::new(problem.whole.clone(), group.constraints.clone());
        groups.push(
            group.with(version.map_err(|error| anyhow!("the group {}: {error}", group.name))?),
        );
    }
    Ok(Rules {
        constraints: problem,
        groups,
    })
}

/// Builds the programs at `paths`, with the problem's limits.
pub fn build_all(
    problem: &CustomProblem,
    limits: &LimitArgs,
    paths: &[PathBuf],
) -> Result<Vec<Program>> {
    let mut programs = limits.build_all(paths, None)?;
    for program in &mut programs {
        program.choose_limits(problem.all_limits_for(program));
    }
    Ok(programs)
}

/// If `error` blames a part of the problem for what it did on some input, this
/// adds the start of that input to the message.
pub fn with_offending_input(error: anyhow::Error) -> anyhow::Error {
    if let Some(Error::Problem(broken)) = error.downcast_ref()
        && let Some(input) = &broken.input
    {
        return anyhow!(
            "{error}\nThe input:\n  {}",
            excerpt::start(input).join("\n  ")
        );
    }
    error
}

/// The numbers are text, since a double cannot hold every one.
pub fn ranges_json(coverage: &Coverage) -> Value {
    let spans = coverage.spans().iter().map(|span| {
        json!({"name": span.name, "least": span.least.to_string(), "most": span.most.to_string()})
    });
    spans.collect()
}
