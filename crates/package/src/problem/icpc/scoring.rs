//! The points of a package's groups of tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::Yaml;

use super::metadata::{Metadata, Version, number};
use super::test_settings::group_file;
use crate::points::Points;
use crate::problem::listing::entries;
use crate::problem::parts::{Aggregation, ScoredGroup};
use crate::problem::stored_test::StoredTest;
use crate::read::{SECRET_FOLDER, absolute};
use crate::yaml;

const NOT_A_SUM: &str = "the score is not the sum of those of the groups";

const MOST_POINTS: f64 = 1e9;

/// In the current format, the secret tests are worth this much by default.
const WHOLE_POINTS: f64 = 100.0;

/// Each folder directly in `data/secret` is a group. If there is none, that
/// folder itself is the only one.
///
/// Fails if the total is not simply the sum of what the groups earn.
pub fn groups(
    package: &Path,
    metadata: &Metadata,
    tests: &[StoredTest],
) -> Result<Vec<ScoredGroup>> {
    if !metadata.is_of_kind("scoring") {
        return Ok(Vec::new());
    }
    ensure!(
        !metadata.is_of_kind("score") && entries(&package.join("graders"))?.is_empty(),
        "the package has a program of its own that gives scores"
    );
    let secret = package.join(SECRET_FOLDER);
    let mut folders = entries(&secret)?;
    folders.retain(|folder| count_tests(folder, tests) > 0 && folder.is_dir());
    let grouped: usize = folders
        .iter()
        .map(|folder| count_tests(folder, tests))
        .sum();
    if folders.is_empty() {
        folders.push(secret.clone());
    } else {
        ensure!(
            grouped == count_tests(&secret, tests),
            "some secret tests are in groups, and others are not"
        );
    }

    let mut groups = Vec::new();
    for folder in folders {
        let scoring = Scoring::inherited_by(&folder, package, metadata.version)?;
        groups.push(scoring.group(&folder, count_tests(&folder, tests)));
    }
    Ok(groups)
}

fn count_tests(folder: &Path, tests: &[StoredTest]) -> usize {
    let inputs = tests.iter().filter_map(StoredTest::path);
    inputs.filter(|input| input.starts_with(folder)).count()
}

/// How the tests under one folder are scored.
struct Scoring {
    worth: Worth,
    aggregation: Aggregation,
    required_folders: Vec<PathBuf>,
}

enum Worth {
    Whole(f64),
    /// The legacy format gives the score of each accepted test.
    EachTest(f64),
}

impl Scoring {
    fn inherited_by(group: &Path, package: &Path, version: Version) -> Result<Self> {
        let data = package.join("data");
        let secret = package.join(SECRET_FOLDER);
        match version {
            Version::Current => Self::current(group, &secret, &data),
            Version::Legacy => Self::legacy(group, &secret, &data),
        }
    }

    fn current(group: &Path, secret: &Path, data: &Path) -> Result<Self> {
        let is_whole = group == secret;
        let mut required = Vec::new();
        if !is_whole {
            yaml::read(&group_file(secret), |document| {
                required = yaml::words(&document["require_pass"]);
                let aggregation = current_aggregation(document, Aggregation::PerTest)?;
                ensure!(aggregation == Aggregation::PerTest, NOT_A_SUM);
                Ok(())
            })?;
        }
        yaml::read(&group_file(group), |document| {
            required.extend(yaml::words(&document["require_pass"]));
            if let Some(name) = required.iter().find(|name| !data.join(name).is_dir()) {
                bail!("require_pass names {name}, which is no group");
            }
            let points = number(&document["max_score"], "max_score", 0.0..=MOST_POINTS)?;
            let points = points.or(is_whole.then_some(WHOLE_POINTS));
            let default = if is_whole {
                Aggregation::PerTest
            } else {
                Aggregation::AllOrNothing
            };
            Ok(Self {
                worth: Worth::Whole(points.context("it has no max_score")?),
                aggregation: current_aggregation(document, default)?,
                required_folders: required
                    .iter()
                    .map(|name| absolute(&data.join(name)))
                    .collect(),
            })
        })
    }

