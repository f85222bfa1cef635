//! A package's `problem.yaml`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use yaml_rust2::Yaml;

use crate::problem::constants::Constants;
use crate::problem::layout::refusal;
use crate::read::package_limits::{MEGABYTES, SECONDS, parse_number};
use crate::yaml;

pub const FILE: &str = "problem.yaml";

/// The words, in `type` or in `validation`, of problems that are not supported,
/// and what a message says of each.
const UNSUPPORTED: [(&str, &str); 3] = [
    ("interactive", "is interactive"),
    ("multi-pass", "runs a solution in several passes"),
    ("submit-answer", "takes answer files in place of programs"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Legacy,
    /// 2025-09, or a draft of it.
    Current,
}

pub struct Metadata {
    pub version: Version,
    /// The words of `type` and of `validation`.
    kinds: Vec<String>,
    pub is_validation_custom: bool,
    /// The legacy format puts these before a group's own arguments.
    pub checker_arguments: Vec<String>,
    pub time_multiplier: f64,
    pub time_resolution: Duration,
    pub output_megabytes: Option<u64>,
    pub constants: Constants,
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let metadata = yaml::read(&path, Self::parse)?;
        match UNSUPPORTED
            .iter()
            .find(|(word, _)| metadata.is_of_kind(word))
        {
            Some((_, kind)) => Err(refusal(&path, kind)),
            None => Ok(metadata),
        }
    }

    pub fn is_of_kind(&self, word: &str) -> bool {
        self.kinds.iter().any(|kind| kind == word)
    }

    fn parse(document: &Yaml) -> Result<Self> {
        let version = match yaml::scalar(&document["problem_format_version"]) {
            Some(name) if !name.starts_with("legacy") => Version::Current,
            _ => Version::Legacy,
        };
        let limits = &document["limits"];
        let (multiplier, default_multiplier) = match version {
            Version::Legacy => (&limits["time_multiplier"], 5.0),
            Version::Current => (&limits["time_multipliers"]["ac_to_time_limit"], 2.0),
        };
        let multiplier = number(multiplier, "the time multiplier", 1.0..=1000.0)?;
        let resolution = number(&limits["time_resolution"], "the time resolution", SECONDS)?;
        let output = number(&limits["output"], "the output limit", MEGABYTES)?;

        let validation = yaml::words(&document["validation"]);
        Ok(Self {
            version,
            is_validation_custom: validation.iter().any(|word| word == "custom"),
            kinds: [yaml::words(&document["type"]), validation].concat(),
            checker_arguments: yaml::words(&document["validator_flags"]),
            time_multiplier: multiplier.unwrap_or(default_multiplier),
            time_resolution: Duration::from_secs_f64(resolution.unwrap_or(1.0)),
            output_megabytes: output.map(|megabytes| megabytes as u64),
            constants: Constants::parse(&document["constants"]),
        })
    }
}

/// `None` if `value` is absent. `subject` is what an error calls it.
pub fn number(value: &Yaml, subject: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
    let text = yaml::scalar(value);
    text.map(|text| parse_number(&text, subject, range))
        .transpose()
}
