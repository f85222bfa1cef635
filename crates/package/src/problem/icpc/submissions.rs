//! A package's example submissions, and what is expected of each.

use std::path::Path;

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobMatcher};
use jailbreak_files::input;
use jailbreak_harness::Language;
use jailbreak_harness::text::excerpt;
use yaml_rust2::Yaml;

use super::metadata::{Metadata, Version};
use super::programs_in;
use crate::problem::expectation::{Expectation, Outcome, Requirement, covers};
use crate::problem::listing::entries;
use crate::problem::parts::{ProgramFile, Submission};
use crate::yaml;

const FOLDER: &str = "submissions";

/// DOMjudge reads the verdicts after this, in a comment in the source.
const COMMENT_TAG: &str = "@EXPECTED_RESULTS@:";

/// A larger source is not searched for that comment.
const SOURCE_MEGABYTES: u64 = 1;

/// A line is added to `warnings` for each sign of a misspelt name.
pub fn read(
    package: &Path,
    metadata: &Metadata,
    warnings: &mut Vec<String>,
) -> Result<Vec<Submission>> {
    let folder = package.join(FOLDER);
    let mut programs = Vec::new();
    for subfolder in entries(&folder)? {
        programs.extend(programs_in(&subfolder)?);
    }
    yaml::read(&folder.join("submissions.yaml"), |document| {
        for (pattern, _) in yaml::entries(document) {
            let matcher = glob(&pattern)?;
            let mut names = programs
                .iter()
                .flat_map(|program| program.path.strip_prefix(&folder));
            if !names.any(|name| covers(&matcher, name)) {
                warnings.push(format!(
                    "no submission matches {} in submissions.yaml",
                    excerpt(&pattern)
                ));
            }
        }
        let mut submissions = Vec::new();
        for mut program in programs {
            let name = program.path.strip_prefix(&folder)?;
            let expectation = match expectation_in_comment(&program.path) {
                Some(expectation) => expectation,
                None => Expectation {
                    requirements: requirements(name, document)?,
                    ends_at_first_failure: metadata.version == Version::Legacy,
                },
            };
            if expectation.requirements.is_empty() && !name.starts_with("partially_accepted") {
                warnings.push(format!(
                    "nothing says which verdict {} should get",
                    program.name()
                ));
            }
            // The format's tools run Python with PyPy, and juries time it so.
            if Language::of_file(name).is_some_and(|language| language.name == "python") {
                program.language = Language::by_name("pypy");
            }
            submissions.push(Submission {
                program,
                expectation,
            });
        }
        Ok(submissions)
    })
}

/// Those of `submissions` that are filed as accepted.
pub fn accepted(package: &Path, submissions: &[Submission]) -> Vec<ProgramFile> {
    let folder = package.join(FOLDER).join("accepted");
    let programs = submissions.iter().map(|submission| &submission.program);
    programs
        .filter(|program| program.path.starts_with(&folder))
        .cloned()
        .collect()
}

fn expectation_in_comment(source: &Path) -> Option<Expectation> {
    let text = input::read_text(source, SOURCE_MEGABYTES).ok()?;
    let (_, rest) = text.split_once(COMMENT_TAG)?;
    let words = rest.lines().next()?.split([',', ' ']);
    let outcomes: Vec<Outcome> = words.filter_map(outcome_in_comment).collect();
    (!outcomes.is_empty()).then(|| Expectation {
        requirements: vec![Requirement::one_of(&outcomes)],
        ends_at_first_failure: true,
    })
}

fn outcome_in_comment(word: &str) -> Option<Outcome> {
    match word.trim().to_lowercase().replace('-', "_").as_str() {
        "accepted" | "correct" => Some(Outcome::Accepted),
        "wrong_answer" | "no_output" | "output_limit" => Some(Outcome::WrongAnswer),
        "time_limit_exceeded" | "timelimit" => Some(Outcome::TimeLimit),
        "run_time_error" | "run_error" => Some(Outcome::RunTimeError),
        _ => None,
    }
}

/// What the format expects of a submission in the folder called `name`.
fn folder_default(name: &Path) -> Option<Requirement> {
    use Outcome::{Accepted, RunTimeError, TimeLimit, WrongAnswer};
    let outcomes: &[Outcome] = match name.to_str()? {
        "accepted" => &[Accepted],
        "wrong_answer" => &[WrongAnswer],
        "time_limit_exceeded" => &[TimeLimit],
        "run_time_error" => &[RunTimeError],
        "brute_force" => &[TimeLimit, RunTimeError],
        "rejected" => &[WrongAnswer, TimeLimit, RunTimeError],
        _ => return None,
    };
    Some(Requirement::one_of(outcomes))
}

/// `submission` is a path within `submissions`, and `document` is
/// `submissions.yaml`.
fn requirements(submission: &Path, document: &Yaml) -> Result<Vec<Requirement>> {
    let folder = submission.parent().unwrap_or(submission);
    let mut of_folder = folder_default(folder);
    let mut others = Vec::new();
    for (pattern, rules) in yaml::entries(document) {
        let matcher = glob(&pattern)?;
        if !covers(&matcher, submission) {
            continue;
        }
        // The name of a folder replaces its default. Any other pattern adds to
        // that.
        if Path::new(&pattern) == folder {
            of_folder = changed_by(rules, of_folder)?;
        } else {
            others.extend(changed_by(rules, None)?);
        }
        for (tests, rules) in yaml::entries(rules) {
            if let Some(requirement) = changed_by(rules, None)? {
                others.push(Requirement {
                    tests: Some(glob(&tests)?),
                    ..requirement
                });
            }
        }
    }
    Ok(of_folder.into_iter().chain(others).collect())
}

/// `requirement`, with the lists that `rules` has in place of its own.
fn changed_by(rules: &Yaml, requirement: Option<Requirement>) -> Result<Option<Requirement>> {
    let permitted = outcomes(&rules["permitted"])?;
    let required = outcomes(&rules["required"])?;
    if permitted.is_none() && required.is_none() {
        return Ok(requirement);
    }
    let unchanged = requirement.unwrap_or_else(|| Requirement::one_of(&Outcome::ALL));
    Ok(Some(Requirement {
        tests: None,
        permitted: permitted.unwrap_or(unchanged.permitted),
        required: required.unwrap_or(unchanged.required),
    }))
}

fn outcomes(list: &Yaml) -> Result<Option<Vec<Outcome>>> {
    if yaml::is_absent(list) {
        return Ok(None);
    }
    let mut outcomes = Vec::new();
    for word in yaml::words(list) {
        let outcome = Outcome::ALL
            .into_iter()
            .find(|each| each.abbreviation() == word);
        outcomes.push(
            outcome.with_context(|| format!("\"{}\" is not AC, WA, TLE or RTE", excerpt(&word)))?,
        );
    }
    Ok(Some(outcomes))
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build()?;
    Ok(glob.compile_matcher())
}