    fn legacy(group: &Path, secret: &Path, data: &Path) -> Result<Self> {
        let is_nested = group != secret && entries(group)?.iter().any(|entry| entry.is_dir());
        ensure!(!is_nested, "groups within groups are not supported");
        let mut settings = LegacySettings::default();
        settings.update(data)?;
        settings.update(secret)?;
        let mut required_folders = Vec::new();
        if group != secret {
            let is_sum = !["min", "max", "avg"]
                .iter()
                .any(|flag| settings.has_flag(flag));
            ensure!(is_sum, NOT_A_SUM);
            if !settings.continues_on_reject {
                let earlier = entries(secret)?
                    .into_iter()
                    .take_while(|each| each != group);
                required_folders.extend(earlier.map(|folder| absolute(&folder)));
            }
            settings.update(group)?;
        }
        let aggregation = settings.aggregation()?;
        let worth = if settings.has_flag("min") || settings.has_flag("avg") {
            Worth::Whole(settings.accept_score)
        } else {
            Worth::EachTest(settings.accept_score)
        };
        Ok(Self {
            worth,
            aggregation,
            required_folders,
        })
    }

    fn group(self, folder: &Path, tests: usize) -> ScoredGroup {
        let points = match self.worth {
            Worth::Whole(points) => points,
            Worth::EachTest(points) => points * tests as f64,
        };
        let name = folder.file_name().unwrap_or_default();
        ScoredGroup {
            name: name.to_string_lossy().into(),
            points: Points::from(points),
            aggregation: self.aggregation,
            folder: absolute(folder),
            required_folders: self.required_folders,
        }
    }
}

fn current_aggregation(document: &Yaml, default: Aggregation) -> Result<Aggregation> {
    Ok(
        match yaml::scalar(&document["score_aggregation"]).as_deref() {
            None => default,
            Some("sum") => Aggregation::PerTest,
            Some("pass-fail" | "min") => Aggregation::AllOrNothing,
            Some(_) => bail!("score_aggregation is not pass-fail, sum or min"),
        },
    )
}

/// The keys of `testdata.yaml` that bear on the score.
struct LegacySettings {
    accept_score: f64,
    grader_flags: Vec<String>,
    continues_on_reject: bool,
}

impl Default for LegacySettings {
    fn default() -> Self {
        Self {
            accept_score: 1.0,
            grader_flags: Vec::new(),
            continues_on_reject: false,
        }
    }
}

impl LegacySettings {
    /// Takes the keys that the file in `folder` has.
    fn update(&mut self, folder: &Path) -> Result<()> {
        yaml::read(&group_file(folder), |document| {
            let for_rejection = number(&document["reject_score"], "reject_score", 0.0..=0.0);
            ensure!(
                for_rejection.is_ok(),
                "a reject_score other than 0 is not supported"
            );
            let score = number(&document["accept_score"], "accept_score", 0.0..=MOST_POINTS)?;
            self.accept_score = score.unwrap_or(self.accept_score);
            if !yaml::is_absent(&document["grader_flags"]) {
                self.grader_flags = yaml::words(&document["grader_flags"]);
            }
            if let Some(action) = yaml::scalar(&document["on_reject"]) {
                self.continues_on_reject = action == "continue";
            }
            Ok(())
        })
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.grader_flags.iter().any(|each| each == flag)
    }

    fn aggregation(&self) -> Result<Aggregation> {
        ensure!(
            !self.has_flag("max"),
            "the grader flag max is not supported"
        );
        if self.has_flag("min") {
            return Ok(Aggregation::AllOrNothing);
        }
        if self.continues_on_reject {
            return Ok(Aggregation::PerTest);
        }
        ensure!(
            !self.has_flag("avg"),
            "the grader flag avg is supported only with `on_reject: continue`"
        );
        Ok(Aggregation::UpToFirstFailure)
    }
}
