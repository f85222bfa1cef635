//! A package in the ICPC format: the legacy version, 2025-09, or a draft of
//! that.

mod data;
mod metadata;
mod scoring;
mod submissions;
mod test_settings;

use std::path::Path;

use anyhow::{Result, ensure};
use jailbreak_files::input;

use self::metadata::{Metadata, Version};
use super::layout::refusal;
use super::limits::{ProblemLimits, TimeRule};
use super::listing::{could_be_program, entries};
use super::parts::{Checking, Convention, ProblemParts, ProgramFile, Submission, sort_by_speed};
use crate::read::package_limits;

/// The format leaves the default to the system, and calls this typical.
const DEFAULT_MEGABYTES: u64 = 2048;

const UNUSED_CHECKER: &str = "\
output_validators is not used, because problem.yaml does not say `validation: \
custom`";

pub(super) fn read(folder: &Path) -> Result<ProblemParts> {
    let metadata = Metadata::read(folder)?;
    if let Some(included) = entries(&folder.join("include"))?.first() {
        return Err(refusal(included, "adds files to every submission"));
    }
    let checking = checking(folder, &metadata)?;
    let has_checker = matches!(checking, Checking::Checkers(..));
    let data = data::read(folder, &metadata, has_checker)?;
    let mut warnings = data.warnings;
    if !has_checker && !programs_in(&folder.join("output_validators"))?.is_empty() {
        warnings.push(UNUSED_CHECKER.into());
    }
    let mut submission_warnings = Vec::new();
    let submissions = submissions::read(folder, &metadata, &mut submission_warnings)?;
    let mut references = submissions::accepted(folder, &submissions);
    sort_by_speed(&mut references);

    let groups = scoring::groups(folder, &metadata, &data.tests).unwrap_or_else(|error| {
        warnings.push(format!("no marks can be given: {error:#}"));
        Vec::new()
    });
    Ok(ProblemParts {
        limits: limits(folder, &metadata, references.clone()),
        references,
        are_references_accepted: true,
        validators: validators(folder)?,
        validator_convention: Convention::Icpc,
        checking,
        tests: data.tests,
        settings: data.settings,
        groups,
        submissions,
        submission_warnings,
        constants: metadata.constants,
        doubts: data.doubts,
        warnings,
        ..ProblemParts::default()
    })
}

/// The submissions in a `folder` that has no `problem.yaml`.
pub(super) fn submissions_in(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<Submission>> {
    submissions::read(folder, &Metadata::read(folder)?, warnings)
}

fn limits(folder: &Path, metadata: &Metadata, accepted: Vec<ProgramFile>) -> ProblemLimits {
    let mut stated = package_limits::stated(folder);
    if let Ok(limits) = &mut stated {
        limits.megabytes.get_or_insert(DEFAULT_MEGABYTES);
    }
    ProblemLimits {
        stated,
        time_rule: Some(TimeRule {
            accepted,
            multiplier: metadata.time_multiplier,
            resolution: metadata.time_resolution,
        }),
        output_megabytes: metadata.output_megabytes,
        has_baekjoon_allowance: false,
    }
}

fn checking(folder: &Path, metadata: &Metadata) -> Result<Checking> {
    let mut checkers = programs_in(&folder.join("output_validators"))?;
    let single = folder.join("output_validator");
    if !entries(&single)?.is_empty() {
        checkers = vec![single.into()];
    }
    if metadata.version == Version::Legacy {
        if !metadata.is_validation_custom {
            return Ok(Checking::Tokens);
        }
        ensure!(
            !checkers.is_empty(),
            "{}: the validation is custom, but output_validators holds no \
             program",
            input::name(&folder.join(metadata::FILE))
        );
    }
    Ok(if checkers.is_empty() {
        Checking::Tokens
    } else {
        Checking::Checkers(checkers, Convention::Icpc)
    })
}

pub(super) fn validators(folder: &Path) -> Result<Vec<ProgramFile>> {
    let mut validators = programs_in(&folder.join("input_validators"))?;
    validators.extend(programs_in(&folder.join("input_format_validators"))?);
    Ok(validators)
}

/// Every file and folder in such a `folder` is a program, unless it is a header
/// or a note.
pub(super) fn programs_in(folder: &Path) -> Result<Vec<ProgramFile>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| could_be_program(path));
    Ok(paths.into_iter().map(ProgramFile::from).collect())
}
