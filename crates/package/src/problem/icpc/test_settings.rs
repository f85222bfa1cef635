//! The files that give the tests under a folder, or one test, their settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use yaml_rust2::Yaml;

use super::metadata::Metadata;
use crate::problem::stored_test::TestSettings;
use crate::yaml;

/// The file of settings for the tests under `folder`. It need not exist.
pub fn group_file(folder: &Path) -> PathBuf {
    let current = folder.join("test_group.yaml");
    if current.exists() {
        current
    } else {
        folder.join("testdata.yaml")
    }
}

/// The `inherited` settings, as the file at `path` changes them.
pub fn read(path: &Path, inherited: &TestSettings, metadata: &Metadata) -> Result<TestSettings> {
    yaml::read(path, |document| {
        ensure!(
            yaml::words(&document["args"]).is_empty(),
            "it gives solutions arguments, which is not supported"
        );
        let mut settings = inherited.clone();
        if let Some(value) = arguments_of("input_validator", document) {
            set_validator_arguments(&mut settings, value, metadata);
        }
        if let Some(value) = arguments_of("output_validator", document) {
            let own = words(value, metadata);
            settings.checker_arguments = [metadata.checker_arguments.clone(), own].concat();
        }
        Ok(settings)
    })
}

/// The legacy format has `_flags` where the current one has `_args`.
fn arguments_of<'a>(program: &str, document: &'a Yaml) -> Option<&'a Yaml> {
    ["args", "flags"]
        .into_iter()
        .map(|ending| &document[format!("{program}_{ending}").as_str()])
        .find(|value| !value.is_badvalue())
}

fn set_validator_arguments(settings: &mut TestSettings, value: &Yaml, metadata: &Metadata) {
    settings.validator_arguments.clear();
    settings.arguments_by_validator.clear();
    let by_validator = &mut settings.arguments_by_validator;
    if let Some(name) = yaml::scalar(&value["name"]) {
        by_validator.insert(stem(&name), words(&value["flags"], metadata));
    } else if value.is_hash() {
        for (name, arguments) in yaml::entries(value) {
            by_validator.insert(stem(&name), words(arguments, metadata));
        }
    } else {
        settings.validator_arguments = words(value, metadata);
    }
}

fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

fn words(value: &Yaml, metadata: &Metadata) -> Vec<String> {
    let words = yaml::words(value).into_iter();
    words
        .map(|word| metadata.constants.substitute(&word))
        .collect()
}
